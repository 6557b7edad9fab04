/* Two of our sets, libsodium and PQClean's ML-KEM, each at work in one static program. */
#include <sodium.h>
#include <string.h>

#include "pqlizard/kem.h"

int PQCLEAN_MLKEM768_CLEAN_crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int PQCLEAN_MLKEM768_CLEAN_crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int PQCLEAN_MLKEM768_CLEAN_crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

static uint8_t work[PQLIZARD_128_WORK_BYTES];
static uint8_t pk[4096], sk[4096], ct[4096], sent[32], received[32];

static int fill(void *state, uint8_t *out, size_t length)
{
    (void)state;
    randombytes_buf(out, length);
    return 0;
}

static int ours_agrees(const pqlizard_scheme *s)
{
    const pqlizard_kem kem = {s, work, sizeof work, {fill, NULL}, NULL};
    return !pqlizard_keygen(&kem, pk, s->public_bytes, sk, s->private_bytes) &&
           !pqlizard_encaps(&kem, sent, 32, ct, s->ciphertext_bytes, pk, s->public_bytes) &&
           !pqlizard_decaps(&kem, received, 32, ct, s->ciphertext_bytes, sk, s->private_bytes) &&
           memcmp(sent, received, 32) == 0;
}

static int mlkem_agrees(void)
{
    return !PQCLEAN_MLKEM768_CLEAN_crypto_kem_keypair(pk, sk) &&
           !PQCLEAN_MLKEM768_CLEAN_crypto_kem_enc(ct, sent, pk) &&
           !PQCLEAN_MLKEM768_CLEAN_crypto_kem_dec(received, ct, sk) &&
           memcmp(sent, received, 32) == 0;
}

int main(void)
{
    return sodium_init() < 0 || !ours_agrees(&pqlizard_rlizard_turbo) || !mlkem_agrees() ||
           !ours_agrees(&pqlizard_rlizard104);
}

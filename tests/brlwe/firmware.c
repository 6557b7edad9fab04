/* Runs each multiplier on two sets of secrets under the same shuffles, and prints every input and
 * result. The second set is all ones, which fills the lanes most. */
#include <string.h>

#include "generator.h"
#include "pqlizard/brlwe.h"
#include "rig.h"

#ifndef N
#define N 256
#endif

static uint8_t work[PQLIZARD_BRLWE_WORK_BYTES(N)];
static uint8_t public_key[PQLIZARD_BRLWE_PUBLIC_BYTES(N)], key[PQLIZARD_BRLWE_PRIVATE_BYTES(N)];
static uint8_t ciphertext[2 * N], decrypted[N / 8];
static struct {
    uint8_t coins[PQLIZARD_BRLWE_KEYGEN_COINS_BYTES(N)];
    uint8_t errors[PQLIZARD_BRLWE_ENCRYPT_COINS_BYTES(N)];
    uint8_t message[N / 8];
} in;

static unsigned round_trip(const pqlizard_brlwe_multiplier *multiplier)
{
    uint32_t shuffles = 7;
    const pqlizard_brlwe brlwe = {N, work, sizeof work, {xorshift_fill, &shuffles}, multiplier, 0};

    bench_begin("round trip");
    unsigned failed = pqlizard_brlwe_keygen(&brlwe, public_key, sizeof public_key, key, sizeof key,
                                            in.coins, sizeof in.coins);
    failed |=
        pqlizard_brlwe_encrypt(&brlwe, ciphertext, sizeof ciphertext, in.message, sizeof in.message,
                               public_key, sizeof public_key, in.errors, sizeof in.errors);
    failed |= pqlizard_brlwe_decrypt(&brlwe, decrypted, sizeof decrypted, ciphertext,
                                     sizeof ciphertext, key, sizeof key);
    bench_end();
    bench_put_hex("inputs", &in, sizeof in);
    bench_put_hex("public", public_key, sizeof public_key);
    bench_put_hex("ciphertext", ciphertext, sizeof ciphertext);
    bench_put_hex("decrypted", decrypted, sizeof decrypted);
    return failed;
}

int main(void)
{
    const pqlizard_brlwe_multiplier *multipliers[] = EVERY_MULTIPLIER;
    uint32_t secrets = 1;
    unsigned failed = 0;

    for (unsigned m = 0; m < 5; m++) {
        xorshift_fill(&secrets, (uint8_t *)&in, sizeof in);
        failed |= round_trip(multipliers[m]);
        memset((uint8_t *)&in + PQLIZARD_SEED_BYTES, 0xFF, sizeof in - PQLIZARD_SEED_BYTES);
        failed |= round_trip(multipliers[m]);
    }
    bench_begin("end"); /* A measurement carries the text that came before it. */
    bench_end();
    return (int)failed;
}

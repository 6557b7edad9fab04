/* A harness in NIST's style. Its random bytes come from standard input, and it writes the set's
 * name, the keys, the ciphertext and both shared keys to standard output. */
#include <stdio.h>

#define PQLIZARD_NIST_DEFINE
#include "pqlizard/nist.h"

#if CRYPTO_BYTES < 32 || CRYPTO_SECRETKEYBYTES < CRYPTO_PUBLICKEYBYTES
#error "harnesses use the sizes in the preprocessor"
#endif

int randombytes(unsigned char *x, unsigned long long xlen)
{
    return fread(x, 1, xlen, stdin) != xlen;
}

int main(void)
{
    static struct {
        unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
        unsigned char ct[CRYPTO_CIPHERTEXTBYTES], sent[CRYPTO_BYTES], received[CRYPTO_BYTES];
    } all;
    int status = crypto_kem_keypair(all.pk, all.sk);
    status = status ? status : crypto_kem_enc(all.ct, all.sent, all.pk);
    status = status ? status : crypto_kem_dec(all.received, all.ct, all.sk);
    puts(CRYPTO_ALGNAME);
    return fwrite(&all, sizeof all, 1, stdout) ? status : -1;
}

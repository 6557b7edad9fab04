/* NIST's interface to a KEM, for any one set, so that existing test and benchmark harnesses link.
 *
 *     #define PQLIZARD_NIST_SET R1_CAT1     (the set's name in its size macros; TURBO by default)
 *     #include "pqlizard/nist.h"
 *
 * That declares the three functions and the CRYPTO_ macros. One C file of the program also defines
 * PQLIZARD_NIST_DEFINE first, and so holds the functions. They draw from the harness's
 * randombytes(), keep their work area on the stack, and return 0 or a pqlizard_status. */
#ifndef PQLIZARD_NIST_H
#define PQLIZARD_NIST_H

#include "pqlizard/round1.h"

#ifndef PQLIZARD_NIST_SET
#define PQLIZARD_NIST_SET TURBO
#endif

/* For each set: its object, its name, and the length of its shared key. */
#define PQLIZARD_NIST_TURBO(pick)         pick(rlizard_turbo, "rlizard-turbo", 32)
#define PQLIZARD_NIST_104(pick)           pick(rlizard104, "rlizard104", 32)
#define PQLIZARD_NIST_128(pick)           pick(rlizard128, "rlizard128", 32)
#define PQLIZARD_NIST_R1_CAT1(pick)       pick(rlizard_r1_cat1, "rlizard-r1-cat1", 32)
#define PQLIZARD_NIST_R1_CAT3_N1024(pick) pick(rlizard_r1_cat3_n1024, "rlizard-r1-cat3-n1024", 48)
#define PQLIZARD_NIST_R1_CAT3_N2048(pick) pick(rlizard_r1_cat3_n2048, "rlizard-r1-cat3-n2048", 48)
#define PQLIZARD_NIST_R1_CAT5(pick)       pick(rlizard_r1_cat5, "rlizard-r1-cat5", 64)
#define PQLIZARD_NIST_R1_N536(pick)       pick(lizard_r1_n536, "lizard-r1-n536", 32)
#define PQLIZARD_NIST_R1_N663(pick)       pick(lizard_r1_n663, "lizard-r1-n663", 32)
#define PQLIZARD_NIST_R1_N816(pick)       pick(lizard_r1_n816, "lizard-r1-n816", 48)
#define PQLIZARD_NIST_R1_N952(pick)       pick(lizard_r1_n952, "lizard-r1-n952", 48)
#define PQLIZARD_NIST_R1_N1088(pick)      pick(lizard_r1_n1088, "lizard-r1-n1088", 64)
#define PQLIZARD_NIST_R1_N1300(pick)      pick(lizard_r1_n1300, "lizard-r1-n1300", 64)

#define PQLIZARD_NIST_OBJECT(object, name, shared) pqlizard_##object
#define PQLIZARD_NIST_NAME(object, name, shared)   name
#define PQLIZARD_NIST_SHARED(object, name, shared) shared

#define PQLIZARD_NIST_PASTE(a, b, c) a##b##c
#define PQLIZARD_NIST_JOIN(a, b, c)  PQLIZARD_NIST_PASTE(a, b, c)
#define PQLIZARD_NIST_SIZE(suffix)   PQLIZARD_NIST_JOIN(PQLIZARD_, PQLIZARD_NIST_SET, suffix)
#define PQLIZARD_NIST_GET(pick)      PQLIZARD_NIST_JOIN(PQLIZARD_NIST_, PQLIZARD_NIST_SET, )(pick)

/* A secret key has the public key at its end, where the round-1 code reads it without saying so. */
#define CRYPTO_SECRETKEYBYTES  PQLIZARD_NIST_SIZE(_PRIVATE_BYTES)
#define CRYPTO_PUBLICKEYBYTES  PQLIZARD_NIST_SIZE(_PUBLIC_BYTES)
#define CRYPTO_CIPHERTEXTBYTES PQLIZARD_NIST_SIZE(_CIPHERTEXT_BYTES)
#define CRYPTO_BYTES           PQLIZARD_NIST_GET(PQLIZARD_NIST_SHARED)
#define CRYPTO_ALGNAME         PQLIZARD_NIST_GET(PQLIZARD_NIST_NAME)

#ifdef __cplusplus
extern "C" {
#endif

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk);
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk);

/* An altered ciphertext gives an unrelated key and 0. */
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);

#ifdef PQLIZARD_NIST_DEFINE

/* Where randombytes() has another type, define this as an expression that gives 0 on success. */
#ifndef PQLIZARD_NIST_RANDOM
int randombytes(unsigned char *x, unsigned long long xlen);
#define PQLIZARD_NIST_RANDOM(out, length) randombytes(out, length)
#endif

static int pqlizard_nist_fill(void *state, uint8_t *out, size_t length)
{
    (void)state;
    return PQLIZARD_NIST_RANDOM(out, length);
}

#define PQLIZARD_NIST_CONTEXT(kem)                                                                 \
    uint8_t work[PQLIZARD_NIST_SIZE(_WORK_BYTES)];                                                 \
    const pqlizard_kem kem = {&PQLIZARD_NIST_GET(PQLIZARD_NIST_OBJECT),                            \
                              work,                                                                \
                              sizeof work,                                                         \
                              {pqlizard_nist_fill, NULL},                                          \
                              NULL}

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk)
{
    PQLIZARD_NIST_CONTEXT(kem);
    return (int)pqlizard_keygen(&kem, pk, CRYPTO_PUBLICKEYBYTES, sk, CRYPTO_SECRETKEYBYTES);
}

int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk)
{
    PQLIZARD_NIST_CONTEXT(kem);
    return (int)pqlizard_encaps(&kem, ss, CRYPTO_BYTES, ct, CRYPTO_CIPHERTEXTBYTES, pk,
                                CRYPTO_PUBLICKEYBYTES);
}

int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk)
{
    PQLIZARD_NIST_CONTEXT(kem);
    return (int)pqlizard_decaps(&kem, ss, CRYPTO_BYTES, ct, CRYPTO_CIPHERTEXTBYTES, sk,
                                CRYPTO_SECRETKEYBYTES);
}

#endif

#ifdef __cplusplus
}
#endif

#endif

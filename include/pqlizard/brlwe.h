/* Binary Ring-LWE with shuffled multiplication, FOR RESEARCH. Products should use kem.h or seal.h.
 *
 * - It resists chosen plaintexts only. Whoever can have ciphertexts decrypted learns the key.
 * - Breaking n = 256 costs about 2^79.
 * - Decryption sometimes gives a wrong message, and these calls cannot tell.
 *
 * Every length must equal its size below. Buffers may have any alignment and must not overlap. A
 * call that fails zeroes its outputs, unless it refused their lengths or a null pointer. */
#ifndef PQLIZARD_BRLWE_H
#define PQLIZARD_BRLWE_H

#ifndef PQLIZARD_RESEARCH
#error "Binary Ring-LWE is research code: define PQLIZARD_RESEARCH, for the library too"
#endif

#include "pqlizard/kem.h"

/* n is 256 or 512. */
#define PQLIZARD_BRLWE_MESSAGE_BYTES(n)       ((size_t)(n) / 8u)
#define PQLIZARD_BRLWE_PUBLIC_BYTES(n)        (PQLIZARD_SEED_BYTES + (size_t)(n))
#define PQLIZARD_BRLWE_PRIVATE_BYTES(n)       ((size_t)(n) / 4u)
#define PQLIZARD_BRLWE_CIPHERTEXT_BYTES(n)    ((size_t)(n)*2u)
#define PQLIZARD_BRLWE_KEYGEN_COINS_BYTES(n)  (PQLIZARD_SEED_BYTES + (size_t)(n) / 4u)
#define PQLIZARD_BRLWE_ENCRYPT_COINS_BYTES(n) ((size_t)(n)*3u / 8u)

/* Enough for any call with any multiplier. */
#define PQLIZARD_BRLWE_WORK_BYTES(n) ((size_t)(n)*7u + PQLIZARD_SLACK_BYTES(1))

/* The paper's five multipliers. They give the same results, at different costs. */
typedef struct pqlizard_brlwe_multiplier pqlizard_brlwe_multiplier;
PQLIZARD_API const pqlizard_brlwe_multiplier pqlizard_brlwe_schoolbook;
PQLIZARD_API const pqlizard_brlwe_multiplier pqlizard_brlwe_karatsuba2;
PQLIZARD_API const pqlizard_brlwe_multiplier pqlizard_brlwe_karatsuba3;
PQLIZARD_API const pqlizard_brlwe_multiplier pqlizard_brlwe_karatsuba4;
PQLIZARD_API const pqlizard_brlwe_multiplier pqlizard_brlwe_karatsuba3_integrated;

typedef enum {
    PQLIZARD_BRLWE_SHUFFLE_FRESH = 0, /* a new permutation for every sub-product */
    PQLIZARD_BRLWE_SHUFFLE_ONCE,      /* for measurement: one for all sub-products of a product */
    PQLIZARD_BRLWE_SHUFFLE_NONE       /* for measurement: no shuffle, and no randomness for it */
} pqlizard_brlwe_shuffle;

/* What a call works with. Threads may share everything but the work area. */
typedef struct {
    unsigned n;
    void *work; /* scratch memory, which a call leaves free of secrets */
    size_t work_bytes;
    pqlizard_random random;                      /* every call draws its shuffles from here */
    const pqlizard_brlwe_multiplier *multiplier; /* null for the fastest, which is schoolbook */
    pqlizard_brlwe_shuffle shuffle;
} pqlizard_brlwe;

/* With null `coins`, they are drawn from brlwe->random. Coins must be uniformly random and secret,
 * and serve once only. They alone decide the result: the shuffle changes no output. */
PQLIZARD_API pqlizard_status pqlizard_brlwe_keygen(const pqlizard_brlwe *brlwe, uint8_t *public_key,
                                                   size_t public_bytes, uint8_t *private_key,
                                                   size_t private_bytes, const uint8_t *coins,
                                                   size_t coins_bytes);

PQLIZARD_API pqlizard_status pqlizard_brlwe_encrypt(const pqlizard_brlwe *brlwe,
                                                    uint8_t *ciphertext, size_t ciphertext_bytes,
                                                    const uint8_t *message, size_t message_bytes,
                                                    const uint8_t *public_key, size_t public_bytes,
                                                    const uint8_t *coins, size_t coins_bytes);

PQLIZARD_API pqlizard_status pqlizard_brlwe_decrypt(const pqlizard_brlwe *brlwe, uint8_t *message,
                                                    size_t message_bytes, const uint8_t *ciphertext,
                                                    size_t ciphertext_bytes,
                                                    const uint8_t *private_key,
                                                    size_t private_bytes);

#endif

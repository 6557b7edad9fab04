/* SHA-256 and ChaCha20-Poly1305: all the symmetric cryptography that the channel uses.
 *
 * The library has compact versions of both. To use a board's hardware or another library, compile
 * everything with PQLIZARD_EXTERNAL_SHA256 or PQLIZARD_EXTERNAL_AEAD and define that half's
 * functions yourself. They must run in constant time, and they have no way to report a fault:
 * one that cannot do its job must not return. */
#ifndef PQLIZARD_SYMMETRIC_H
#define PQLIZARD_SYMMETRIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "pqlizard/config.h"

#define PQLIZARD_SHA256_BYTES     32
#define PQLIZARD_AEAD_KEY_BYTES   32
#define PQLIZARD_AEAD_NONCE_BYTES 12
#define PQLIZARD_AEAD_TAG_BYTES   16

#ifdef PQLIZARD_EXTERNAL_SHA256
/* Room for the other implementation's state: PQLIZARD_EXTERNAL_SHA256 is its size in bytes. */
typedef union pqlizard_sha256 {
    uint8_t bytes[PQLIZARD_EXTERNAL_SHA256];
    uint64_t as_integer;
    void *as_pointer;
} pqlizard_sha256;
#else
typedef struct pqlizard_sha256 {
    uint32_t chain[8];
    uint32_t blocks;
    uint8_t pending[64];
    uint8_t pending_length;
} pqlizard_sha256;
#endif

/* A call into the library finishes each hash before it starts the next and never copies a state,
 * so one hardware engine is enough. `data` may be NULL if `length` is 0. Finishing wipes the state,
 * and `digest` may be a buffer that was hashed. */
PQLIZARD_API void pqlizard_sha256_start(pqlizard_sha256 *state);
PQLIZARD_API void pqlizard_sha256_update(pqlizard_sha256 *state, const uint8_t *data,
                                         size_t length);
PQLIZARD_API void pqlizard_sha256_finish(uint8_t digest[PQLIZARD_SHA256_BYTES],
                                         pqlizard_sha256 *state);

/* RFC 8439. Writes `length` bytes and then the tag. `out` is `plaintext` or does not overlap it. */
PQLIZARD_API void pqlizard_aead_encrypt(uint8_t *out, const uint8_t key[PQLIZARD_AEAD_KEY_BYTES],
                                        const uint8_t nonce[PQLIZARD_AEAD_NONCE_BYTES],
                                        const uint8_t *aad, size_t aad_length,
                                        const uint8_t *plaintext, size_t length);

/* Reads `length` bytes and then the tag. If the tag is wrong it returns false and has not written
 * to `out`, which is `ciphertext` or does not overlap it. */
PQLIZARD_API bool pqlizard_aead_decrypt(uint8_t *out, const uint8_t key[PQLIZARD_AEAD_KEY_BYTES],
                                        const uint8_t nonce[PQLIZARD_AEAD_NONCE_BYTES],
                                        const uint8_t *aad, size_t aad_length,
                                        const uint8_t *ciphertext, size_t length);

#endif

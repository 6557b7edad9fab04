/* Key exchange in three calls, on byte buffers. stream.h has opened, prepared and streamed keys.
 *
 * Every length must equal the scheme's size. Buffers may have any alignment and must not overlap.
 * A call that fails zeroes its outputs, unless it refused their lengths or a null pointer. */
#ifndef PQLIZARD_KEM_H
#define PQLIZARD_KEM_H

#include "pqlizard/sets.h"
#include "pqlizard/status.h"

typedef struct pqlizard_backend pqlizard_backend;

/* A source of secret randomness. `fill` returns 0 once it has written all `length` bytes. */
typedef struct {
    int (*fill)(void *state, uint8_t *out, size_t length);
    void *state;
} pqlizard_random;

/* What a call works with. Threads may share everything but the work area. */
typedef struct {
    const pqlizard_scheme *scheme;
    void *work;        /* scratch memory, which a call leaves free of secrets */
    size_t work_bytes; /* the scheme's work_bytes is always enough */
    pqlizard_random random;
    const pqlizard_backend *backend; /* null for the fastest safe one */
} pqlizard_kem;

/* A native private key is seed (32 bytes), fingerprint (32 bytes), public key. The seed alone is
 * enough to store: pqlizard_keygen_from_seed() makes the rest again. */
PQLIZARD_API pqlizard_status pqlizard_keygen(const pqlizard_kem *kem, uint8_t *public_key,
                                             size_t public_bytes, uint8_t *private_key,
                                             size_t private_bytes);

PQLIZARD_API pqlizard_status pqlizard_encaps(const pqlizard_kem *kem, uint8_t *shared,
                                             size_t shared_bytes, uint8_t *ciphertext,
                                             size_t ciphertext_bytes, const uint8_t *public_key,
                                             size_t public_bytes);

/* An altered ciphertext gives an unrelated key and PQLIZARD_OK, in the same time. The ciphertext
 * must not change during the call. */
PQLIZARD_API pqlizard_status pqlizard_decaps(const pqlizard_kem *kem, uint8_t *shared,
                                             size_t shared_bytes, const uint8_t *ciphertext,
                                             size_t ciphertext_bytes, const uint8_t *private_key,
                                             size_t private_bytes);

/* The twins that take their randomness, and never call kem->random. A seed or coins must be
 * uniformly random and secret, and coins must serve once only. */
PQLIZARD_API pqlizard_status pqlizard_keygen_from_seed(const pqlizard_kem *kem, uint8_t *public_key,
                                                       size_t public_bytes, uint8_t *private_key,
                                                       size_t private_bytes, const uint8_t *seed,
                                                       size_t seed_bytes);

PQLIZARD_API pqlizard_status pqlizard_encaps_from_coins(const pqlizard_kem *kem, uint8_t *shared,
                                                        size_t shared_bytes, uint8_t *ciphertext,
                                                        size_t ciphertext_bytes,
                                                        const uint8_t *public_key,
                                                        size_t public_bytes, const uint8_t *coins,
                                                        size_t coins_bytes);

/* Zeroes memory in a way that the compiler keeps. */
PQLIZARD_API void pqlizard_wipe(void *secret, size_t length);

/* The back ends that this build and processor can run, the default first; null past the last. */
PQLIZARD_API const pqlizard_backend *pqlizard_backend_at(size_t index);
PQLIZARD_API const char *pqlizard_backend_name(const pqlizard_backend *backend);

#endif

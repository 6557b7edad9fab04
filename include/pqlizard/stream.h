/* What lies under kem.h: keys that are checked once and used often, keys read from EEPROM or flash,
 * and output that is sent as it is made. */
#ifndef PQLIZARD_STREAM_H
#define PQLIZARD_STREAM_H

#include "pqlizard/kem.h"

/* Callbacks return 0 on success. After one fails, the call makes no other and returns an error, and
 * what a writer has received must be dropped. They must not use the call's work area.
 *
 * A reader sees a few forward passes over the key, at offsets that depend on the scheme alone. */
typedef struct {
    int (*read)(void *state, uint8_t *out, size_t offset, size_t length);
    void *state;
} pqlizard_reader;

typedef struct {
    int (*write)(void *state, const uint8_t *data, size_t length);
    void *state;
} pqlizard_writer;

/* A place in memory, or else in a reader. */
typedef struct {
    const uint8_t *bytes;
    pqlizard_reader reader;
    size_t offset;
} pqlizard_source;

/* Opened keys. The library fills them in. They hold no secret, but point to the key's bytes or its
 * reader, and to any prepared storage: those must stay alive and unchanged. Threads may share them.
 */
typedef struct {
    const pqlizard_scheme *scheme;
    pqlizard_source source;
    const uint8_t *prepared;
    const pqlizard_backend *backend;            /* the one that `prepared` is for */
    uint8_t digest[PQLIZARD_FINGERPRINT_BYTES]; /* a native key's fingerprint */
} pqlizard_public_key;

typedef struct {
    pqlizard_public_key public_key;
    const uint8_t *prepared;
} pqlizard_private_key;

/* Opening checks a key. A key that fails to open is refused by every later call. */
PQLIZARD_API pqlizard_status pqlizard_open_public(const pqlizard_kem *kem, pqlizard_public_key *key,
                                                  const uint8_t *bytes, size_t length);
PQLIZARD_API pqlizard_status pqlizard_open_private(const pqlizard_kem *kem,
                                                   pqlizard_private_key *key, const uint8_t *bytes,
                                                   size_t length);
PQLIZARD_API pqlizard_status pqlizard_open_public_from(const pqlizard_kem *kem,
                                                       pqlizard_public_key *key,
                                                       const pqlizard_reader *reader);
PQLIZARD_API pqlizard_status pqlizard_open_private_from(const pqlizard_kem *kem,
                                                        pqlizard_private_key *key,
                                                        const pqlizard_reader *reader);

/* Expands an opened key into `storage`, of at least the scheme's prepared size, so that later calls
 * skip that work. Wipe a private key's storage after use. */
PQLIZARD_API pqlizard_status pqlizard_prepare_public(const pqlizard_kem *kem,
                                                     pqlizard_public_key *key, void *storage,
                                                     size_t storage_bytes);
PQLIZARD_API pqlizard_status pqlizard_prepare_private(const pqlizard_kem *kem,
                                                      pqlizard_private_key *key, void *storage,
                                                      size_t storage_bytes);

/* Writes a ring key's polynomials a and b, packed at log_q bits: what `pqlizard export` builds a
 * device's prepared key from. */
PQLIZARD_API pqlizard_status pqlizard_expand_public(const pqlizard_kem *kem,
                                                    const pqlizard_writer *out,
                                                    const pqlizard_public_key *key);

PQLIZARD_API pqlizard_status pqlizard_fingerprint(const pqlizard_kem *kem,
                                                  uint8_t fingerprint[PQLIZARD_FINGERPRINT_BYTES],
                                                  const pqlizard_public_key *key);

/* Writes the public key to one writer and the secret part to the other; a private key is the
 * secret part followed by the public key. With a null `seed`, one is drawn from kem->random. */
PQLIZARD_API pqlizard_status pqlizard_keygen_to(const pqlizard_kem *kem,
                                                const pqlizard_writer *public_out,
                                                const pqlizard_writer *secret_out,
                                                const uint8_t *seed, size_t seed_bytes);

/* Encapsulation to an opened key, into a buffer or through a writer. With null `coins`, they are
 * drawn from kem->random. */
PQLIZARD_API pqlizard_status pqlizard_encaps_opened(const pqlizard_kem *kem, uint8_t *shared,
                                                    size_t shared_bytes, uint8_t *ciphertext,
                                                    size_t ciphertext_bytes,
                                                    const pqlizard_public_key *key,
                                                    const uint8_t *coins, size_t coins_bytes);
PQLIZARD_API pqlizard_status pqlizard_encaps_to(const pqlizard_kem *kem, uint8_t *shared,
                                                size_t shared_bytes,
                                                const pqlizard_writer *ciphertext_out,
                                                const pqlizard_public_key *key,
                                                const uint8_t *coins, size_t coins_bytes);

/* The ciphertext is never streamed in: were it to change between decryption and the comparison
 * that follows, the comparison would prove nothing. */
PQLIZARD_API pqlizard_status pqlizard_decaps_opened(const pqlizard_kem *kem, uint8_t *shared,
                                                    size_t shared_bytes, const uint8_t *ciphertext,
                                                    size_t ciphertext_bytes,
                                                    const pqlizard_private_key *key);

#endif

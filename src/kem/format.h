/* The hashes and encodings that the one transform is built from. Each function may take memory
 * from the work area, which its caller gives back. Each must be safe to run in a failed call. */
#ifndef PQLIZARD_KEM_FORMAT_H
#define PQLIZARD_KEM_FORMAT_H

#include "pke/pke.h"

typedef struct pqlizard_format {
    pqlizard_encoding encoding;

    /* Writes a public key, and the secret part that comes before it in a private key. */
    void (*keygen)(pqlizard_call *call, const pqlizard_writer *public_out,
                   const pqlizard_writer *secret_out, const uint8_t *seed);

    /* Checks the key in key->source, and may fill key->digest. Here a source at a non-zero offset
     * is the public part of a private key. */
    void (*check_public)(pqlizard_call *call, pqlizard_public_key *key);
    void (*fingerprint)(pqlizard_call *call, uint8_t *out, const pqlizard_public_key *key);

    /* Reads the secret part, which ends at key->source.offset and need not start at 0, and checks
     * it against the opened public part. Returns s, and writes the rejection secret, which is as
     * long as a message. Null if the call has failed. */
    const void *(*read_secret)(pqlizard_call *call, uint8_t *rejection,
                               const pqlizard_public_key *key);

    /* Returns the r that encrypts this message, or null if the call has failed. */
    const void *(*derive_r)(pqlizard_call *call, const pqlizard_public_key *key,
                            const uint8_t *message);

    /* Computes the tag_bytes that end a ciphertext. */
    void (*tag)(pqlizard_call *call, uint8_t *tag, const uint8_t *message);

    /* Makes a writer that takes the whole ciphertext, for derive_shared(). */
    void (*start_transcript)(pqlizard_call *call, pqlizard_writer *transcript);

    /* `secret` is the message, or the rejection secret where the secret mask `rejected` is set.
     * `transcript` is null when encapsulating under a set that does not bind its ciphertext. Where
     * pqlizard_hashes_many(), that call comes before derive_r(), which may be what completes it. */
    void (*derive_shared)(pqlizard_call *call, uint8_t *shared, const pqlizard_public_key *key,
                          const pqlizard_writer *transcript, const uint8_t *secret,
                          uint8_t rejected);
} pqlizard_format;

extern const pqlizard_format pqlizard_native_format;

/* Whether any 32-byte block of a public key is one byte repeated, as erased memory is. */
int pqlizard_has_blank_block(const uint8_t *data, size_t length);

#endif

/* The Fujisaki-Okamoto transform with implicit rejection, for every set. Lengths are checked by the
 * public calls. None of these is inlined, so that their frames lie where pqlizard_end() wipes. */
#ifndef PQLIZARD_KEM_TRANSFORM_H
#define PQLIZARD_KEM_TRANSFORM_H

#include "kem/format.h"

/* A null seed or null coins are drawn from the random source. */
void pqlizard_run_keygen(pqlizard_call *call, const pqlizard_writer *public_out,
                         const pqlizard_writer *secret_out, const uint8_t *seed);
void pqlizard_run_encaps(pqlizard_call *call, uint8_t *shared, const pqlizard_writer *out,
                         const pqlizard_public_key *key, const uint8_t *coins);
void pqlizard_run_decaps(pqlizard_call *call, uint8_t *shared, const uint8_t *ciphertext,
                         const pqlizard_private_key *key);

/* Opens the public key at `offset` in memory or, if `bytes` is null, in the reader. */
void pqlizard_run_open(pqlizard_call *call, pqlizard_public_key *key, const uint8_t *bytes,
                       const pqlizard_reader *reader, size_t offset);

/* Fails the call unless the key is open for its scheme and, if prepared, for its back end. */
int pqlizard_require_key(pqlizard_call *call, const pqlizard_public_key *key);

/* Fails the call unless the buffer is there and has the right length. */
int pqlizard_require_buffer(pqlizard_call *call, const void *buffer, size_t length, size_t wanted);

/* The bytes of a private key that come before its public key. */
PQLIZARD_INLINE size_t pqlizard_secret_bytes(const pqlizard_scheme *set)
{
    return set->private_bytes - set->public_bytes;
}

#endif

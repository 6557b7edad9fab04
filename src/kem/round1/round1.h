/* The formats of the NIST round-1 sets, as docs/round1.md gives them. Each set has a table of its
 * own, which carries its sampler's bounds. */
#ifndef PQLIZARD_KEM_ROUND1_ROUND1_H
#define PQLIZARD_KEM_ROUND1_ROUND1_H

#include "kem/format.h"
#include "sample/round1_sparse.h"

typedef struct {
    pqlizard_format format;
    pqlizard_sparse_bounds bounds;
} pqlizard_round1_format;

PQLIZARD_INLINE const pqlizard_sparse_bounds *pqlizard_round1_bounds(const pqlizard_call *call)
{
    return &((const pqlizard_round1_format *)call->scheme->format)->bounds;
}

/* What both families share. */
void pqlizard_round1_check_public(pqlizard_call *call, pqlizard_public_key *key);
void pqlizard_round1_fingerprint(pqlizard_call *call, uint8_t *out, const pqlizard_public_key *key);
void pqlizard_round1_tag(pqlizard_call *call, uint8_t *tag, const uint8_t *message);
void pqlizard_round1_start_transcript(pqlizard_call *call, pqlizard_writer *transcript);
void pqlizard_round1_derive_shared(pqlizard_call *call, uint8_t *shared,
                                   const pqlizard_public_key *key,
                                   const pqlizard_writer *transcript, const uint8_t *secret,
                                   uint8_t rejected);

#define PQLIZARD_ROUND1_HASHES                                                                     \
    .check_public = pqlizard_round1_check_public, .fingerprint = pqlizard_round1_fingerprint,      \
    .tag = pqlizard_round1_tag, .start_transcript = pqlizard_round1_start_transcript,              \
    .derive_shared = pqlizard_round1_derive_shared

/* The fields of a set that follow from its name in pqlizard/round1.h, and from log2 q. Keys come
 * from their seed through TurboSHAKE. */
#define PQLIZARD_ROUND1_SET(SET)                                                                   \
    .public_bytes = PQLIZARD_R1_##SET##_PUBLIC_BYTES,                                              \
    .private_bytes = PQLIZARD_R1_##SET##_PRIVATE_BYTES,                                            \
    .ciphertext_bytes = PQLIZARD_R1_##SET##_CIPHERTEXT_BYTES,                                      \
    .work_bytes = PQLIZARD_R1_##SET##_WORK_BYTES, .coins_bytes = PQLIZARD_R1_##SET##_COINS_BYTES,  \
    .shared_bytes = PQLIZARD_R1_##SET##_SHARED_BYTES,                                              \
    .tag_bytes = PQLIZARD_R1_##SET##_SHARED_BYTES, .centred = 1, .rounds = 12,                     \
    .uniform_rate = 168, .binds_ciphertext = 1
#define PQLIZARD_ROUND1_MODULUS(bits) .log_q = (bits), .log_p = (bits)-2, .log_p2 = (bits)-2

#define PQLIZARD_ROUND1_RHO_BYTES 32u

/* A round-1 key has no digest. This byte of that field says whether the key was opened. */
#define PQLIZARD_ROUND1_OPENED 0

/* Writes the rejection secret t. Returns rho, the public seed of a or A, or null if the call fails.
 */
const uint8_t *pqlizard_round1_start_key(pqlizard_call *call, const pqlizard_writer *secret_out,
                                         const uint8_t *seed);

/* Where the secret part of an opened private key starts. */
pqlizard_source pqlizard_round1_secret_source(const pqlizard_call *call,
                                              const pqlizard_public_key *key);

/* Fails the call if the secret mask `damaged` is set, or if t is one byte repeated: anyone could
 * then tell a rejection key from a true one. Returns whether the call is still good. */
int pqlizard_round1_require_sound(pqlizard_call *call, uint8_t damaged, const uint8_t *t);

/* RLizard.KEM. */
void pqlizard_round1_key_source(pqlizard_call *call, pqlizard_source *source,
                                const pqlizard_public_key *key, unsigned part);
void pqlizard_round1_ciphertext_source(pqlizard_call *call, pqlizard_source *source,
                                       const uint8_t *ciphertext, unsigned part);
void pqlizard_round1_ring_keygen(pqlizard_call *call, const pqlizard_writer *public_out,
                                 const pqlizard_writer *secret_out, const uint8_t *seed);
const void *pqlizard_round1_ring_secret(pqlizard_call *call, uint8_t *rejection,
                                        const pqlizard_public_key *key);
const void *pqlizard_round1_ring_r(pqlizard_call *call, const pqlizard_public_key *key,
                                   const uint8_t *message);

/* Lizard.KEM. */
void pqlizard_round1_matrix_keygen(pqlizard_call *call, const pqlizard_writer *public_out,
                                   const pqlizard_writer *secret_out, const uint8_t *seed);
const void *pqlizard_round1_matrix_secret(pqlizard_call *call, uint8_t *rejection,
                                          const pqlizard_public_key *key);
const void *pqlizard_round1_matrix_r(pqlizard_call *call, const pqlizard_public_key *key,
                                     const uint8_t *message);

#endif

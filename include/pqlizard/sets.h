/* The native parameter sets and their sizes. A firmware links only the sets that it names. */
#ifndef PQLIZARD_SETS_H
#define PQLIZARD_SETS_H

#include <stddef.h>
#include <stdint.h>

#include "pqlizard/config.h"

/* A draw has `bits` bits. The top one is the sign, and the magnitude is the number of table entries
 * strictly below the rest. */
typedef struct {
    const uint16_t *table;
    uint8_t entries;
    uint8_t bits;
} pqlizard_noise;

/* A parameter set. Callers may read its numbers. */
typedef struct pqlizard_scheme {
    const struct pqlizard_format *format; /* hashes and encodings */
    const struct pqlizard_pke *pke;       /* ring or matrix encryption */
    const struct pqlizard_ring *ring;     /* null where the back end's own ring is wide enough */

    size_t public_bytes;
    size_t private_bytes; /* a secret part, then the public key */
    size_t ciphertext_bytes;
    size_t work_bytes;            /* enough for any call */
    size_t prepared_public_bytes; /* both 0 for a set with nothing to prepare */
    size_t prepared_private_bytes;
    uint16_t coins_bytes; /* the message under encryption */
    uint8_t shared_bytes;
    uint8_t tag_bytes;

    uint16_t n;        /* the ring's degree, or the columns of the matrix A */
    uint16_t m;        /* the rows of A; 0 for a ring */
    uint16_t weight_s; /* non-zero entries of the secret; 0 for a matrix */
    uint16_t weight_r;
    uint8_t sparsity; /* an entry of a matrix secret is +1, and -1, once in this many */
    uint8_t log_q;
    uint8_t log_p;   /* bits in a coefficient of c1 */
    uint8_t log_p2;  /* bits in a coefficient of c2 */
    uint8_t centred; /* whether the decoder removes the bias of rounding */
    pqlizard_noise noise;

    uint8_t id;               /* the byte that sets this scheme's hashes apart */
    uint8_t rounds;           /* of Keccak: 12 for TurboSHAKE, 24 for SHAKE */
    uint8_t uniform_rate;     /* the sponge's rate while it expands public values */
    uint8_t binds_ciphertext; /* whether the shared key hashes c, or else the public key */
} pqlizard_scheme;

#define PQLIZARD_SEED_BYTES        32u
#define PQLIZARD_FINGERPRINT_BYTES 32u
#define PQLIZARD_SHARED_BYTES      32u /* for every native set */

/* The work area and prepared keys of a ring set with degree n, weight h and messages of m bytes.
 * Key generation sets the peak: two sponges, the leaves of a digest, both operands and a chunk. */
#define PQLIZARD_SLACK_BYTES(pieces) ((size_t)(pieces) * (PQLIZARD_ALIGNMENT - 1u))
#define PQLIZARD_RING_WORK_BYTES(n, h, m, leaves)                                                  \
    (2u * (m) + 2u * (206u + 6u * sizeof(void *)) + (size_t)32 * (leaves) +                        \
     PQLIZARD_TERNARY_BYTES(n, h) + PQLIZARD_DENSE_BYTES(n) + PQLIZARD_SCRATCH_BYTES(n) +          \
     PQLIZARD_CHUNK(n) * 4u + PQLIZARD_SLACK_BYTES(12))
#define PQLIZARD_RING_PREPARED_PUBLIC_BYTES(n)                                                     \
    (2u * PQLIZARD_PREPARED_BYTES(n) + PQLIZARD_SLACK_BYTES(1))
#define PQLIZARD_RING_PREPARED_PRIVATE_BYTES(n, h, m)                                              \
    (PQLIZARD_RING_PREPARED_PUBLIC_BYTES(n) + PQLIZARD_TERNARY_BYTES(n, h) + (m) +                 \
     PQLIZARD_SLACK_BYTES(1))

/* The default: the level of ML-KEM-768. */
PQLIZARD_API const pqlizard_scheme pqlizard_rlizard_turbo;
#define PQLIZARD_TURBO_PUBLIC_BYTES           1312u
#define PQLIZARD_TURBO_PRIVATE_BYTES          1376u
#define PQLIZARD_TURBO_CIPHERTEXT_BYTES       1216u
#define PQLIZARD_TURBO_COINS_BYTES            32u
#define PQLIZARD_TURBO_WORK_BYTES             PQLIZARD_RING_WORK_BYTES(1024u, 128u, 32u, 4u)
#define PQLIZARD_TURBO_PREPARED_PUBLIC_BYTES  PQLIZARD_RING_PREPARED_PUBLIC_BYTES(1024u)
#define PQLIZARD_TURBO_PREPARED_PRIVATE_BYTES PQLIZARD_RING_PREPARED_PRIVATE_BYTES(1024u, 128u, 32u)

/* The KEM paper's small set: just below ML-KEM-512, and it fails too often for a long-lived key. */
PQLIZARD_API const pqlizard_scheme pqlizard_rlizard104;
#define PQLIZARD_104_PUBLIC_BYTES           672u
#define PQLIZARD_104_PRIVATE_BYTES          736u
#define PQLIZARD_104_CIPHERTEXT_BYTES       864u
#define PQLIZARD_104_COINS_BYTES            64u
#define PQLIZARD_104_WORK_BYTES             PQLIZARD_RING_WORK_BYTES(512u, 172u, 64u, 3u)
#define PQLIZARD_104_PREPARED_PUBLIC_BYTES  PQLIZARD_RING_PREPARED_PUBLIC_BYTES(512u)
#define PQLIZARD_104_PREPARED_PRIVATE_BYTES PQLIZARD_RING_PREPARED_PRIVATE_BYTES(512u, 168u, 64u)

/* The KEM paper's large set: the level of ML-KEM-768. */
PQLIZARD_API const pqlizard_scheme pqlizard_rlizard128;
#define PQLIZARD_128_PUBLIC_BYTES           1312u
#define PQLIZARD_128_PRIVATE_BYTES          1376u
#define PQLIZARD_128_CIPHERTEXT_BYTES       1696u
#define PQLIZARD_128_COINS_BYTES            128u
#define PQLIZARD_128_WORK_BYTES             PQLIZARD_RING_WORK_BYTES(1024u, 128u, 128u, 5u)
#define PQLIZARD_128_PREPARED_PUBLIC_BYTES  PQLIZARD_RING_PREPARED_PUBLIC_BYTES(1024u)
#define PQLIZARD_128_PREPARED_PRIVATE_BYTES PQLIZARD_RING_PREPARED_PRIVATE_BYTES(1024u, 128u, 128u)

/* The registry, for hosts: these calls link every set. Each gives null where there is no answer. */
PQLIZARD_API const pqlizard_scheme *pqlizard_scheme_at(size_t index);
PQLIZARD_API const pqlizard_scheme *pqlizard_scheme_named(const char *name);
PQLIZARD_API const char *pqlizard_scheme_name(const pqlizard_scheme *scheme);

#endif

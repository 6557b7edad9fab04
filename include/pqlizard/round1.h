/* The ten sets of the 2017 NIST submission, byte for byte. They serve the calls of kem.h and
 * stream.h as any other set does. A private key is the submission's sk, then its pk. */
#ifndef PQLIZARD_ROUND1_H
#define PQLIZARD_ROUND1_H

#include "pqlizard/stream.h"

/* A ring that the back end has itself. */
#define PQLIZARD_R1_RING_WORK_BYTES(n, h)                                                          \
    (PQLIZARD_RING_WORK_BYTES(n, h, (n) / 8u, 0u) + PQLIZARD_CHUNK(n) * 2u)

/* A wider ring. Its products may run on the portable back end whatever the target, so these cover
 * every back end. */
#define PQLIZARD_R1_TERNARY_BYTES(n, h) (9u * (n) + 2u * (h) + 128u)
#define PQLIZARD_R1_DENSE_BYTES(n)      (4u * (n))
#define PQLIZARD_R1_WIDE_WORK_BYTES(n, h)                                                          \
    (PQLIZARD_R1_TERNARY_BYTES(n, h) + PQLIZARD_R1_DENSE_BYTES(n) + 9u * (n) + 16384u)
#define PQLIZARD_R1_WIDE_PREPARED_PUBLIC_BYTES(n)                                                  \
    (2u * PQLIZARD_R1_DENSE_BYTES(n) + PQLIZARD_SLACK_BYTES(1))
#define PQLIZARD_R1_WIDE_PREPARED_PRIVATE_BYTES(n, h)                                              \
    (PQLIZARD_R1_WIDE_PREPARED_PUBLIC_BYTES(n) + PQLIZARD_R1_TERNARY_BYTES(n, h) + (n) / 8u)

/* RING_CATEGORY1. */
PQLIZARD_API const pqlizard_scheme pqlizard_rlizard_r1_cat1;
#define PQLIZARD_R1_CAT1_PUBLIC_BYTES          4096u
#define PQLIZARD_R1_CAT1_PRIVATE_BYTES         4481u
#define PQLIZARD_R1_CAT1_CIPHERTEXT_BYTES      2080u
#define PQLIZARD_R1_CAT1_SHARED_BYTES          32u
#define PQLIZARD_R1_CAT1_COINS_BYTES           128u
#define PQLIZARD_R1_CAT1_WORK_BYTES            PQLIZARD_R1_RING_WORK_BYTES(1024u, 128u)
#define PQLIZARD_R1_CAT1_PREPARED_PUBLIC_BYTES PQLIZARD_RING_PREPARED_PUBLIC_BYTES(1024u)
#define PQLIZARD_R1_CAT1_PREPARED_PRIVATE_BYTES                                                    \
    PQLIZARD_RING_PREPARED_PRIVATE_BYTES(1024u, 128u, 128u)

/* RING_CATEGORY3_N1024. */
PQLIZARD_API const pqlizard_scheme pqlizard_rlizard_r1_cat3_n1024;
#define PQLIZARD_R1_CAT3_N1024_PUBLIC_BYTES          4096u
#define PQLIZARD_R1_CAT3_N1024_PRIVATE_BYTES         4737u
#define PQLIZARD_R1_CAT3_N1024_CIPHERTEXT_BYTES      4144u
#define PQLIZARD_R1_CAT3_N1024_SHARED_BYTES          48u
#define PQLIZARD_R1_CAT3_N1024_COINS_BYTES           128u
#define PQLIZARD_R1_CAT3_N1024_WORK_BYTES            PQLIZARD_R1_WIDE_WORK_BYTES(1024u, 264u)
#define PQLIZARD_R1_CAT3_N1024_PREPARED_PUBLIC_BYTES PQLIZARD_R1_WIDE_PREPARED_PUBLIC_BYTES(1024u)
#define PQLIZARD_R1_CAT3_N1024_PREPARED_PRIVATE_BYTES                                              \
    PQLIZARD_R1_WIDE_PREPARED_PRIVATE_BYTES(1024u, 256u)

/* RING_CATEGORY3_N2048. */
PQLIZARD_API const pqlizard_scheme pqlizard_rlizard_r1_cat3_n2048;
#define PQLIZARD_R1_CAT3_N2048_PUBLIC_BYTES          8192u
#define PQLIZARD_R1_CAT3_N2048_PRIVATE_BYTES         8817u
#define PQLIZARD_R1_CAT3_N2048_CIPHERTEXT_BYTES      8240u
#define PQLIZARD_R1_CAT3_N2048_SHARED_BYTES          48u
#define PQLIZARD_R1_CAT3_N2048_COINS_BYTES           256u
#define PQLIZARD_R1_CAT3_N2048_WORK_BYTES            PQLIZARD_R1_WIDE_WORK_BYTES(2048u, 184u)
#define PQLIZARD_R1_CAT3_N2048_PREPARED_PUBLIC_BYTES PQLIZARD_R1_WIDE_PREPARED_PUBLIC_BYTES(2048u)
#define PQLIZARD_R1_CAT3_N2048_PREPARED_PRIVATE_BYTES                                              \
    PQLIZARD_R1_WIDE_PREPARED_PRIVATE_BYTES(2048u, 184u)

/* RING_CATEGORY5. */
PQLIZARD_API const pqlizard_scheme pqlizard_rlizard_r1_cat5;
#define PQLIZARD_R1_CAT5_PUBLIC_BYTES           8192u
#define PQLIZARD_R1_CAT5_PRIVATE_BYTES          8961u
#define PQLIZARD_R1_CAT5_CIPHERTEXT_BYTES       8256u
#define PQLIZARD_R1_CAT5_SHARED_BYTES           64u
#define PQLIZARD_R1_CAT5_COINS_BYTES            256u
#define PQLIZARD_R1_CAT5_WORK_BYTES             PQLIZARD_R1_WIDE_WORK_BYTES(2048u, 256u)
#define PQLIZARD_R1_CAT5_PREPARED_PUBLIC_BYTES  PQLIZARD_R1_WIDE_PREPARED_PUBLIC_BYTES(2048u)
#define PQLIZARD_R1_CAT5_PREPARED_PRIVATE_BYTES PQLIZARD_R1_WIDE_PREPARED_PRIVATE_BYTES(2048u, 256u)

/* The matrix sets have keys of megabytes, and nothing to prepare. */
#if SIZE_MAX > 0xFFFFu
#define PQLIZARD_HAS_MATRIX_SETS

#define PQLIZARD_R1_AT_LEAST(bytes, floor) ((bytes) > (floor) ? (bytes) : (floor))

/* Key generation holds S, 16 rows of A as drawn and unpacked, and B packed. Encryption holds its
 * result and 64 rows of A from a reader. */
#define PQLIZARD_R1_MATRIX_WORK_BYTES(n, m, l, log_q)                                              \
    (PQLIZARD_R1_AT_LEAST(2u * (n) * (l) + 2u * (n) * (16u + (log_q)) + (m) * (l) / 8u * (log_q),  \
                          160u * (n)) +                                                            \
     24576u)

/* KEM_CATEGORY1_N536. */
PQLIZARD_API const pqlizard_scheme pqlizard_lizard_r1_n536;
#define PQLIZARD_R1_N536_PUBLIC_BYTES     1130496u
#define PQLIZARD_R1_N536_PRIVATE_BYTES    1139104u
#define PQLIZARD_R1_N536_CIPHERTEXT_BYTES 17696u
#define PQLIZARD_R1_N536_SHARED_BYTES     32u
#define PQLIZARD_R1_N536_COINS_BYTES      32u
#define PQLIZARD_R1_N536_WORK_BYTES       PQLIZARD_R1_MATRIX_WORK_BYTES(536u, 1024u, 16u, 11u)

/* KEM_CATEGORY1_N663. */
PQLIZARD_API const pqlizard_scheme pqlizard_lizard_r1_n663;
#define PQLIZARD_R1_N663_PUBLIC_BYTES     1390592u
#define PQLIZARD_R1_N663_PRIVATE_BYTES    1401232u
#define PQLIZARD_R1_N663_CIPHERTEXT_BYTES 10896u
#define PQLIZARD_R1_N663_SHARED_BYTES     32u
#define PQLIZARD_R1_N663_COINS_BYTES      32u
#define PQLIZARD_R1_N663_WORK_BYTES       PQLIZARD_R1_MATRIX_WORK_BYTES(663u, 1024u, 16u, 10u)

/* KEM_CATEGORY3_N816. */
PQLIZARD_API const pqlizard_scheme pqlizard_lizard_r1_n816;
#define PQLIZARD_R1_N816_PUBLIC_BYTES     1720320u
#define PQLIZARD_R1_N816_PRIVATE_BYTES    1739952u
#define PQLIZARD_R1_N816_CIPHERTEXT_BYTES 26928u
#define PQLIZARD_R1_N816_SHARED_BYTES     48u
#define PQLIZARD_R1_N816_COINS_BYTES      48u
#define PQLIZARD_R1_N816_WORK_BYTES       PQLIZARD_R1_MATRIX_WORK_BYTES(816u, 1024u, 24u, 11u)

/* KEM_CATEGORY3_N952. */
PQLIZARD_API const pqlizard_scheme pqlizard_lizard_r1_n952;
#define PQLIZARD_R1_N952_PUBLIC_BYTES     1998848u
#define PQLIZARD_R1_N952_PRIVATE_BYTES    2021744u
#define PQLIZARD_R1_N952_CIPHERTEXT_BYTES 31280u
#define PQLIZARD_R1_N952_SHARED_BYTES     48u
#define PQLIZARD_R1_N952_COINS_BYTES      48u
#define PQLIZARD_R1_N952_WORK_BYTES       PQLIZARD_R1_MATRIX_WORK_BYTES(952u, 1024u, 24u, 11u)

/* KEM_CATEGORY5_N1088. */
PQLIZARD_API const pqlizard_scheme pqlizard_lizard_r1_n1088;
#define PQLIZARD_R1_N1088_PUBLIC_BYTES     4587520u
#define PQLIZARD_R1_N1088_PRIVATE_BYTES    4622400u
#define PQLIZARD_R1_N1088_CIPHERTEXT_BYTES 35904u
#define PQLIZARD_R1_N1088_SHARED_BYTES     64u
#define PQLIZARD_R1_N1088_COINS_BYTES      64u
#define PQLIZARD_R1_N1088_WORK_BYTES       PQLIZARD_R1_MATRIX_WORK_BYTES(1088u, 2048u, 32u, 12u)

/* KEM_CATEGORY5_N1300. */
PQLIZARD_API const pqlizard_scheme pqlizard_lizard_r1_n1300;
#define PQLIZARD_R1_N1300_PUBLIC_BYTES     2727936u
#define PQLIZARD_R1_N1300_PRIVATE_BYTES    2769600u
#define PQLIZARD_R1_N1300_CIPHERTEXT_BYTES 42688u
#define PQLIZARD_R1_N1300_SHARED_BYTES     64u
#define PQLIZARD_R1_N1300_COINS_BYTES      64u
#define PQLIZARD_R1_N1300_WORK_BYTES       PQLIZARD_R1_MATRIX_WORK_BYTES(1300u, 1024u, 32u, 11u)

#endif

/* An rlizard-r1-cat1 public key without its padding, to fit an ATmega2560's EEPROM beside a seed
 * store: the 2048 coefficients of a and b at 10 bits each, lowest bit first. */
#define PQLIZARD_R1_CAT1_PACKED_BYTES 2560u

typedef struct {
    pqlizard_source packed;
    size_t plain_bytes; /* that come first: 0, or the 385 of a private key's secret part */
} pqlizard_round1_unpacker;

/* A reader's function, whose state is an unpacker. It gives the key in its usual form. */
PQLIZARD_API int pqlizard_round1_unpack(void *unpacker, uint8_t *out, size_t offset, size_t length);

/* Start with all but `packed` at zero. */
typedef struct {
    pqlizard_writer packed;
    uint8_t held[8];
    uint8_t held_bytes;
} pqlizard_round1_packer;

/* The reverse: a writer's function, whose state is a packer. A board that generates its own key
 * gives this to pqlizard_keygen_to() for the public part. */
PQLIZARD_API int pqlizard_round1_pack(void *packer, const uint8_t *data, size_t length);

#endif

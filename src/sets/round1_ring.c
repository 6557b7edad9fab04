/* RLizard.KEM's four sets. model/round1_bound.py calculates the bounds of their samplers. */
#include "kem/round1/round1.h"
#include "pke/ring.h"
#include "pke/round1/values.h"
#include "pke/round1/wide.h"

#define PQLIZARD_R1_RING_FORMAT(integers, candidates)                                              \
    {                                                                                              \
        {.encoding = {pqlizard_round1_key_source, pqlizard_round1_ciphertext_source,               \
                      pqlizard_round1_write},                                                      \
         .keygen = pqlizard_round1_ring_keygen,                                                    \
         .read_secret = pqlizard_round1_ring_secret,                                               \
         .derive_r = pqlizard_round1_ring_r,                                                       \
         PQLIZARD_ROUND1_HASHES},                                                                  \
        {                                                                                          \
            integers, integers, candidates                                                         \
        }                                                                                          \
    }

#define PQLIZARD_R1_RING_SET(SET)                                                                  \
    PQLIZARD_ROUND1_SET(SET), .pke = &pqlizard_ring_pke,                                           \
                              .prepared_public_bytes = PQLIZARD_R1_##SET##_PREPARED_PUBLIC_BYTES,  \
                              .prepared_private_bytes = PQLIZARD_R1_##SET##_PREPARED_PRIVATE_BYTES

static const uint16_t round1_cat1_noise[] = {190, 437, 504};
static const pqlizard_round1_format round1_cat1_format = PQLIZARD_R1_RING_FORMAT(42, 208);
const pqlizard_scheme pqlizard_rlizard_r1_cat1 = {
    PQLIZARD_R1_RING_SET(CAT1),
    .format = &round1_cat1_format.format,
    .n = 1024,
    .weight_s = 128,
    .weight_r = 128,
    PQLIZARD_ROUND1_MODULUS(10),
    .noise = {.table = round1_cat1_noise, .entries = 3, .bits = 10},
    .id = 16,
};

static const uint16_t round1_cat3_n1024_noise[] = {279, 722, 941, 1009, 1022};
static const pqlizard_round1_format round1_cat3_n1024_format = PQLIZARD_R1_RING_FORMAT(88, 424);
const pqlizard_scheme pqlizard_rlizard_r1_cat3_n1024 = {
    PQLIZARD_R1_RING_SET(CAT3_N1024),
    .format = &round1_cat3_n1024_format.format,
    .ring = &pqlizard_wide_ring,
    .n = 1024,
    .weight_s = 256,
    .weight_r = 264,
    PQLIZARD_ROUND1_MODULUS(11),
    .noise = {.table = round1_cat3_n1024_noise, .entries = 5, .bits = 11},
    .id = 17,
};

static const uint16_t round1_cat3_n2048_noise[] = {407, 1127, 1623, 1889, 2000, 2036, 2045};
static const pqlizard_round1_format round1_cat3_n2048_format = PQLIZARD_R1_RING_FORMAT(59, 261);
const pqlizard_scheme pqlizard_rlizard_r1_cat3_n2048 = {
    PQLIZARD_R1_RING_SET(CAT3_N2048),
    .format = &round1_cat3_n2048_format.format,
    .ring = &pqlizard_wide_ring,
    .n = 2048,
    .weight_s = 184,
    .weight_r = 164,
    PQLIZARD_ROUND1_MODULUS(11),
    .noise = {.table = round1_cat3_n2048_noise, .entries = 7, .bits = 12},
    .id = 18,
};

static const uint16_t round1_cat5_noise[] = {154, 443, 676, 838, 936, 987, 1010, 1019, 1022};
static const pqlizard_round1_format round1_cat5_format = PQLIZARD_R1_RING_FORMAT(91, 361);
const pqlizard_scheme pqlizard_rlizard_r1_cat5 = {
    PQLIZARD_R1_RING_SET(CAT5),
    .format = &round1_cat5_format.format,
    .ring = &pqlizard_wide_ring,
    .n = 2048,
    .weight_s = 256,
    .weight_r = 256,
    PQLIZARD_ROUND1_MODULUS(12),
    .noise = {.table = round1_cat5_noise, .entries = 9, .bits = 11},
    .id = 19,
};

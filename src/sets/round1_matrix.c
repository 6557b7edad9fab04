/* Lizard.KEM's six sets. model/round1_bound.py calculates the bounds of their samplers. */
#include "kem/round1/round1.h"
#include "pke/matrix.h"

#ifdef PQLIZARD_HAS_MATRIX_SETS

#define PQLIZARD_R1_MATRIX_FORMAT(per_vector, in_all)                                              \
    {                                                                                              \
        {.keygen = pqlizard_round1_matrix_keygen,                                                  \
         .read_secret = pqlizard_round1_matrix_secret,                                             \
         .derive_r = pqlizard_round1_matrix_r,                                                     \
         PQLIZARD_ROUND1_HASHES},                                                                  \
        {                                                                                          \
            per_vector, in_all, 0                                                                  \
        }                                                                                          \
    }

static const uint16_t round1_n536_noise[] = {78, 226, 334, 425, 473, 495, 506, 510};
static const pqlizard_round1_format round1_n536_format = PQLIZARD_R1_MATRIX_FORMAT(46, 532);
const pqlizard_scheme pqlizard_lizard_r1_n536 = {
    PQLIZARD_ROUND1_SET(N536),
    .pke = &pqlizard_matrix_pke,
    .format = &round1_n536_format.format,
    .n = 536,
    .m = 1024,
    .sparsity = 4,
    .weight_r = 140,
    PQLIZARD_ROUND1_MODULUS(11),
    .noise = {.table = round1_n536_noise, .entries = 8, .bits = 10},
    .id = 20,
};

static const uint16_t round1_n663_noise[] = {458, 946, 1020};
static const pqlizard_round1_format round1_n663_format = PQLIZARD_R1_MATRIX_FORMAT(42, 485);
const pqlizard_scheme pqlizard_lizard_r1_n663 = {
    PQLIZARD_ROUND1_SET(N663),
    .pke = &pqlizard_matrix_pke,
    .format = &round1_n663_format.format,
    .n = 663,
    .m = 1024,
    .sparsity = 8,
    .weight_r = 128,
    PQLIZARD_ROUND1_MODULUS(10),
    .noise = {.table = round1_n663_noise, .entries = 3, .bits = 11},
    .id = 21,
};

static const uint16_t round1_n816_noise[] = {151, 382, 482, 507};
static const pqlizard_round1_format round1_n816_format = PQLIZARD_R1_MATRIX_FORMAT(66, 780);
const pqlizard_scheme pqlizard_lizard_r1_n816 = {
    PQLIZARD_ROUND1_SET(N816),
    .pke = &pqlizard_matrix_pke,
    .format = &round1_n816_format.format,
    .n = 816,
    .m = 1024,
    .sparsity = 4,
    .weight_r = 200,
    PQLIZARD_ROUND1_MODULUS(11),
    .noise = {.table = round1_n816_noise, .entries = 4, .bits = 10},
    .id = 22,
};

static const uint16_t round1_n952_noise[] = {121, 325, 445, 494, 508};
static const pqlizard_round1_format round1_n952_format = PQLIZARD_R1_MATRIX_FORMAT(66, 780);
const pqlizard_scheme pqlizard_lizard_r1_n952 = {
    PQLIZARD_ROUND1_SET(N952),
    .pke = &pqlizard_matrix_pke,
    .format = &round1_n952_format.format,
    .n = 952,
    .m = 1024,
    .sparsity = 8,
    .weight_r = 200,
    PQLIZARD_ROUND1_MODULUS(11),
    .noise = {.table = round1_n952_noise, .entries = 5, .bits = 10},
    .id = 23,
};

static const uint16_t round1_n1088_noise[] = {262,  761,  1188, 1518, 1748, 1892,
                                              1974, 2016, 2035, 2043, 2046};
static const pqlizard_round1_format round1_n1088_format = PQLIZARD_R1_MATRIX_FORMAT(72, 901);
const pqlizard_scheme pqlizard_lizard_r1_n1088 = {
    PQLIZARD_ROUND1_SET(N1088),
    .pke = &pqlizard_matrix_pke,
    .format = &round1_n1088_format.format,
    .n = 1088,
    .m = 2048,
    .sparsity = 4,
    .weight_r = 200,
    PQLIZARD_ROUND1_MODULUS(12),
    .noise = {.table = round1_n1088_noise, .entries = 11, .bits = 12},
    .id = 24,
};

static const uint16_t round1_n1300_noise[] = {380, 874, 1008};
static const pqlizard_round1_format round1_n1300_format = PQLIZARD_R1_MATRIX_FORMAT(66, 780);
const pqlizard_scheme pqlizard_lizard_r1_n1300 = {
    PQLIZARD_ROUND1_SET(N1300),
    .pke = &pqlizard_matrix_pke,
    .format = &round1_n1300_format.format,
    .n = 1300,
    .m = 1024,
    .sparsity = 8,
    .weight_r = 200,
    PQLIZARD_ROUND1_MODULUS(11),
    .noise = {.table = round1_n1300_noise, .entries = 3, .bits = 11},
    .id = 25,
};

#endif

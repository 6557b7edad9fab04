/* The ternary operand on AVX2, where a whole block of lanes/nussbaumer.h is one vector of bytes.
 * Its even coefficients fill the first half of the vector, and its odd ones the second. */
#ifndef PQLIZARD_BACKEND_AVX2_TERNARY_H
#define PQLIZARD_BACKEND_AVX2_TERNARY_H

#include "backend/avx2/avx2.h"

#ifdef PQLIZARD_BACKEND_AVX2

/* Bit `low` of the bytes of of[0][high] marks the coefficients of block 8 high + low that are +1,
 * and of of[1][high] those that are -1. */
typedef struct {
    __m256i of[2][4];
} pqlizard_avx2_planes;

/* `terms` has room up to a multiple of 32, and `scratch` has 8 bytes for each of those. */
void pqlizard_avx2_scatter(pqlizard_avx2_planes *out, uint16_t *terms, unsigned n, unsigned weight,
                           void *scratch);

/* For the back end's pqlizard_ring. */
void pqlizard_avx2_place(pqlizard_call *call, const pqlizard_product *product, void *u);
void pqlizard_avx2_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                        unsigned offset, unsigned count);

#endif
#endif

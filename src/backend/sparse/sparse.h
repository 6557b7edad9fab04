/* The sparse multiplier of the Cortex-M back ends: each output is a sum of `weight` table entries.
 * Secrets steer addresses in the work area and on the stack, and nothing else.
 *
 * Let v run on past its ends, changing sign every n places. Then output j is the sum of
 * s * v[j - p] over the terms s X^p. A table need hold only n consecutive values, as a term that
 * falls outside them can read n places further on with the opposite sign.
 *
 * Slide that window by n places and every term changes sign, one at a time. So somewhere exactly
 * half of them are negative. With the table laid out from that secret origin, the inner loop adds
 * weight/2 rows, negates, and adds weight/2 more: it never looks at a sign, and its counts are
 * public. */
#ifndef PQLIZARD_BACKEND_SPARSE_SPARSE_H
#define PQLIZARD_BACKEND_SPARSE_SPARSE_H

#include "backend/arm/arm.h"

#ifdef PQLIZARD_ARM

/* The origin is a multiple of this, so that so many coefficients are loaded without a wrap. */
#define PQLIZARD_SPARSE_BLOCK 16u

/* A placed ternary operand. Row r stands for the term X^(origin - r): subtracted for the first half
 * of the rows, and added for the second. The table's entry i is v[i - origin]. */
typedef struct {
    uint16_t origin; /* at most n */
    uint16_t rows[]; /* each below n + PQLIZARD_SPARSE_BLOCK */
} pqlizard_sparse_terms;

/* terms.c and table.c: the hooks of the same names in backend.h, for n = 512 or 1024. */
void pqlizard_sparse_floyd(pqlizard_call *call, void *terms, unsigned n, unsigned weight);
void pqlizard_sparse_place(pqlizard_call *call, const pqlizard_product *product, void *u);
void pqlizard_sparse_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                          unsigned offset, unsigned count);
void pqlizard_sparse_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                          const uint8_t *packed, unsigned offset, unsigned count);
void pqlizard_sparse_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                              unsigned offset, unsigned count);

/* sweep.S: 256 outputs. `rows` is `half` pointers to subtract, a null, `half` pointers to add, and
 * two nulls; the sweep may change the pointers. The first gives 16-bit coefficients, and the second
 * words in the table's own form. */
void pqlizard_sparse_sweep10(pqlizard_word *out, const pqlizard_word **rows, unsigned half);
void pqlizard_sparse_sweep8(pqlizard_word *out, const pqlizard_word **rows, unsigned half);

#endif
#endif

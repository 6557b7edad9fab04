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
#include "backend/arm/asm.h"

#ifdef PQLIZARD_ARM

/* The origin is a multiple of this, so that so many coefficients are loaded without a wrap. */
#define PQLIZARD_SPARSE_BLOCK 16u

/* A placed ternary operand. Row r stands for the term X^(origin - r): subtracted for the first half
 * of the rows, and added for the second. The table's entry i is v[i - origin]. */
typedef struct {
    uint16_t origin; /* at most n */
    uint16_t rows[]; /* each below n + PQLIZARD_SPARSE_BLOCK, and then encoded */
} pqlizard_sparse_terms;

#ifdef PQLIZARD_BACKEND_ARMV7M
#define PQLIZARD_SPARSE_STRANDS        1u
#define pqlizard_sparse_encode(n, row) (row)
#define pqlizard_sparse_decode(n, row) (row)
#else
/* ARMv6-M reads rows with `ldm`, so its table keeps the even words apart from the odd ones. A row
 * is encoded as the byte offset of its first word, which is word row + 1. */
#define PQLIZARD_SPARSE_STRANDS 2u

PQLIZARD_INLINE unsigned pqlizard_sparse_encode(unsigned n, unsigned row)
{
    unsigned word = row + 1u;
    return 2u * (word + (word << 31 >> 31) * (n + PQLIZARD_ARM_OVERHANG - 1u));
}

PQLIZARD_INLINE unsigned pqlizard_sparse_decode(unsigned n, unsigned offset)
{
    unsigned gap = n + PQLIZARD_ARM_OVERHANG - 1u;
    return offset / 2u - 1u - ((gap - offset / 2u) >> 31) * gap;
}
#endif

/* terms.c and table.c: the hooks of the same names in backend.h, for n = 512 or 1024. */
void pqlizard_sparse_floyd(pqlizard_call *call, void *terms, unsigned n, unsigned weight);
void pqlizard_sparse_place(pqlizard_call *call, const pqlizard_product *product, void *u);
void pqlizard_sparse_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                          unsigned offset, unsigned count);
void pqlizard_sparse_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                          const uint8_t *packed, unsigned offset, unsigned count);
void pqlizard_sparse_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                              unsigned offset, unsigned count);

/* floyd.S: the sampler's loop, given n bytes of ones and an even weight. */
void pqlizard_sparse_draw(void *terms, uint8_t *vacant, unsigned n, unsigned weight);

/* sweep.S: a sweep gives 256 outputs. They are 16-bit coefficients, but sweep8's are in the table's
 * form. */
#ifdef PQLIZARD_BACKEND_ARMV7M
/* A list is addresses to subtract, a null, as many to add, and two nulls. They come in eights, made
 * up with rows that cancel. `first` is the address of row 0, less its lag. A list serves one sweep.
 */
void pqlizard_sparse_list(uintptr_t *list, const uint16_t *rows, unsigned half, uintptr_t first);
void pqlizard_sparse_sweep10(pqlizard_word *out, uintptr_t *list);
void pqlizard_sparse_sweep8(pqlizard_word *out, uintptr_t *list);
#else
void pqlizard_sparse_sweep(pqlizard_word *out, const uint16_t *rows, unsigned half,
                           const pqlizard_word *table);
#endif

#endif
#endif

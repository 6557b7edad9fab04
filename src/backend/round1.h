/* The loops that only the round-1 sets need. They have a table of their own, apart from the back
 * end's, so that a firmware without such a set links none of them. No secret steers a branch or an
 * address in any of them, on any processor. */
#ifndef PQLIZARD_BACKEND_ROUND1_H
#define PQLIZARD_BACKEND_ROUND1_H

#include "backend/backend.h"
#include "base/sha512.h"
#include "pqlizard/round1.h"

/* What decode() may find wrong with a public key. */
#define PQLIZARD_FOUND_PADDING 1u
#define PQLIZARD_FOUND_BLANK   2u /* 16 equal values in a row, starting at a multiple of 16 */

/* The rows of R, and of any block that accumulate() makes. */
#define PQLIZARD_MATRIX_ROWS 16u

/* The entries that find_repeats() may use before its array. */
#define PQLIZARD_REPEATS_MARGIN 16u

typedef struct {
    pqlizard_sha512_compress_fn *sha512;

    /* Reads values of `bits` bits, stored left-aligned in two big-endian bytes. They are public.
     * `count` is a multiple of 16, and `stored` may be the same memory as `out`. */
    unsigned (*decode)(uint16_t *out, const uint8_t *stored, size_t count, unsigned bits);

    /* The reverse, after rounding away `drop` low bits, halves upward. */
    void (*encode)(uint8_t *stored, const uint16_t *in, size_t count, unsigned bits, unsigned drop);

    /* Replaces each position, below 2^15, by 1 if an earlier one equals it and otherwise by 0.
     * `count` is a multiple of 32. */
    void (*find_repeats)(uint16_t *positions, unsigned count);

#ifdef PQLIZARD_HAS_MATRIX_SETS
    /* Makes a ternary vector from its distinct terms: eight entries a word, lowest first, each in
     * two's complement. `words` is a multiple of 128. */
    void (*scatter)(uint16_t *vector, unsigned words, const uint16_t *terms, unsigned weight);

    /* For each of 16 rows i, and each j < width:
     *     sum[i * sum_stride + j] += the sum over k < depth of
     *                                pairs[i * pair_stride + 2 k + j % 2] * right[k * width + j].
     * It may go on to the next multiple of 16 columns, in `sum` and in `right` alike. */
    void (*accumulate)(uint16_t *sum, size_t sum_stride, const uint16_t *pairs, size_t pair_stride,
                       const uint16_t *right, size_t width, size_t depth);
#endif
} pqlizard_round1_kernels;

extern const pqlizard_round1_kernels pqlizard_round1_portable;
extern const pqlizard_round1_kernels pqlizard_round1_avx2;

PQLIZARD_INLINE const pqlizard_round1_kernels *pqlizard_round1_kernels_of(const pqlizard_call *call)
{
#ifdef PQLIZARD_BACKEND_AVX2
    if (call->backend->hash_many)
        return &pqlizard_round1_avx2;
#endif
    (void)call;
    return &pqlizard_round1_portable;
}

#endif

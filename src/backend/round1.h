/* The loops that only the round-1 sets need. They have a table of their own, apart from the back
 * end's, so that a firmware without such a set links none of them. No secret steers a branch or an
 * address in any of them, on any processor. */
#ifndef PQLIZARD_BACKEND_ROUND1_H
#define PQLIZARD_BACKEND_ROUND1_H

#include "backend/backend.h"
#include "base/round1_aes.h"
#include "base/sha512.h"
#include "pqlizard/round1.h"

/* What decode() may find wrong with a public key. */
#define PQLIZARD_FOUND_PADDING 1u
#define PQLIZARD_FOUND_BLANK   2u /* a group of 16 values that are all the same */

/* The rows of R, and of any block that accumulate() makes. */
#define PQLIZARD_MATRIX_ROWS 16u

/* Encryption takes this many rows of a key at a time, and then decodes and multiplies this many of
 * their columns at a time, within the first-level cache. */
#define PQLIZARD_MATRIX_DEPTH ((size_t)64)
#define PQLIZARD_MATRIX_PANEL ((size_t)64)

/* The entries that find_repeats() may use before its array. */
#define PQLIZARD_REPEATS_MARGIN 16u

/* For each of 16 rows i, and each j < width:
 *     sum[i * width + j] += the sum over k < depth of
 *                           pairs[i * pair_stride + 2 k + j % 2] * right[k * width + j]. */
typedef struct {
    uint16_t *sum;
    const uint16_t *pairs;
    const uint16_t *right;
    size_t pair_stride;
    size_t width; /* a multiple of 16 */
    size_t depth; /* a multiple of 4 */
    const uint8_t
        *ahead; /* pieces of 128 bytes that the caller will use next, to fetch meanwhile */
    size_t ahead_pieces;
    size_t ahead_stride;
    int ternary_pairs; /* may be set if they are all -1, 0 or 1 */
} pqlizard_matrix_step;

typedef struct {
    pqlizard_sha512_compress_fn *sha512;

    /* Reads public values of `bits` bits, stored left-aligned in two big-endian bytes: `count` of
     * them, a multiple of 16, from each of some rows that lie `stride` bytes apart. `stored` may be
     * the same memory as `out`. */
    unsigned (*decode)(uint16_t *out, const uint8_t *stored, size_t count, unsigned bits,
                       size_t rows, size_t stride);

    /* The reverse for one row, after rounding away `drop` low bits, halves upward. */
    void (*encode)(uint8_t *stored, const uint16_t *in, size_t count, unsigned bits, unsigned drop);

    /* Replaces each position, below 2^15, by 1 if an earlier one equals it and otherwise by 0.
     * `count` is a multiple of 32. */
    void (*find_repeats)(uint16_t *positions, unsigned count);

    /* Moves down by 2^bit each term, with its distance, if that bit of the distance is set. An
     * empty place is zero in both arrays, which go on for 2^bit of them after `count`, a multiple
     * of 32. */
    void (*move)(uint16_t *terms, uint16_t *distances, unsigned count, unsigned bit);

    /* If `active` is all ones, puts keys i and half + i in order: descending where i has the given
     * bit set. Writes them side by side. Keys are below 2^15, and `half` is a multiple of 32. */
    void (*sort_step)(uint16_t *out, const uint16_t *in, unsigned half, uint16_t active,
                      uint16_t descending_bit);

    /* Makes a ternary vector from its distinct terms: eight entries a word, lowest first, each in
     * two's complement. `words` is a multiple of 128. */
    void (*scatter)(uint16_t *vector, unsigned words, const uint16_t *terms, unsigned weight);

    /* A multiplier for the wide rings that beats building them from the back end's. May be null. */
    const pqlizard_ring *wide;

#ifdef PQLIZARD_HAS_MATRIX_SETS
    pqlizard_public_aes_fn *aes;

    /* Writes out `words` such words from each of 16 rows, with every entry twice. */
    void (*spread)(uint16_t *pairs, const uint16_t *vectors, size_t stride, size_t words);

    void (*accumulate)(const pqlizard_matrix_step *step);
#endif
} pqlizard_round1_kernels;

extern const pqlizard_round1_kernels pqlizard_round1_portable;
extern const pqlizard_round1_kernels pqlizard_round1_avx2;
extern const pqlizard_ring pqlizard_round1_ntt;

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

/* The round-1 loops in plain C, shaped so that a compiler can use whatever vector unit there is. */
#include "backend/round1_loops.h"

static unsigned portable_decode(uint16_t *out, const uint8_t *stored, size_t count, unsigned bits,
                                size_t rows, size_t stride)
{
    uint16_t all = 0, *end = out;
    for (; rows; rows--, stored += stride, end += count)
        if ((const uint8_t *)end != stored)
            pqlizard_copy(end, stored, count * sizeof *end);
    size_t total = (size_t)(end - out) & ~(size_t)15;
    for (size_t i = 0; i < total; i++) {
        uint8_t bytes[2];
        pqlizard_copy(bytes, out + i, sizeof bytes);
        uint16_t x = (uint16_t)((unsigned)bytes[0] << 8 | bytes[1]);
        all |= x;
        out[i] = (uint16_t)(x >> ((16 - bits) & 15));
    }
    return round1_find_blank(out, total) | (all & 0xFFFFu >> bits ? PQLIZARD_FOUND_PADDING : 0);
}

static void portable_encode(uint8_t *restrict stored, const uint16_t *restrict in, size_t count,
                            unsigned bits, unsigned drop)
{
    uint16_t scale = (uint16_t)(1u << (16 - bits - drop)), half = (uint16_t)(1u << drop >> 1);
    uint16_t kept = (uint16_t)(0xFFFFu << (16 - bits));
    for (size_t i = 0; i < (count & ~(size_t)15); i++) {
        uint16_t x = (uint16_t)(((unsigned)in[i] + half) * scale & kept);
        stored[2 * i] = (uint8_t)(x >> 8);
        stored[2 * i + 1] = (uint8_t)x;
    }
}

static void portable_find_repeats(uint16_t *positions, unsigned count)
{
    /* The search starts in the margin, which matches nothing, so that it runs in whole vectors. */
    for (uint16_t *margin = positions - PQLIZARD_REPEATS_MARGIN; margin < positions; margin++)
        *margin = 0x7FFF;
    while (count--) {
        size_t span = (count + 15u) & ~15u;
        const uint16_t *earlier = positions + count - span;
        uint16_t position = positions[count], equal = 0;
        for (size_t k = 0; k < span; k++)
            equal |= (uint16_t)((earlier[k] ^ position) - 1u);
        positions[count] = equal >> 15;
    }
}

static void portable_move(uint16_t *restrict terms, uint16_t *restrict distances, unsigned count,
                          unsigned bit)
{
    uint16_t to_top = (uint16_t)(0x8000u >> bit), zero = (uint16_t)pqlizard_hide(0);
    for (; count; count -= 8, terms += 8, distances += 8) {
        uint16_t far_terms[8], far[8];
        pqlizard_copy(far_terms, terms + (1u << bit), sizeof far_terms);
        pqlizard_copy(far, distances + (1u << bit), sizeof far);
        for (unsigned i = 0; i < 8; i++) {
            uint16_t leaves =
                (uint16_t)(zero - ((uint16_t)((unsigned)distances[i] * to_top) >> 15));
            uint16_t comes = (uint16_t)(zero - ((uint16_t)((unsigned)far[i] * to_top) >> 15));
            terms[i] = (uint16_t)((terms[i] & ~leaves) | (far_terms[i] & comes));
            distances[i] = (uint16_t)((distances[i] & ~leaves) | (far[i] & comes));
        }
    }
}

static void portable_sort_step(uint16_t *out, const uint16_t *in, unsigned half, uint16_t active,
                               uint16_t descending_bit)
{
    round1_sort_step(out, in, half, active, descending_bit);
}

static void portable_scatter(uint16_t *restrict vector, unsigned words,
                             const uint16_t *restrict terms, unsigned weight)
{
    uint16_t zero = (uint16_t)pqlizard_hide(0);
    pqlizard_fill(vector, 0, words * sizeof *vector);
    for (unsigned k = 0; k < weight; k++) {
        uint16_t word = (terms[k] & 0x7FFFu) / 8u;
        uint16_t entry = (uint16_t)(1u | terms[k] >> 15 << 1);
        for (unsigned bit = 0; bit < 3; bit++) /* an AVR takes longer to shift further */
            entry ^= (uint16_t)((entry ^ (unsigned)entry << (2u << bit)) &
                                pqlizard_hide(0u - (terms[k] >> bit & 1u)));
        for (uint16_t i = 0; i < (uint16_t)(words & ~127u); i++)
            vector[i] |= entry & (uint16_t)(zero - ((uint16_t)((i ^ word) - 1u) >> 15));
    }
}

#ifdef PQLIZARD_HAS_MATRIX_SETS

static void portable_spread(uint16_t *restrict pairs, const uint16_t *restrict vectors,
                            size_t stride, size_t words)
{
    for (size_t i = 0; i < PQLIZARD_MATRIX_ROWS; i++, vectors += stride)
        for (size_t k = 0; k < 8 * words; k++, pairs += 2)
            pairs[0] = pairs[1] = (uint16_t)(((vectors[k / 8] >> k % 8 * 2 & 3u) ^ 2u) - 2u);
}

/* Adds four rows, each times its pair, so that the sum is loaded and stored once for them all. */
static void portable_add_rows(uint16_t *restrict sum, const uint16_t *restrict pairs,
                              const uint16_t *restrict right, size_t width)
{
    uint16_t factors[4][8];
    for (size_t k = 0; k < 4; k++)
        for (size_t j = 0; j < 8; j++)
            factors[k][j] = pairs[2 * k + j % 2];
    for (const uint16_t *end = sum + width; sum < end; sum += 8, right += 8)
        for (size_t j = 0; j < 8; j++)
            sum[j] = (uint16_t)(sum[j] + (unsigned)factors[0][j] * right[j] +
                                (unsigned)factors[1][j] * right[width + j] +
                                (unsigned)factors[2][j] * right[2 * width + j] +
                                (unsigned)factors[3][j] * right[3 * width + j]);
}

static void portable_accumulate(const pqlizard_matrix_step *step)
{
    for (size_t k = 0; k < step->depth; k += 4)
        for (size_t i = 0; i < PQLIZARD_MATRIX_ROWS; i++)
            portable_add_rows(step->sum + i * step->width,
                              step->pairs + i * step->pair_stride + 2 * k,
                              step->right + k * step->width, step->width);
}

#endif

const pqlizard_round1_kernels pqlizard_round1_portable = {
    .sha512 = pqlizard_sha512_compress,
    .decode = portable_decode,
    .encode = portable_encode,
    .find_repeats = portable_find_repeats,
    .move = portable_move,
    .sort_step = portable_sort_step,
    .scatter = portable_scatter,
#ifdef PQLIZARD_HAS_MATRIX_SETS
    .aes = pqlizard_public_aes_blocks,
    .spread = portable_spread,
    .accumulate = portable_accumulate,
#endif
};

/* The round-1 loops in plain C, shaped so that a compiler can use whatever vector unit there is. */
#include "backend/round1.h"
#include "base/mask.h"

static unsigned portable_decode(uint16_t *out, const uint8_t *stored, size_t count, unsigned bits)
{
    uint16_t all = 0;
    unsigned found = 0;
    for (; count; count -= 16, out += 16, stored += 32) {
        uint16_t x[16], differs = 0;
        for (unsigned i = 0; i < 16; i++)
            x[i] = (uint16_t)((unsigned)stored[2 * i] << 8 | stored[2 * i + 1]);
        for (unsigned i = 0; i < 16; i++) {
            differs |= x[i] ^ x[0];
            all |= x[i];
            out[i] = (uint16_t)(x[i] >> (16 - bits));
        }
        found |= differs ? 0 : PQLIZARD_FOUND_BLANK;
    }
    return found | (all & 0xFFFFu >> bits ? PQLIZARD_FOUND_PADDING : 0);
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

#ifdef PQLIZARD_HAS_MATRIX_SETS

static void portable_scatter(uint16_t *restrict vector, unsigned words,
                             const uint16_t *restrict terms, unsigned weight)
{
    uint16_t zero = (uint16_t)pqlizard_hide(0);
    pqlizard_fill(vector, 0, words * sizeof *vector);
    for (unsigned k = 0; k < weight; k++) {
        uint16_t word = (terms[k] & 0x7FFFu) / 8u;
        uint16_t entry = (uint16_t)pqlizard_hide((1u | terms[k] >> 15 << 1) << terms[k] % 8u * 2u);
        for (uint16_t i = 0; i < (uint16_t)(words & ~127u); i++)
            vector[i] |= entry & (uint16_t)(zero - ((uint16_t)((i ^ word) - 1u) >> 15));
    }
}

static void portable_accumulate(uint16_t *restrict sum, size_t sum_stride,
                                const uint16_t *restrict pairs, size_t pair_stride,
                                const uint16_t *restrict right, size_t width, size_t depth)
{
    size_t padded = (width + 15) & ~(size_t)15;
    for (unsigned i = 0; i < PQLIZARD_MATRIX_ROWS; i++, sum += sum_stride, pairs += pair_stride) {
        for (size_t k = 0; k < depth; k++) {
            const uint16_t *row = right + k * width;
            unsigned even = pairs[2 * k], odd = pairs[2 * k + 1];
            for (size_t j = 0; j < padded; j += 2) {
                sum[j] = (uint16_t)(sum[j] + even * row[j]);
                sum[j + 1] = (uint16_t)(sum[j + 1] + odd * row[j + 1]);
            }
        }
    }
}

#endif

const pqlizard_round1_kernels pqlizard_round1_portable = {
    .sha512 = pqlizard_sha512_compress,
    .decode = portable_decode,
    .encode = portable_encode,
    .find_repeats = portable_find_repeats,
#ifdef PQLIZARD_HAS_MATRIX_SETS
    .scatter = portable_scatter,
    .accumulate = portable_accumulate,
#endif
};

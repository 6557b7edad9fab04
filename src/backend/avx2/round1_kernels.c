/* The round-1 loops, sixteen values at a time. */
#include "backend/avx2/cpu.h"
#include "backend/round1.h"

#ifdef PQLIZARD_BACKEND_AVX2
#include <immintrin.h>

PQLIZARD_AVX2 PQLIZARD_INLINE __m256i round1_get(const void *from)
{
    return _mm256_loadu_si256(from);
}

PQLIZARD_AVX2 PQLIZARD_INLINE __m256i round1_swap_bytes(__m256i x)
{
    const __m128i order = _mm_setr_epi8(1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14);
    return _mm256_shuffle_epi8(x, _mm256_broadcastsi128_si256(order));
}

PQLIZARD_AVX2 static unsigned round1_avx2_decode(uint16_t *out, const uint8_t *stored, size_t count,
                                                 unsigned bits)
{
    const __m256i scale = _mm256_set1_epi16((short)(1 << bits));
    __m256i all = _mm256_setzero_si256();
    uint64_t blank = 0; /* bit 32 takes the carry from 32 equal bytes */
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i += 16) {
        __m256i x = round1_get(stored + 2 * i);
        __m256i same = _mm256_cmpeq_epi16(x, _mm256_broadcastw_epi16(_mm256_castsi256_si128(x)));
        blank |= (uint64_t)(uint32_t)_mm256_movemask_epi8(same) + 1;
        all |= x;
        _mm256_storeu_si256((void *)(out + i), _mm256_mulhi_epu16(round1_swap_bytes(x), scale));
    }
    __m256i padding = _mm256_mullo_epi16(round1_swap_bytes(all), scale);
    return (blank >> 32 ? PQLIZARD_FOUND_BLANK : 0) |
           (_mm256_testz_si256(padding, padding) ? 0 : PQLIZARD_FOUND_PADDING);
}

PQLIZARD_AVX2 static void round1_avx2_encode(uint8_t *stored, const uint16_t *in, size_t count,
                                             unsigned bits, unsigned drop)
{
    const __m256i half = _mm256_set1_epi16((short)(1 << drop >> 1));
    const __m256i scale = _mm256_set1_epi16((short)(1 << (16 - bits - drop)));
    const __m256i kept = _mm256_set1_epi16((short)-(1 << (16 - bits)));
    for (size_t i = 0; i < count; i += 16) {
        __m256i x = _mm256_mullo_epi16(_mm256_add_epi16(round1_get(in + i), half), scale);
        _mm256_storeu_si256((void *)(stored + 2 * i), round1_swap_bytes(x & kept));
    }
}

/* A window slides over the earlier positions, and each load of it serves two vectors. */
PQLIZARD_AVX2 static void round1_avx2_find_repeats(uint16_t *positions, unsigned count)
{
    _mm256_storeu_si256((void *)(positions - PQLIZARD_REPEATS_MARGIN), _mm256_set1_epi16(-1));
    for (uint16_t *block = positions + count; block > positions;) {
        block -= 32;
        __m256i low = round1_get(block), high = round1_get(block + 16);
        __m256i in_low = _mm256_setzero_si256(), in_high = in_low;
        const uint16_t *window = positions - PQLIZARD_REPEATS_MARGIN;
#pragma GCC unroll 4
        for (; window < block; window++) {
            __m256i earlier = round1_get(window);
            in_low |= _mm256_cmpeq_epi16(low, earlier);
            in_high |= _mm256_cmpeq_epi16(high, earlier);
        }
        for (unsigned i = 0; i < 16; i++)
            in_high |= _mm256_cmpeq_epi16(high, round1_get(block + i));
        _mm256_storeu_si256((void *)block, _mm256_srli_epi16(in_low, 15));
        _mm256_storeu_si256((void *)(block + 16), _mm256_srli_epi16(in_high, 15));
    }
}

/* Each 32-bit lane shifts an entry by its distance from that lane. Out of range, that gives 0. */
PQLIZARD_AVX2 static void round1_avx2_scatter(uint16_t *vector, unsigned words,
                                              const uint16_t *terms, unsigned weight)
{
    const __m256i lane = _mm256_setr_epi32(0, 32, 64, 96, 128, 160, 192, 224);
    for (unsigned first = 0; first < words; first += 128) {
        __m256i part[8] = {{0}};
        for (unsigned k = 0; k < weight; k++) {
            __m256i entry = _mm256_set1_epi32(1 | terms[k] >> 15 << 1);
            __m256i at = _mm256_set1_epi32(2 * (terms[k] & 0x7FFF) - 16 * (int)first);
            at = _mm256_sub_epi32(at, lane);
            PQLIZARD_UNROLL
            for (unsigned i = 0; i < 8; i++) {
                part[i] |= _mm256_sllv_epi32(entry, at);
                at = _mm256_sub_epi32(at, _mm256_set1_epi32(256));
            }
        }
        pqlizard_copy(vector + first, part, sizeof part);
    }
}

/* Four rows by one or two vectors of the sum, held in registers. */
PQLIZARD_AVX2 PQLIZARD_INLINE void round1_tile(uint16_t *sum, size_t sum_stride,
                                               const uint16_t *pairs, size_t pair_stride,
                                               const uint16_t *right, size_t width, size_t depth,
                                               unsigned vectors)
{
    __m256i tile[4][2];
    PQLIZARD_UNROLL
    for (unsigned t = 0; t < 4 * vectors; t++)
        tile[t % 4][t / 4] = round1_get(sum + t % 4 * sum_stride + t / 4 * 16);
    for (const uint16_t *end = pairs + 2 * depth; pairs < end; pairs += 2, right += width) {
        __m256i row[2] = {round1_get(right), round1_get(right + 16 * (vectors - 1))};
        PQLIZARD_UNROLL
        for (unsigned i = 0; i < 4; i++) {
            int32_t pair;
            pqlizard_copy(&pair, pairs + i * pair_stride, sizeof pair);
            PQLIZARD_UNROLL
            for (unsigned j = 0; j < vectors; j++) {
                __m256i product = _mm256_mullo_epi16(_mm256_set1_epi32(pair), row[j]);
                tile[i][j] = _mm256_add_epi16(tile[i][j], product);
                __asm__("" : "+x"(tile[i][j])); /* or GCC copies it on every turn */
            }
        }
    }
    PQLIZARD_UNROLL
    for (unsigned t = 0; t < 4 * vectors; t++)
        _mm256_storeu_si256((void *)(sum + t % 4 * sum_stride + t / 4 * 16), tile[t % 4][t / 4]);
}

PQLIZARD_AVX2 static void round1_avx2_accumulate(uint16_t *sum, size_t sum_stride,
                                                 const uint16_t *pairs, size_t pair_stride,
                                                 const uint16_t *right, size_t width, size_t depth)
{
    for (size_t j = 0; j < width; j += 32) {
        for (size_t i = 0; i < PQLIZARD_MATRIX_ROWS; i += 4) {
            uint16_t *corner = sum + i * sum_stride + j;
            const uint16_t *left = pairs + i * pair_stride;
            if (width - j > 16)
                round1_tile(corner, sum_stride, left, pair_stride, right + j, width, depth, 2);
            else
                round1_tile(corner, sum_stride, left, pair_stride, right + j, width, depth, 1);
        }
    }
}

const pqlizard_round1_kernels pqlizard_round1_avx2 = {
    .sha512 = pqlizard_sha512_compress_avx2,
    .decode = round1_avx2_decode,
    .encode = round1_avx2_encode,
    .find_repeats = round1_avx2_find_repeats,
    .scatter = round1_avx2_scatter,
    .accumulate = round1_avx2_accumulate,
};

#endif

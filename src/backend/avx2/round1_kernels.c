/* The round-1 loops, sixteen values at a time. */
#include "backend/avx2/cpu.h"
#include "backend/round1_loops.h"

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

/* Four values that equal the next four are rare, so only then is the key searched for a blank. */
PQLIZARD_AVX2 PQLIZARD_INLINE unsigned round1_decode(uint16_t *out, const uint8_t *stored,
                                                     size_t count, unsigned bits, size_t rows,
                                                     size_t stride)
{
    const __m256i scale = _mm256_set1_epi16((short)(1 << bits));
    __m256i all = _mm256_setzero_si256(), twice = all;
    uint16_t *next = out;
    for (; rows; rows--, stored += stride, next += count) {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i += 16) {
            __m256i x = round1_get(stored + 2 * i);
            twice |= _mm256_cmpeq_epi64(x, _mm256_shuffle_epi32(x, 0x4E));
            all |= x;
            _mm256_storeu_si256((void *)(next + i),
                                _mm256_mulhi_epu16(round1_swap_bytes(x), scale));
        }
    }
    __m256i padding = _mm256_mullo_epi16(round1_swap_bytes(all), scale);
    return (_mm256_testz_si256(twice, twice) ? 0 : round1_find_blank(out, (size_t)(next - out))) |
           (_mm256_testz_si256(padding, padding) ? 0 : PQLIZARD_FOUND_PADDING);
}

PQLIZARD_AVX2 static unsigned round1_avx2_decode(uint16_t *out, const uint8_t *stored, size_t count,
                                                 unsigned bits, size_t rows, size_t stride)
{
    return count == PQLIZARD_MATRIX_PANEL
               ? round1_decode(out, stored, PQLIZARD_MATRIX_PANEL, bits, rows, stride)
               : round1_decode(out, stored, count, bits, rows, stride);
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

PQLIZARD_AVX2 static void round1_avx2_move(uint16_t *terms, uint16_t *distances, unsigned count,
                                           unsigned bit)
{
    const size_t step = (size_t)1 << bit;
    const __m256i flag = _mm256_set1_epi16((short)step);
    for (size_t i = 0; i < count; i += 16) {
        __m256i here = round1_get(distances + i), far = round1_get(distances + i + step);
        __m256i leaves = _mm256_cmpeq_epi16(here & flag, flag),
                comes = _mm256_cmpeq_epi16(far & flag, flag);
        __m256i term = (round1_get(terms + i) & ~leaves) | (round1_get(terms + i + step) & comes);
        _mm256_storeu_si256((void *)(terms + i), term);
        _mm256_storeu_si256((void *)(distances + i), (here & ~leaves) | (far & comes));
    }
}

PQLIZARD_AVX2 static void round1_avx2_sort_step(uint16_t *out, const uint16_t *in, unsigned half,
                                                uint16_t active, uint16_t descending_bit)
{
    round1_sort_step(out, in, half, active, descending_bit);
}

__attribute__((target("avx2,aes"))) static void
round1_aes_instructions(uint8_t *out, const pqlizard_public_aes *aes, uint32_t first, size_t count)
{
    const __m128i_u *keys = (const void *)aes->round_keys;
    for (; count; count -= 8) {
        __m128i x[8];
        PQLIZARD_UNROLL
        for (unsigned i = 0; i < 8; i++)
            x[i] = _mm_setr_epi32(0, 0, 0, (int)__builtin_bswap32(first++)) ^ keys[0];
        PQLIZARD_UNROLL
        for (unsigned round = 1; round < PQLIZARD_AES_ROUNDS; round++) {
            PQLIZARD_UNROLL
            for (unsigned i = 0; i < 8; i++)
                x[i] = _mm_aesenc_si128(x[i], keys[round]);
        }
        PQLIZARD_UNROLL
        for (unsigned i = 0; i < 8; i++, out += 16)
            _mm_storeu_si128((void *)out, _mm_aesenclast_si128(x[i], keys[PQLIZARD_AES_ROUNDS]));
    }
}

static void round1_avx2_aes(uint8_t *out, const pqlizard_public_aes *aes, uint32_t first,
                            size_t count)
{
    if (pqlizard_cpu_has(PQLIZARD_CPU_AES))
        round1_aes_instructions(out, aes, first, count);
    else
        pqlizard_public_aes_blocks(out, aes, first, count);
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

PQLIZARD_AVX2 static void round1_avx2_spread(uint16_t *pairs, const uint16_t *vectors,
                                             size_t stride, size_t words)
{
    const __m256i to_top = _mm256_setr_epi32(14, 12, 10, 8, 6, 4, 2, 0);
    for (size_t i = 0; i < PQLIZARD_MATRIX_ROWS; i++, vectors += stride) {
        for (size_t k = 0; k < words; k++, pairs += 16) {
            __m256i x = _mm256_sllv_epi32(_mm256_set1_epi16((short)vectors[k]), to_top);
            _mm256_storeu_si256((void *)pairs, _mm256_srai_epi16(x, 14));
        }
    }
}

/* Up to 32 columns of one row. */
typedef struct {
    __m256i low, high;
} round1_strip;

PQLIZARD_AVX2 PQLIZARD_INLINE round1_strip round1_get_strip(const uint16_t *from, int whole)
{
    return (round1_strip){round1_get(from), round1_get(from + (whole ? 16 : 0))};
}

PQLIZARD_AVX2 PQLIZARD_INLINE void round1_put_strip(uint16_t *to, round1_strip x, int whole)
{
    _mm256_storeu_si256((void *)to, x.low);
    if (whole)
        _mm256_storeu_si256((void *)(to + 16), x.high);
}

/* Where it is known which side is ternary, taking its sign is a little faster than multiplying. */
PQLIZARD_AVX2 PQLIZARD_INLINE round1_strip round1_add_times(round1_strip sum, const uint16_t *pair,
                                                            round1_strip row, int by_sign)
{
    int32_t both;
    pqlizard_copy(&both, pair, sizeof both);
    __m256i x = _mm256_set1_epi32(both);
    __m256i low = by_sign ? _mm256_sign_epi16(row.low, x) : _mm256_mullo_epi16(row.low, x);
    __m256i high = by_sign ? _mm256_sign_epi16(row.high, x) : _mm256_mullo_epi16(row.high, x);
    __asm__("" : "+x"(sum.low), "+x"(sum.high), "+x"(low), "+x"(high)); /* keeps this order */
    return (round1_strip){_mm256_add_epi16(sum.low, low), _mm256_add_epi16(sum.high, high)};
}

/* Four rows of the sum, by 16 or 32 columns, held in registers. */
PQLIZARD_AVX2 PQLIZARD_INLINE void round1_tile(pqlizard_matrix_step step, size_t i, size_t j,
                                               int whole)
{
    size_t width = step.width, stride = step.pair_stride;
    uint16_t *sum = step.sum + i * width + j;
    const uint16_t *pairs = step.pairs + i * stride, *right = step.right + j;
    round1_strip a = round1_get_strip(sum, whole), b = round1_get_strip(sum + width, whole);
    round1_strip c = round1_get_strip(sum + 2 * width, whole),
                 d = round1_get_strip(sum + 3 * width, whole);
#pragma GCC unroll 4
    for (size_t k = step.depth / 4 * 4; k; k--, pairs += 2, right += width) {
        round1_strip row = round1_get_strip(right, whole);
        a = round1_add_times(a, pairs, row, step.ternary_pairs);
        b = round1_add_times(b, pairs + stride, row, step.ternary_pairs);
        c = round1_add_times(c, pairs + 2 * stride, row, step.ternary_pairs);
        d = round1_add_times(d, pairs + 3 * stride, row, step.ternary_pairs);
    }
    round1_put_strip(sum, a, whole);
    round1_put_strip(sum + width, b, whole);
    round1_put_strip(sum + 2 * width, c, whole);
    round1_put_strip(sum + 3 * width, d, whole);
}

PQLIZARD_AVX2 PQLIZARD_INLINE void round1_tiles(pqlizard_matrix_step step)
{
    size_t fetched = 0;
    for (size_t j = 0; j < step.width; j += 32) {
        for (size_t i = 0; i < PQLIZARD_MATRIX_ROWS; i += 4) {
            for (size_t k = 0; k < step.depth && fetched < step.ahead_pieces; k += 8, fetched++) {
                const char *piece = (const char *)step.ahead + fetched * step.ahead_stride;
                _mm_prefetch(piece + 63, _MM_HINT_T0);
                _mm_prefetch(piece + 127, _MM_HINT_T0);
            }
            if (step.width - j > 16)
                round1_tile(step, i, j, 1);
            else
                round1_tile(step, i, j, 0);
        }
    }
}

/* The usual step of encryption gets code of its own, with constant strides. */
PQLIZARD_AVX2 static void round1_avx2_accumulate(const pqlizard_matrix_step *given)
{
    pqlizard_matrix_step step = *given;
    if (step.ternary_pairs && step.width == PQLIZARD_MATRIX_PANEL &&
        step.pair_stride == 2 * PQLIZARD_MATRIX_DEPTH) {
        step.ternary_pairs = 1;
        round1_tiles(step);
    } else {
        step.ternary_pairs = 0;
        round1_tiles(step);
    }
}

const pqlizard_round1_kernels pqlizard_round1_avx2 = {
    .sha512 = pqlizard_sha512_compress_avx2,
    .decode = round1_avx2_decode,
    .encode = round1_avx2_encode,
    .find_repeats = round1_avx2_find_repeats,
    .move = round1_avx2_move,
    .sort_step = round1_avx2_sort_step,
    .aes = round1_avx2_aes,
    .scatter = round1_avx2_scatter,
    .wide = &pqlizard_round1_ntt,
    .spread = round1_avx2_spread,
    .accumulate = round1_avx2_accumulate,
};

#endif

/* Packing, 16 coefficients at a time: each half of a vector is 8 of them, which is `width` bytes.
 * Halves are moved as 16 bytes, so the last few go through a buffer that has room to spare. */
#include "backend/avx2/avx2.h"

#ifdef PQLIZARD_BACKEND_AVX2
PQLIZARD_AVX2_BEGIN

/* The one width whose values can touch three bytes. Lowers the first, and raises the other two. */
PQLIZARD_INLINE __m256i avx2_split_11(__m256i x, __m256i fetch)
{
    __m256i scale = _mm256_broadcastsi128_si256(_mm_setr_epi16(256, 32, 4, 128, 16, 2, 64, 8));
    __m256i first = _mm256_slli_epi16(_mm256_shuffle_epi8(x, fetch), 8);
    __m256i rest = _mm256_shuffle_epi8(x, _mm256_add_epi16(fetch, _mm256_set1_epi16(0x0101)));
    return (_mm256_mulhi_epu16(first, scale) | _mm256_mullo_epi16(rest, scale)) &
           _mm256_set1_epi16(0x7FF);
}

PQLIZARD_INLINE void avx2_unpack(uint16_t *out, const uint8_t *packed, unsigned count,
                                 unsigned width, int is_11)
{
    /* Fetch the two bytes that hold each value, raise it to the top, and bring it down. */
    __m256i index = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7);
    __m256i bit = _mm256_mullo_epi16(index, _mm256_set1_epi16((short)width));
    __m256i fetch =
        _mm256_add_epi16(_mm256_mullo_epi16(_mm256_srli_epi16(bit, 3), _mm256_set1_epi16(0x0101)),
                         _mm256_set1_epi16(0x0100));
    __m256i rise =
        _mm256_sub_epi16(_mm256_set1_epi16((short)(16 - width)), bit & _mm256_set1_epi16(7));
    __m256i raise = _mm256_sllv_epi32(_mm256_set1_epi32(1), rise & _mm256_set1_epi32(0xFFFF)) |
                    _mm256_sllv_epi32(_mm256_set1_epi32(0x10000), _mm256_srli_epi32(rise, 16));
    __m128i lower = _mm_cvtsi32_si128((int)(16 - width));

    uint8_t tail[128];
    const uint8_t *end = packed + (size_t)(count / 8) * width;
    for (const uint16_t *last = out + count; out < last; out += 32, packed += 4 * width) {
        if ((size_t)(end - packed) < 3 * width + 16) {
            packed = pqlizard_copy(tail, packed, (size_t)(end - packed));
            end = tail + sizeof tail;
        }
        PQLIZARD_UNROLL
        for (size_t i = 0; i < 2; i++) {
            const uint8_t *from = packed + 2 * i * width;
            __m256i x =
                _mm256_loadu2_m128i((const __m128i_u *)(from + width), (const __m128i_u *)from);
            x = is_11 ? avx2_split_11(x, fetch)
                      : _mm256_srl_epi16(_mm256_mullo_epi16(_mm256_shuffle_epi8(x, fetch), raise),
                                         lower);
            _mm256_storeu_si256((__m256i_u *)(out + 16 * i), x);
        }
    }
}

void pqlizard_avx2_unpack(uint16_t *out, const uint8_t *packed, unsigned count, unsigned width)
{
    if (width == 8)
        for (unsigned i = 0; i < count; i += 16)
            _mm256_storeu_si256((__m256i_u *)(out + i), _mm256_cvtepu8_epi16(_mm_loadu_si128(
                                                            (const __m128i_u *)(packed + i))));
    else if (width == 11)
        avx2_unpack(out, packed, count, 11, 1);
    else
        avx2_unpack(out, packed, count, width, 0);
}

/* Rounds, and keeps `width` bits. */
PQLIZARD_INLINE __m256i avx2_round(const uint16_t *in, unsigned width, unsigned drop)
{
    __m256i x = _mm256_loadu_si256((const __m256i_u *)in);
    x = _mm256_add_epi16(x, _mm256_set1_epi16((short)(1u << drop >> 1)));
    x = _mm256_srl_epi16(x, _mm_cvtsi32_si128((int)drop));
    return x & _mm256_set1_epi16((short)((1u << width) - 1u));
}

/* Joins each half's 8 values into its low 8 * width bits: by twos, by fours, then all. */
PQLIZARD_INLINE __m256i avx2_join(__m256i x, unsigned width)
{
    int half = 4 * (int)width;
    x = _mm256_madd_epi16(x, _mm256_set1_epi32((int)(1u << width << 16 | 1u)));
    x = _mm256_blend_epi32(x, _mm256_setzero_si256(), 0xAA) |
        _mm256_mul_epu32(_mm256_shuffle_epi32(x, 0xF5), _mm256_set1_epi64x(1ll << 2 * width));
    __m256i high = _mm256_unpackhi_epi64(x, x);
    return _mm256_blend_epi32(x | _mm256_sll_epi64(high, _mm_cvtsi32_si128(half)),
                              _mm256_srl_epi64(x, _mm_cvtsi32_si128(64 - half)), 0xCC);
}

void pqlizard_avx2_pack(uint8_t *packed, const uint16_t *in, unsigned count, unsigned width,
                        unsigned drop)
{
    if (width == 8 || width == 1) {
        for (; count; count -= 32, in += 32, packed += 4 * width) {
            __m256i x =
                _mm256_packus_epi16(avx2_round(in, width, drop), avx2_round(in + 16, width, drop));
            x = _mm256_permute4x64_epi64(x, 0xD8);
            if (width == 8)
                _mm256_storeu_si256((__m256i_u *)packed, x);
            else
                pqlizard_store32(packed, (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(x, 7)));
        }
        return;
    }
    uint8_t tail[64];
    size_t left = (size_t)(count / 8) * width;
    while (left) {
        size_t last = left < 32 ? left : 0, run = last ? last : left - 31;
        uint8_t *next = last ? tail : packed;
        for (const uint8_t *end = next + run; next < end; in += 16) {
            __m256i x = avx2_join(avx2_round(in, width, drop), width);
            _mm_storeu_si128((__m128i_u *)next, _mm256_castsi256_si128(x));
            _mm_storeu_si128((__m128i_u *)(next + width), _mm256_extracti128_si256(x, 1));
            next += 2 * width;
            left -= 2 * width;
        }
        if (last)
            pqlizard_copy(packed, tail, last);
        packed = next;
    }
}

PQLIZARD_AVX2_END
#endif

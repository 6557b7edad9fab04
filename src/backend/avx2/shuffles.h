/* The operations of lanes/vector.h that need AVX2's own instructions. */
#ifndef PQLIZARD_BACKEND_AVX2_SHUFFLES_H
#define PQLIZARD_BACKEND_AVX2_SHUFFLES_H

PQLIZARD_INLINE lanes lanes_multiply_high(lanes a, lanes b)
{
    return (lanes)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

PQLIZARD_INLINE lanes lanes_slide(lanes before, lanes x, unsigned steps)
{
    __m256i middle = _mm256_permute2x128_si256((__m256i)before, (__m256i)x, 0x21);
    switch (steps) {
    case 1:
        return (lanes)_mm256_alignr_epi8((__m256i)x, middle, 14);
    case 2:
        return (lanes)_mm256_alignr_epi8((__m256i)x, middle, 12);
    case 4:
        return (lanes)_mm256_alignr_epi8((__m256i)x, middle, 8);
    default:
        return steps ? (lanes)middle : x;
    }
}

PQLIZARD_INLINE lanes lanes_zip(lanes a, lanes b, unsigned high)
{
    return (lanes)(high ? _mm256_unpackhi_epi16((__m256i)a, (__m256i)b)
                        : _mm256_unpacklo_epi16((__m256i)a, (__m256i)b));
}

PQLIZARD_INLINE lanes lanes_gather(const uint16_t *in, size_t stride)
{
    return (lanes)_mm256_loadu2_m128i((const __m128i_u *)(in + stride), (const __m128i_u *)in);
}

/* Spreads a mask along chains of links to earlier lanes, doubling the reach at each step. A link of
 * 16 or more is none. The byte shuffle works in a register, in a time that no index changes. */
PQLIZARD_INLINE lanes lanes_follow(lanes mask, lanes link)
{
    lanes own = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    link = own ^ ((own ^ link) & (lanes)(link < 16));
    __m128i to = _mm_packs_epi16(_mm256_castsi256_si128((__m256i)link),
                                 _mm256_extracti128_si256((__m256i)link, 1));
    __m128i set = _mm_packs_epi16(_mm256_castsi256_si128((__m256i)mask),
                                  _mm256_extracti128_si256((__m256i)mask, 1));
    PQLIZARD_LANES_UNROLL
    for (unsigned step = 0; step < 4; step++) {
        set |= _mm_shuffle_epi8(set, to);
        to = _mm_shuffle_epi8(to, to);
    }
    return (lanes)_mm256_cvtepi8_epi16(set);
}

#endif

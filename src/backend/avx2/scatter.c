/* From terms to bit planes, four terms at a step, with no secret address.
 *
 * A byte of a plane is a column of eight positions. For a group of four terms, each column gets a
 * nibble that says which of them fall in it, and a table gives the bits that each such subset sets.
 * A byte shuffle looks up 32 nibbles in a register, in a time that no index changes.
 *
 * A column's number is cut into three fields. Its nibble is the AND of one nibble for each field,
 * so those are worked out first, for eight groups at a time. */
#include "backend/avx2/ternary.h"

#ifdef PQLIZARD_BACKEND_AVX2
PQLIZARD_AVX2_BEGIN

enum { scatter_groups = 8, scatter_batch = 4 * scatter_groups };

/* Four bytes for each group. A position is 32 j + 8 high + low, with j = j4 j3 j2 j1 j0 in bits. */
typedef struct {
    uint32_t by_high[scatter_groups];    /* the nibble for each value of high */
    uint32_t by_j2j1[scatter_groups];    /* ... of j2 j1 */
    uint32_t by_j4j3[2][scatter_groups]; /* ... of j4 j3, where j0 is 0 and where it is 1 */
    uint32_t bits[2][2]
                 [scatter_groups]; /* by sign and pair of terms: what each subset of it sets */
} scatter_fields;

PQLIZARD_INLINE __m256i scatter_repeat(uint32_t four_bytes)
{
    return _mm256_set1_epi32((int)four_bytes);
}

/* Appends a bit to each of four nibbles: whether `field` has that nibble's value. */
PQLIZARD_INLINE __m256i scatter_append(__m256i nibbles, __m256i field, uint32_t values)
{
    return _mm256_sub_epi8(_mm256_add_epi8(nibbles, nibbles),
                           _mm256_cmpeq_epi8(field, scatter_repeat(values)));
}

/* Term k of group g is terms[8 k + g]. `widen` has the bits of a position that must move up one. */
PQLIZARD_INLINE void scatter_describe(scatter_fields *out, const uint16_t *terms, __m256i widen)
{
    const __m256i first_bytes = _mm256_setr_epi32(0, 0x02020202, 0x04040404, 0x06060606, 0x08080808,
                                                  0x0A0A0A0A, 0x0C0C0C0C, 0x0E0E0E0E);
    const __m256i powers = _mm256_set1_epi64x((long long)0x8040201008040201);
    __m256i by_high = {0}, by_j2j1 = {0}, by_j4j3[2] = {{0}}, bits[2][2] = {{{0}}};
    PQLIZARD_UNROLL_FULLY
    for (size_t k = 4; k-- > 0;) {
        __m256i term = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i_u *)terms + k));
        term = _mm256_add_epi16(term, term & widen);
        __m256i first = _mm256_shuffle_epi8(term, first_bytes);
        __m256i second = _mm256_shuffle_epi8(term, first_bytes | _mm256_set1_epi8(1));
        __m256i j0j4j3 = (first & _mm256_set1_epi8(0x20)) | (second & _mm256_set1_epi8(3));
        by_high = scatter_append(by_high, first & _mm256_set1_epi8(0x18), 0x18100800);
        by_j2j1 = scatter_append(by_j2j1, first & scatter_repeat(0xC0C0C0C0), 0xC0804000);
        by_j4j3[0] = scatter_append(by_j4j3[0], j0j4j3, 0x03020100);
        by_j4j3[1] = scatter_append(by_j4j3[1], j0j4j3, 0x23222120);

        __m256i bit = _mm256_shuffle_epi8(powers, first & _mm256_set1_epi8(7)) &
                      scatter_repeat(k % 2 ? 0xFFFF0000 : 0xFF00FF00);
        __m256i negative = _mm256_cmpgt_epi8(_mm256_setzero_si256(), second);
        bits[0][k / 2] |= bit & ~negative;
        bits[1][k / 2] |= bit & negative;
    }
    _mm256_storeu_si256((__m256i_u *)out->by_high, by_high);
    _mm256_storeu_si256((__m256i_u *)out->by_j2j1, by_j2j1);
    PQLIZARD_UNROLL_FULLY
    for (size_t i = 0; i < 2; i++) {
        _mm256_storeu_si256((__m256i_u *)out->by_j4j3[i], by_j4j3[i]);
        _mm256_storeu_si256((__m256i_u *)out->bits[i][0], bits[i][0]);
        _mm256_storeu_si256((__m256i_u *)out->bits[i][1], bits[i][1]);
    }
}

/* Byte i of each half becomes byte i / 4. */
PQLIZARD_INLINE __m256i scatter_stretch(__m256i x)
{
    return _mm256_shuffle_epi8(x, _mm256_setr_epi32(0, 0x01010101, 0x02020202, 0x03030303, 0,
                                                    0x01010101, 0x02020202, 0x03030303));
}

PQLIZARD_INLINE void scatter_group(pqlizard_avx2_planes *planes, const scatter_fields *fields,
                                   size_t g)
{
    __m256i by_j4j3 = _mm256_blend_epi32(scatter_repeat(fields->by_j4j3[0][g]),
                                         scatter_repeat(fields->by_j4j3[1][g]), 0xF0);
    __m256i by_j = scatter_stretch(by_j4j3) & scatter_repeat(fields->by_j2j1[g]), table[2];
    PQLIZARD_UNROLL_FULLY
    for (size_t sign = 0; sign < 2; sign++)
        table[sign] = scatter_repeat(fields->bits[sign][0][g]) |
                      scatter_stretch(scatter_repeat(fields->bits[sign][1][g]));
    PQLIZARD_UNROLL_FULLY
    for (size_t high = 0; high < 4; high++) {
        __m256i nibbles = by_j & _mm256_set1_epi8(((const char *)&fields->by_high[g])[high]);
        planes->of[0][high] |= _mm256_shuffle_epi8(table[0], nibbles);
        planes->of[1][high] |= _mm256_shuffle_epi8(table[1], nibbles);
    }
}

void pqlizard_avx2_scatter(pqlizard_avx2_planes *out, uint16_t *terms, unsigned n, unsigned weight,
                           void *scratch)
{
    scatter_fields *fields = scratch, *end = fields;
    __m256i widen = _mm256_set1_epi16(n == 512 ? 0x1F0 : 0);
    for (unsigned k = weight; k % scatter_batch; k++)
        terms[k] = terms[0]; /* a repeat sets nothing new */
    for (unsigned k = 0; k < weight; k += scatter_batch)
        scatter_describe(end++, terms + k, widen);

    pqlizard_avx2_planes planes = {{{{0}}}};
    for (; fields < end; fields++)
        for (size_t g = 0; g < scatter_groups; g++)
            scatter_group(&planes, fields, g);
    *out = planes;
}

PQLIZARD_AVX2_END
#endif

/* The forward transform of lanes/nussbaumer.h, for a ternary polynomial. No value in it passes 32,
 * so it runs on bytes, and only its result is widened. */
#include "backend/avx2/ternary.h"

#ifdef PQLIZARD_BACKEND_AVX2
PQLIZARD_AVX2_BEGIN

#define PQLIZARD_LANES 16
#include "backend/lanes/points.h"
#include "backend/lanes/sums.h"

typedef int8_t octets __attribute__((vector_size(32)));

/* Multiplies the first half by (y^2)^first, and the second by (y^2)^second. */
PQLIZARD_INLINE octets ternary_turn(octets x, int first, int second)
{
    const octets place = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
                          0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const octets in_second = (octets)(__m256i){0, 0, -1, -1};
    if (!first && !second)
        return x;
    octets from = place - (~in_second & (int8_t)first) - (in_second & (int8_t)second);
    return (octets)_mm256_sign_epi8(_mm256_shuffle_epi8((__m256i)x, (__m256i)(from & 15)),
                                    (__m256i)(((from & 16) != 0) | 1));
}

/* The 8-point Fourier transform with root y^8. Output k is left at ternary_output(k). */
PQLIZARD_INLINE void ternary_fourier(octets x[8])
{
    PQLIZARD_UNROLL_FULLY
    for (int layer = 0; layer < 3; layer++) {
        int span = 4 >> layer;
        PQLIZARD_UNROLL_FULLY
        for (int i = 0; i < 8; i++) {
            if (i & span)
                continue;
            int power = (i & (span - 1)) * (4 << layer);
            octets difference = x[i] - x[i + span];
            x[i] += x[i + span];
            x[i + span] = ternary_turn(difference, power, power);
        }
    }
}

PQLIZARD_INLINE unsigned ternary_output(unsigned k)
{
    return (k & 1) << 2 | (k & 2) | (k & 4) >> 2;
}

/* Steps 1 and 2, into out[8 i + low] for the i-th b. An odd power of y swaps the halves of a block,
 * which is left to the loads of step 3. */
PQLIZARD_INLINE void ternary_spread(octets *out, const pqlizard_avx2_planes *planes)
{
    PQLIZARD_UNROLL_FULLY
    for (int low = 0; low < 8; low++) {
        octets x[8] = {{0}}, bit = (octets)_mm256_set1_epi8((char)(1u << low));
        PQLIZARD_UNROLL_FULLY
        for (size_t high = 0; high < 4; high++)
            x[high] = (((octets)planes->of[1][high] & bit) == bit) -
                      (((octets)planes->of[0][high] & bit) == bit);
        ternary_fourier(x);
        PQLIZARD_UNROLL_FULLY
        for (int i = 0; i < 8; i++) {
            int b = (int)nussbaumer_b[i], power = (low * b) & 63;
            out[8 * i + low] =
                ternary_turn(x[ternary_output((unsigned)b)], power >> 1, (power + 1) >> 1);
        }
    }
}

/* Step 3 for two neighbouring b, which are both `odd` or both even, on the coefficients of one
 * parity. Those are half of the rows of 16 points. */
PQLIZARD_INLINE void ternary_split(lanes *rows, const octets *in, size_t odd, size_t parity)
{
    octets x[8];
    lanes pairs[8];
    PQLIZARD_UNROLL_FULLY
    for (size_t low = 0; low < 8; low++)
        x[low] = (octets)lanes_gather((const uint16_t *)&in[low] + 8 * (parity ^ (low & odd)), 128);
    ternary_fourier(x);
    PQLIZARD_UNROLL_FULLY
    for (unsigned c = 0; c < 8; c++)
        pairs[c] = (lanes)x[ternary_output(c)];
    lanes_transpose_held(pairs);

    /* Multiplying by 1 and 0 widens one byte of a pair. */
    PQLIZARD_UNROLL_FULLY
    for (size_t j = 0; j < 16; j++)
        rows[2 * j + parity] =
            (lanes)_mm256_maddubs_epi16(_mm256_set1_epi16(j % 2 ? 256 : 1), (__m256i)pairs[j / 2]);
}

void pqlizard_avx2_place(pqlizard_call *call, const pqlizard_product *product, void *u)
{
    pqlizard_avx2_planes *planes = (void *)((uint16_t *)u + 2u * product->n);
    octets *between = pqlizard_take(call, 8u * product->n);
    if (!between)
        return;
    pqlizard_avx2_scatter(planes, u, product->n, product->weight, between);
    ternary_spread(between, planes);
    for (size_t half = 0; half < product->n / 128u; half++)
        ternary_split((lanes *)u + half / 2 * block_length, between + half / 2 * 16, half / 4,
                      half % 2);
}

void pqlizard_avx2_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                        unsigned offset, unsigned count)
{
    const uint8_t *plus = (const uint8_t *)product->u + 4u * product->n, *minus = plus + 128;
    const lanes bit = lanes_power(lanes_from(0));
    size_t highs = product->n / 256u;
    (void)call;
    (void)offset;
    for (size_t j = 0, k = 0; k < count; j++) {
        for (size_t high = 0; high < highs; high += 2, k += 16) {
            size_t at = 32 * high + 16 * (j % 2) + j / 2;
            lanes up = lanes_all(plus[at] | (unsigned)plus[at + 32] << 8);
            lanes down = lanes_all(minus[at] | (unsigned)minus[at + 32] << 8);
            lanes_store(out + k, lanes_equal(down & bit, bit) - lanes_equal(up & bit, bit));
        }
    }
    lanes_running_sums(out, product->u, count);
}

PQLIZARD_AVX2_END
#endif

/* Products in Z[y]/(y^32 + 1), one in each lane, as a Toeplitz matrix times a vector.
 *
 * Cut in halves, such a product needs three half-size ones, not four:
 *
 *     | T1 T0 | | v0 |   | P + (T0 - T1) v1 |
 *     | T2 T1 | | v1 | = | P + (T2 - T1) v0 |,   with P = T1 (v0 + v1).
 *
 * Two levels of this leave nine products of size 8. Nothing is divided, so all 16 bits are exact.
 * A matrix of size m is its 2m - 1 diagonals: entry (row, column) is t[m - 1 + row - column]. */
#ifndef PQLIZARD_BACKEND_LANES_TOEPLITZ_H
#define PQLIZARD_BACKEND_LANES_TOEPLITZ_H

#include "backend/lanes/lanes.h"

/* out = start + T v at size 8. A null start is zero. */
PQLIZARD_INLINE void toeplitz_8(lanes *out, const lanes *start, const lanes *t, const lanes *v)
{
    lanes sum[8];
    PQLIZARD_UNROLL
    for (unsigned column = 0; column < 8; column++) {
        lanes factor = v[column];
        PQLIZARD_UNROLL
        for (unsigned row = 0; row < 8; row++) {
            lanes term = lanes_multiply(t[7 + row - column], factor);
            sum[row] = column ? sum[row] + term : start ? start[row] + term : term;
            lanes_settle(&sum[row]);
        }
    }
    PQLIZARD_UNROLL
    for (unsigned row = 0; row < 8; row++)
        out[row] = sum[row];
}

/* out = T v at size 16. */
PQLIZARD_NOINLINE static void toeplitz_16(lanes *restrict out, const lanes *restrict t,
                                          const lanes *restrict v)
{
    lanes sum[8], shared[8], difference[15];
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 8; i++)
        sum[i] = v[i] + v[i + 8];
    toeplitz_8(shared, NULL, t + 8, sum);
    PQLIZARD_UNROLL
    for (size_t half = 0; half < 2; half++) {
        PQLIZARD_UNROLL
        for (size_t i = 0; i < 15; i++)
            difference[i] = t[16 * half + i] - t[8 + i];
        toeplitz_8(out + 8 * half, shared, difference, v + 8 - 8 * half);
    }
}

/* out = a b. The matrix of a has the diagonals -a[1], ..., -a[31], a[0], ..., a[31], so T2 = -T0.
 */
static void toeplitz_multiply(lanes *restrict out, const lanes *restrict a, const lanes *restrict b)
{
    lanes t[31], sum[16], shared[16];
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 16; i++) {
        sum[i] = b[i] + b[i + 16];
        t[15 + i] = a[i];
        if (i)
            t[i - 1] = -a[16 + i];
    }
    toeplitz_16(shared, t, sum);

    /* The diagonals of T0 - T1 and of T2 - T1 overlap but for sign. */
    lanes other[31];
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 16; i++) {
        lanes difference = a[16 + i] - a[i], total = a[16 + i] + a[i];
        t[15 + i] = -total;
        other[15 + i] = difference;
        if (i) {
            t[i - 1] = difference;
            other[i - 1] = total;
        }
    }
    toeplitz_16(out, t, b + 16);
    toeplitz_16(out + 16, other, b);
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 16; i++) {
        out[i] += shared[i];
        out[16 + i] += shared[i];
    }
}

#endif

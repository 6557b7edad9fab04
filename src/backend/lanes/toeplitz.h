/* Products in Z[y]/(y^32 + 1), one in each lane, as a Toeplitz matrix times a vector.
 *
 * Cut in halves, such a product needs three half-size ones, not four:
 *
 *     | T1 T0 | | v0 |   | P - (T1 - T0) v1 |
 *     | T2 T1 | | v1 | = | P - (T1 - T2) v0 |,   with P = T1 (v0 + v1).
 *
 * Two levels of this leave nine products of size 8. Nothing is divided, so all 16 bits are exact.
 * Stores are the scarce thing, so the inner level works out each diagonal as it needs it. */
#ifndef PQLIZARD_BACKEND_LANES_TOEPLITZ_H
#define PQLIZARD_BACKEND_LANES_TOEPLITZ_H

#include "backend/lanes/lanes.h"

/* A matrix of size 16, whose diagonal d = row - column is lower[d], or -upper[16 + d] if d < 0. */
typedef struct {
    const lanes *lower, *upper;
} toeplitz;

PQLIZARD_INLINE lanes_held toeplitz_diagonal(toeplitz t, int d)
{
    return d < 0 ? -(lanes_held)t.upper[16 + d] : (lanes_held)t.lower[d];
}

/* sum = T1 v if `side` is 0; else sum -= (T1 - T0) v for -1, or (T1 - T2) v for +1. */
PQLIZARD_INLINE void toeplitz_8(lanes_held sum[8], toeplitz t, int side, const lanes *v)
{
    PQLIZARD_UNROLL_FULLY
    for (int step = 0; step < 15; step++) {
        /* The main diagonal comes first. Where one is a negative, its opposite is subtracted. */
        int d = step < 8 ? step : 7 - step, negative = d + 8 * side < 0;
        lanes_held diagonal = toeplitz_diagonal(t, d);
        if (side)
            diagonal = toeplitz_diagonal(t, d + 8 * side) - diagonal;
        if (negative)
            diagonal = -diagonal;
        lanes_settle(&diagonal);
        PQLIZARD_UNROLL_FULLY
        for (int row = 0; row < 8; row++) {
            if (row - d < 0 || row - d >= 8)
                continue;
            lanes_held term = diagonal * v[row - d];
            sum[row] = !side && !d ? term : negative ? sum[row] - term : sum[row] + term;
            lanes_settle(&sum[row]);
        }
    }
}

/* out = start - T v. */
PQLIZARD_NOINLINE static void toeplitz_16(lanes *out, const lanes *start, toeplitz t,
                                          const lanes *v)
{
    lanes both[8];
    lanes_held shared[8], sum[8];
    PQLIZARD_UNROLL_FULLY
    for (unsigned i = 0; i < 8; i++)
        both[i] = v[i] + v[i + 8];
    toeplitz_8(sum, t, 0, both);
    PQLIZARD_UNROLL_FULLY
    for (unsigned i = 0; i < 8; i++)
        shared[i] = sum[i];
    toeplitz_8(sum, t, -1, v + 8);
    PQLIZARD_UNROLL_FULLY
    for (unsigned i = 0; i < 8; i++) {
        out[i] = (lanes)(start[i] - sum[i]);
        sum[i] = shared[i];
    }
    toeplitz_8(sum, t, 1, v);
    PQLIZARD_UNROLL_FULLY
    for (unsigned i = 0; i < 8; i++)
        out[8 + i] = (lanes)(start[8 + i] - sum[i]);
}

/* out = a b. With a = a0 + a1 y^16, T1 is (a0, a1) as (lower, upper), and T2 = -T0 is (a1, -a0).
 * `spare` has 48 vectors. */
PQLIZARD_INLINE void toeplitz_multiply(lanes *out, const lanes *a, const lanes *b, lanes *spare)
{
    static const lanes zero[16];
    lanes *total = spare, *rise = spare + 16, *fall = spare + 32;
    PQLIZARD_UNROLL_FULLY
    for (unsigned i = 0; i < 16; i++) {
        lanes a0 = a[i], a1 = a[16 + i], both = b[i] + b[16 + i];
        out[i] = -both;
        total[i] = a0 + a1;
        rise[i] = a1 - a0;
        fall[i] = a0 - a1;
    }
    toeplitz_16(out + 16, zero, (toeplitz){a, a + 16}, out);
    toeplitz_16(out, out + 16, (toeplitz){total, rise}, b + 16);
    toeplitz_16(out + 16, out + 16, (toeplitz){fall, total}, b);
}

#endif

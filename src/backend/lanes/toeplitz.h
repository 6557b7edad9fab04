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

PQLIZARD_INLINE lanes toeplitz_diagonal(toeplitz t, int d)
{
    return d < 0 ? -t.upper[16 + d] : t.lower[d];
}

/* sum += T1 v if `side` is 0; else sum -= (T1 - T0) v for -1, or (T1 - T2) v for +1. */
PQLIZARD_INLINE void toeplitz_8(lanes sum[8], toeplitz t, int side, const lanes *v)
{
    PQLIZARD_UNROLL
    for (int d = -7; d < 8; d++) {
        /* Where a diagonal is a negative, subtract its opposite instead. */
        int negative = side ? d + 8 * side < 0 : d < 0;
        lanes diagonal = toeplitz_diagonal(t, d);
        if (side)
            diagonal = toeplitz_diagonal(t, d + 8 * side) - diagonal;
        if (negative)
            diagonal = -diagonal;
        lanes_settle(&diagonal);
        PQLIZARD_UNROLL
        for (int row = 0; row < 8; row++) {
            if (row - d < 0 || row - d >= 8)
                continue;
            lanes term = lanes_multiply(diagonal, v[row - d]);
            sum[row] = negative ? sum[row] - term : sum[row] + term;
            lanes_settle(&sum[row]);
        }
    }
}

/* out = start - T v. */
PQLIZARD_NOINLINE static void toeplitz_16(lanes *out, const lanes *start, toeplitz t,
                                          const lanes *v)
{
    lanes both[8], sum[8] = {0};
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 8; i++)
        both[i] = v[i] + v[i + 8];
    toeplitz_8(sum, t, 0, both);
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 8; i++)
        out[8 + i] = sum[i];
    toeplitz_8(sum, t, -1, v + 8);
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 8; i++) {
        out[i] = start[i] - sum[i];
        sum[i] = out[8 + i];
    }
    toeplitz_8(sum, t, 1, v);
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 8; i++)
        out[8 + i] = start[8 + i] - sum[i];
}

/* out = a b. With a = a0 + a1 y^16, T1 is (a0, a1) as (lower, upper), and T2 = -T0 is (a1, -a0). */
static void toeplitz_multiply(lanes *out, const lanes *a, const lanes *b)
{
    static const lanes zero[16];
    lanes shared[16], x[16], total[16];
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 16; i++)
        x[i] = -b[i] - b[16 + i];
    toeplitz_16(shared, zero, (toeplitz){a, a + 16}, x);
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 16; i++) {
        total[i] = a[i] + a[16 + i];
        x[i] = a[16 + i] - a[i];
    }
    toeplitz_16(out, shared, (toeplitz){total, x}, b + 16);
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 16; i++)
        x[i] = -x[i];
    toeplitz_16(out + 16, shared, (toeplitz){x, total}, b);
}

#endif

/* Products in Z[y]/(y^32 + 1), one in each lane, by Karatsuba's method.
 *
 * With z = y^2, a = a0(z) + y a1(z), and b likewise. Three products of half the size, modulo
 * z^16 + 1, give the even and the odd coefficients of a b:
 *
 *     shared = a0 (b0 + b1),   even = shared - (a0 - z a1) b1,   odd = shared - (a0 - a1) b0.
 *
 * Three levels of this leave 27 products of size 4. Nothing is divided, so 16 bits are exact. */
#ifndef PQLIZARD_BACKEND_LANES_KARATSUBA_H
#define PQLIZARD_BACKEND_LANES_KARATSUBA_H

#include "backend/lanes/lanes.h"

enum { karatsuba_even, karatsuba_odd, karatsuba_shared };

/* A polynomial whose coefficients lie `stride` vectors apart. */
typedef struct {
    const lanes *at;
    size_t stride;
} strided;

PQLIZARD_INLINE lanes_held strided_get(strided p, size_t i)
{
    return p.at[i * p.stride];
}

/* Its even or its odd coefficients. */
PQLIZARD_INLINE strided strided_half(strided p, size_t parity)
{
    return (strided){p.at + parity * p.stride, 2 * p.stride};
}

/* Coefficient i of the first factor of one of the three products, which has this size. */
PQLIZARD_INLINE lanes_held karatsuba_left(strided a, unsigned which, size_t i, size_t size)
{
    lanes_held own = strided_get(a, 2 * i);
    if (which == karatsuba_shared)
        return own;
    if (which == karatsuba_odd)
        return own - strided_get(a, 2 * i + 1);
    return i ? own - strided_get(a, 2 * i - 1) : own + strided_get(a, 2 * size - 1);
}

/* The same of the second factor. */
PQLIZARD_INLINE lanes_held karatsuba_right(strided b, unsigned which, size_t i)
{
    if (which == karatsuba_shared)
        return strided_get(b, 2 * i) + strided_get(b, 2 * i + 1);
    return strided_get(b, 2 * i + 1 - which);
}

/* One of the three products inside a b of size 8: sets `sum` to the shared one, or subtracts
 * another from it. The first factor is worked out as it is needed, to spare registers. */
PQLIZARD_INLINE void karatsuba_4(lanes_held sum[4], strided a, strided b, unsigned which)
{
    int subtracts = which != karatsuba_shared;
    lanes_held right[4];
    PQLIZARD_UNROLL_FULLY
    for (size_t k = 0; k < 4; k++) {
        right[k] = karatsuba_right(b, which, k);
        lanes_settle(&right[k]);
    }
    PQLIZARD_UNROLL_FULLY
    for (size_t i = 0; i < 4; i++) {
        lanes_held left = karatsuba_left(a, which, i, 4);
        lanes_settle(&left);
        PQLIZARD_UNROLL_FULLY
        for (size_t k = 0; k < 4; k++) {
            lanes_held term = left * right[k], *to = &sum[(i + k) % 4];
            int wraps = i + k >= 4;
            *to = !subtracts && !i ? term : wraps != subtracts ? *to - term : *to + term;
            lanes_settle(to);
        }
    }
}

/* out = a b, of size 8. */
PQLIZARD_INLINE void karatsuba_8(lanes_held out[8], strided a, strided b)
{
    lanes_held shared[4];
    karatsuba_4(shared, a, b, karatsuba_shared);
    PQLIZARD_UNROLL_FULLY
    for (unsigned which = karatsuba_even; which <= karatsuba_odd; which++) {
        lanes_held sum[4] = {shared[0], shared[1], shared[2], shared[3]};
        karatsuba_4(sum, a, b, which);
        PQLIZARD_UNROLL_FULLY
        for (size_t i = 0; i < 4; i++)
            out[2 * i + which] = sum[i];
    }
}

/* out = start - a b, of size 16. All four take every second vector, and out may be start. */
PQLIZARD_NOINLINE static void karatsuba_16(lanes *out, const lanes *start, const lanes *a_at,
                                           const lanes *b_at)
{
    strided a = {a_at, 2}, b = {b_at, 2};
    lanes factor[8];
    lanes_held shared[8], product[8];
    PQLIZARD_UNROLL_FULLY
    for (size_t i = 0; i < 8; i++)
        factor[i] = (lanes)karatsuba_right(b, karatsuba_shared, i);
    karatsuba_8(shared, strided_half(a, 0), (strided){factor, 1});
    PQLIZARD_UNROLL_FULLY
    for (unsigned which = karatsuba_even; which <= karatsuba_odd; which++) {
        PQLIZARD_UNROLL_FULLY
        for (size_t i = 0; i < 8; i++)
            factor[i] = (lanes)karatsuba_left(a, which, i, 8);
        karatsuba_8(product, (strided){factor, 1}, strided_half(b, 1 - which));
        PQLIZARD_UNROLL_FULLY
        for (size_t i = 0; i < 8; i++) {
            size_t at = 2 * (2 * i + which);
            out[at] = (lanes)(start[at] - (shared[i] - product[i]));
        }
    }
}

/* out = a b, of size 32. `spare` has 32 vectors. */
PQLIZARD_INLINE void karatsuba_multiply(lanes *out, const lanes *a, const lanes *b, lanes *spare)
{
    static const lanes zero[32];
    lanes *even = out, *odd = out + 1;
    PQLIZARD_UNROLL_FULLY
    for (size_t i = 0; i < 16; i++) {
        even[2 * i] = (lanes)-karatsuba_right((strided){b, 1}, karatsuba_shared, i);
        spare[2 * i] = (lanes)karatsuba_left((strided){a, 1}, karatsuba_even, i, 16);
        spare[2 * i + 1] = (lanes)karatsuba_left((strided){a, 1}, karatsuba_odd, i, 16);
    }
    karatsuba_16(odd, zero, a, even); /* the shared product */
    karatsuba_16(even, odd, spare, b + 1);
    karatsuba_16(odd, odd, spare + 1, b);
}

#endif

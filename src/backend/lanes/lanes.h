/* A vector of 16-bit lanes, modulo 2^16. The files beside this one are written once in its terms
 * and compiled at three widths: 16 lanes for AVX2, 8 for the NEON or SSE2 that every AArch64 or
 * x86-64 processor has, and 1 everywhere else. No operation here branches or addresses by a lane's
 * value.
 *
 * The AVX2 back end defines PQLIZARD_LANES before it includes this. */
#ifndef PQLIZARD_BACKEND_LANES_LANES_H
#define PQLIZARD_BACKEND_LANES_LANES_H

#include "backend/backend.h"
#include "base/mask.h"

#ifndef PQLIZARD_LANES
#if (defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 8)) &&                                \
    (defined(__SSE2__) || defined(__ARM_NEON)) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define PQLIZARD_LANES 8
#else
#define PQLIZARD_LANES 1
#endif
#endif

#if PQLIZARD_LANES == 1
#include "backend/lanes/scalar.h"
#else
#include "backend/lanes/vector.h"
#endif

/* Any alignment will do. */
PQLIZARD_INLINE lanes lanes_load(const uint16_t *in)
{
#if PQLIZARD_LANES == 1
    return *in;
#else
    return *(const lanes_in_memory *)in;
#endif
}

PQLIZARD_INLINE void lanes_store(uint16_t *out, lanes x)
{
#if PQLIZARD_LANES == 1
    *out = x;
#else
    *(lanes_in_memory *)out = x;
#endif
}

/* first, first + 1, ... */
PQLIZARD_INLINE lanes lanes_from(unsigned first)
{
    static const uint16_t steps[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return lanes_load(steps) + lanes_all(first);
}

/* 2 to the power of each lane's low four bits, with no shift by a secret amount. */
PQLIZARD_INLINE lanes lanes_power(lanes x)
{
    lanes power = (x & 1) + 1;
    power = lanes_multiply(power, lanes_multiply(x >> 1 & 1, lanes_all(3)) + 1);
    power = lanes_multiply(power, lanes_multiply(x >> 2 & 1, lanes_all(15)) + 1);
    return lanes_multiply(power, lanes_multiply(x >> 3 & 1, lanes_all(255)) + 1);
}

#endif

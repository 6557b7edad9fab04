/* The product that every multiplier is timed on: n = 1024, 128 terms, modulo 2^10.
 * bench/mcu/multipliers.py states the same operands. */
#ifndef BENCH_PROBLEM_H
#define BENCH_PROBLEM_H

#include <stdint.h>

#include "rig.h"

#define N         1024u
#define WEIGHT    128u
#define NEG_START 61u /* Terms from here on are negative. */

static inline uint16_t problem_coefficient(unsigned i)
{
    return (uint16_t)((i * i * 37u + i * 11u + 5u) % 1024u);
}

/* Distinct, because a quadratic with an odd linear and an even square term permutes Z_1024. */
static inline uint16_t problem_position(unsigned k)
{
    return (uint16_t)((k * k * 82u + k * 405u + 3u) % N);
}

#endif

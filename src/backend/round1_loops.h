/* Kernels that a compiler vectorises well by itself. Each table compiles them for its processor.
 * A mask is a hidden zero less a bit, so that no compiler can turn it back into a branch. */
#ifndef PQLIZARD_BACKEND_ROUND1_LOOPS_H
#define PQLIZARD_BACKEND_ROUND1_LOOPS_H

#include "backend/round1.h"
#include "base/mask.h"

/* A group is blank if it equals itself moved on by one value. */
PQLIZARD_INLINE unsigned round1_find_blank(const uint16_t *values, size_t count)
{
    unsigned found = 0;
    for (const uint16_t *end = values + count; values < end; values += 16) {
        const size_t each = sizeof(size_t) / sizeof *values;
        size_t differs = 0;
        for (size_t i = 0; i < 15; i += each) {
            size_t at = pqlizard_min(i, 15 - each), x, y;
            pqlizard_copy(&x, values + at, sizeof x);
            pqlizard_copy(&y, values + at + 1, sizeof y);
            differs |= x ^ y;
        }
        found |= differs ? 0 : PQLIZARD_FOUND_BLANK; /* the values are public */
    }
    return found;
}

PQLIZARD_INLINE void round1_sort_step(uint16_t *restrict out, const uint16_t *restrict in,
                                      unsigned half, uint16_t active, uint16_t descending_bit)
{
    uint16_t zero = (uint16_t)pqlizard_hide(0), index = 0;
    const uint16_t *upper = in + half;
    for (size_t i = 0; i < (half & ~31u); i++, index++) {
        uint16_t order = (uint16_t)((upper[i] - in[i]) ^ (0u - (index & descending_bit)));
        uint16_t swap = (uint16_t)(zero - (order >> 15)) & active & (in[i] ^ upper[i]);
        out[2 * i] = in[i] ^ swap;
        out[2 * i + 1] = upper[i] ^ swap;
    }
}

#endif

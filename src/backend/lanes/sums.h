/* The centred decoder's sums. */
#ifndef PQLIZARD_BACKEND_LANES_SUMS_H
#define PQLIZARD_BACKEND_LANES_SUMS_H

#include "backend/lanes/points.h"

/* Turns the first `count` coefficients of a ternary polynomial into their running sums, less half
 * the total of them all. Point 0 of its transform is the sum of its blocks, which gives that total.
 * The weight is even, so the total is, and its half is exact modulo 2^15. */
static void lanes_running_sums(uint16_t *out, const uint16_t *transform, unsigned count)
{
    unsigned total = 0;
    for (size_t j = 0; j < block_length; j++)
        total += transform[j * PQLIZARD_LANES];

    lanes sum = lanes_all((uint16_t)(0u - total) >> 1), before[4] = {0};
    for (unsigned k = 0; k < count; k += PQLIZARD_LANES) {
        /* Each step doubles the window that a lane has summed, until it spans a vector. */
        lanes window = lanes_load(out + k);
        PQLIZARD_LANES_UNROLL
        for (unsigned step = 0; step < 4; step++) {
            if (1u << step >= PQLIZARD_LANES)
                break;
            lanes earlier = lanes_slide(before[step], window, 1u << step);
            before[step] = window;
            window += earlier;
        }
        sum += window;
        lanes_store(out + k, sum);
    }
}

#endif

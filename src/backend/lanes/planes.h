/* A ternary polynomial as two bit planes, built from its terms with no secret address.
 * Position 64 row + column is bit `row` of word `column`. */
#ifndef PQLIZARD_BACKEND_LANES_PLANES_H
#define PQLIZARD_BACKEND_LANES_PLANES_H

#include "backend/lanes/lanes.h"

enum { plane_words = 64, plane_vectors = plane_words / PQLIZARD_LANES };

typedef struct {
    lanes present[plane_vectors], negative[plane_vectors];
    uint16_t total; /* the sum of the coefficients */
} ternary_planes;

/* Every term visits every word. A position of n or more sets nothing. */
static void planes_from_terms(ternary_planes *out, const uint16_t *terms, unsigned n,
                              unsigned weight)
{
    enum { batch = 128, held = 4 }; /* terms worked out at once, and vectors kept in registers */
    lanes totals = lanes_all(0);
    pqlizard_fill(out, 0, sizeof *out);
    for (unsigned first = 0; first < weight; first += batch) {
        uint16_t column[batch], bit[batch], sign[batch];
        unsigned count = (unsigned)pqlizard_min(batch, weight - first);
        for (unsigned k = 0; k < count; k += PQLIZARD_LANES) {
            lanes term = lanes_load(terms + first + k), position = term & 0x7FFF;
            lanes real =
                lanes_less(position, lanes_all(n)) & lanes_less(lanes_from(k), lanes_all(count));
            lanes power = lanes_power(position >> 6) & real, minus = -(term >> 15);
            lanes_store(column + k, position & (plane_words - 1));
            lanes_store(bit + k, power);
            lanes_store(sign + k, power & minus);
            totals += (minus | 1) & real;
        }
        for (unsigned word = 0; word < plane_vectors; word += held) {
            lanes present[held] = {0}, negative[held] = {0};
            for (unsigned k = 0; k < count; k++) {
                lanes at = lanes_all(column[k]) ^ lanes_all(word * PQLIZARD_LANES);
                PQLIZARD_UNROLL_FULLY
                for (unsigned i = 0; i < held; i++) {
                    lanes here = lanes_equal(at, lanes_from(i * PQLIZARD_LANES));
                    present[i] |= here & lanes_all(bit[k]);
                    negative[i] |= here & lanes_all(sign[k]);
                }
            }
            PQLIZARD_UNROLL_FULLY
            for (unsigned i = 0; i < held; i++) {
                out->present[word + i] |= present[i];
                out->negative[word + i] |= negative[i];
            }
        }
    }
    uint16_t each[PQLIZARD_LANES];
    lanes_store(each, totals);
    for (unsigned i = 0; i < PQLIZARD_LANES; i++)
        out->total += each[i];
}

/* Writes out the first `count` coefficients, a multiple of 64. */
static void planes_expand(uint16_t *out, const ternary_planes *planes, unsigned count)
{
    ternary_planes left = *planes;
    for (const uint16_t *end = out + count; out < end; out += plane_words) {
        PQLIZARD_LANES_UNROLL
        for (size_t i = 0; i < plane_vectors; i++) {
            lanes_store(out + i * PQLIZARD_LANES, (left.present[i] & 1) | -(left.negative[i] & 1));
            left.present[i] >>= 1;
            left.negative[i] >>= 1;
        }
    }
}

/* The first `count` running sums of the coefficients, less half their total. The weight is even, so
 * the total is, and its half is exact modulo 2^15. */
static void planes_sums(uint16_t *out, const ternary_planes *planes, unsigned count)
{
    lanes sum = lanes_all((uint16_t)(0u - planes->total) >> 1), before[4] = {0};
    planes_expand(out, planes, count);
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

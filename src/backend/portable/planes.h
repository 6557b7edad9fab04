/* A ternary polynomial as two bit planes, built from its terms with no secret address.
 * Position 64 row + column is bit `row` of word `column`. */
#ifndef PQLIZARD_BACKEND_PORTABLE_PLANES_H
#define PQLIZARD_BACKEND_PORTABLE_PLANES_H

#include "backend/lanes/lanes.h"

enum { plane_words = 64, plane_vectors = plane_words / PQLIZARD_LANES };

typedef struct {
    lanes present[plane_vectors], negative[plane_vectors];
} ternary_planes;

/* Every term visits every word. A position of n or more sets nothing. */
static void planes_from_terms(ternary_planes *out, const uint16_t *terms, unsigned n,
                              unsigned weight)
{
    enum { batch = 128, held = 4 }; /* terms worked out at once, and vectors kept in registers */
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

#endif

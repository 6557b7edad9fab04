/* Floyd's sampler, dense ternary polynomials and noise, with no secret address. */
#ifndef PQLIZARD_BACKEND_LANES_SAMPLING_H
#define PQLIZARD_BACKEND_LANES_SAMPLING_H

#include "backend/lanes/lanes.h"

/* Within one vector of draws, a lane is also taken if it drew the top of an earlier lane that was
 * taken, and so moved there. `link` is that lane's number, if it is below PQLIZARD_LANES. */
PQLIZARD_INLINE lanes floyd_follow(lanes taken, lanes link)
{
#if PQLIZARD_LANES == 16
    return lanes_follow(taken, link);
#else
    for (unsigned i = 0; i + 1 < PQLIZARD_LANES; i++) {
        uint16_t each[PQLIZARD_LANES];
        lanes_store(each, taken);
        taken |= lanes_equal(link, lanes_all(i)) & lanes_all(each[i]);
    }
    return taken;
#endif
}

/* Draw k is t in [0, top], with top = n - weight + k. Its position is t if that is free, else top.
 * A vector of draws is compared with the positions of all earlier vectors, and with its own earlier
 * draws: each of those either took its t or found it taken. */
static void lanes_floyd(pqlizard_call *call, void *terms, unsigned n, unsigned weight)
{
    const uint8_t *draws = terms, *signs = draws + 2u * weight;
    uint16_t *positions = pqlizard_take(call, (weight + 2u * PQLIZARD_LANES) * sizeof *positions);
    if (!positions)
        return;
    lanes_store(positions, lanes_all(n)); /* before the start, and equal to no draw */
    positions += PQLIZARD_LANES;

    /* All draws first, so that their stores are done before they are read at odd offsets. */
    for (unsigned k = 0; k < weight; k += PQLIZARD_LANES)
        lanes_store(positions + k, lanes_multiply_high(lanes_load_bytes(draws + 2u * k),
                                                       lanes_from(n - weight + k + 1)));
    for (unsigned k = 0; k < weight; k += PQLIZARD_LANES) {
        lanes t = lanes_load(positions + k), taken = lanes_all(0);
        for (const uint16_t *from = positions; from <= positions + k; from += PQLIZARD_LANES) {
            PQLIZARD_LANES_UNROLL
            for (unsigned back = 1; back <= PQLIZARD_LANES; back++)
                taken |= lanes_equal(t, lanes_load(from - back));
        }
        taken = floyd_follow(taken, (t - lanes_all(n - weight + k)) & 0x7FFF);
        lanes_store(positions + k, t ^ ((t ^ lanes_from(n - weight + k)) & taken));
    }

    lanes raise = lanes_power(~lanes_from(0)); /* brings lane i's bit to bit 15 */
    for (unsigned k = 0; k < weight; k += PQLIZARD_LANES) {
        unsigned bits =
            PQLIZARD_LANES > 8 ? pqlizard_load16(signs + k / 8) : (unsigned)signs[k / 8] >> k % 8;
        lanes negative = lanes_multiply(lanes_all(bits), raise) & PQLIZARD_TERM_NEGATIVE;
        lanes_store(positions + k, lanes_load(positions + k) | negative);
    }
    pqlizard_copy(terms, positions, weight * sizeof *positions);
}

/* Writes out the n coefficients of a list of terms. `dense` must not overlap them.
 * Position 64 row + column is bit `row` of word `column` in two bit planes. Every term visits every
 * word. A position past n sets nothing. */
static void lanes_densify(uint16_t *dense, const uint16_t *terms, unsigned n, unsigned weight)
{
    enum { columns = 64, vectors = columns / PQLIZARD_LANES, batch = 32 };
    lanes present[vectors] = {0}, negative[vectors] = {0};
    for (unsigned first = 0; first < weight; first += batch) {
        uint16_t column[batch], bit[batch], sign[batch];
        for (unsigned k = 0; k < batch; k += PQLIZARD_LANES) {
            lanes term = lanes_load(terms + first + k), position = term & 0x7FFF;
            lanes power = lanes_power(position >> 6) & lanes_less(position, lanes_all(n));
            lanes_store(column + k, position & (columns - 1));
            lanes_store(bit + k, power);
            lanes_store(sign + k, power & -(term >> 15));
        }
        for (unsigned k = 0; k < pqlizard_min(batch, weight - first); k++) {
            PQLIZARD_LANES_UNROLL
            for (unsigned i = 0; i < vectors; i++) {
                lanes here = lanes_equal(lanes_all(column[k]), lanes_from(i * PQLIZARD_LANES));
                present[i] |= here & lanes_all(bit[k]);
                negative[i] |= here & lanes_all(sign[k]);
            }
        }
    }
    for (const uint16_t *end = dense + n; dense < end; dense += columns) {
        PQLIZARD_LANES_UNROLL
        for (size_t i = 0; i < vectors; i++) {
            lanes_store(dense + i * PQLIZARD_LANES, (present[i] & 1) | -(negative[i] & 1));
            present[i] >>= 1;
            negative[i] >>= 1;
        }
    }
}

PQLIZARD_INLINE void
lanes_add_noise(uint16_t *sum, const uint8_t *draws, unsigned count, const pqlizard_noise *noise,
                void (*unpack)(uint16_t *, const uint8_t *, unsigned, unsigned))
{
    lanes x[32], low_bits = lanes_all((1u << (noise->bits - 1u)) - 1u);
    for (unsigned step; count; count -= step, draws += (size_t)(step / 8) * noise->bits) {
        step = (unsigned)pqlizard_min(count, 32u * PQLIZARD_LANES);
        unpack((uint16_t *)x, draws, step, noise->bits);
        for (unsigned i = 0; i < step / PQLIZARD_LANES; i++, sum += PQLIZARD_LANES) {
            lanes negative = lanes_less(low_bits, x[i]), size = lanes_all(0);
            for (unsigned k = 0; k < noise->entries; k++)
                size -= lanes_less(lanes_all(noise->table[k]), x[i] & low_bits);
            lanes_store(sum, lanes_load(sum) + (size ^ negative) - negative);
        }
    }
}

#endif

/* Floyd's sampler and noise, with no secret address. */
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

enum { floyd_run = PQLIZARD_LANES == 16 ? 16 : 8 };

/* Whether each lane of x equals any of some values. */
PQLIZARD_INLINE lanes floyd_among(lanes x, const uint16_t *others, unsigned count)
{
    lanes found[2] = {0};
    PQLIZARD_UNROLL_FULLY
    for (unsigned i = 0; i < count; i++)
        found[i % 2] |= lanes_equal(x, lanes_all(others[i]));
    return found[0] | found[1];
}

/* Draw k is t in [0, top], with top = n - weight + k. Its position is t if that is free, else top.
 * A vector of draws is compared with the positions of all earlier vectors, and with its own earlier
 * draws: each of those either took its t or found it taken. */
static void lanes_floyd(pqlizard_call *call, void *terms, unsigned n, unsigned weight)
{
    const uint8_t *draws = terms, *signs = draws + 2u * weight;
    uint16_t *positions =
        pqlizard_take(call, (2u * weight + 3u * PQLIZARD_LANES) * sizeof *positions);
    if (!positions)
        return;
    uint16_t *drawn = positions + (weight / PQLIZARD_LANES + 2u) * PQLIZARD_LANES;
    lanes_store(drawn - PQLIZARD_LANES, lanes_all(n)); /* before the start, and equal to no draw */

    /* All draws first, so that their stores are done before they are read at odd offsets. */
    for (unsigned k = 0; k < weight; k += PQLIZARD_LANES)
        lanes_store(drawn + k, lanes_multiply_high(lanes_load_bytes(draws + 2u * k),
                                                   lanes_from(n - weight + k + 1)));
    for (unsigned k = 0; k < weight; k += PQLIZARD_LANES) {
        lanes t = lanes_load(drawn + k), taken = lanes_all(0);
        PQLIZARD_LANES_UNROLL
        for (unsigned back = 1; back < PQLIZARD_LANES; back++)
            taken |= lanes_equal(t, lanes_load(drawn + k - back));
        const uint16_t *from = positions;
        for (; positions + k - from >= floyd_run; from += floyd_run)
            taken |= floyd_among(t, from, floyd_run);
        if (PQLIZARD_LANES == 1)
            for (; from < positions + k; from++)
                taken |= floyd_among(t, from, 1);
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

typedef void lanes_unpacker(uint16_t *out, const uint8_t *packed, unsigned count, unsigned width);

PQLIZARD_INLINE void lanes_add_noise(uint16_t *sum, const uint8_t *draws, unsigned count,
                                     const pqlizard_noise *noise, lanes_unpacker *unpack)
{
    lanes x[32], low_bits = lanes_all((1u << (noise->bits - 1u)) - 1u);
    const uint16_t *table = noise->table, *end = table + noise->entries;
    for (unsigned step; count; count -= step, draws += (size_t)(step / 8) * noise->bits) {
        step = (unsigned)pqlizard_min(count, 32u * PQLIZARD_LANES);
        unpack((uint16_t *)x, draws, step, noise->bits);
        for (unsigned i = 0; i < step / PQLIZARD_LANES; i += 2) {
            /* A negative value is counted up from -1 and then inverted. */
            lanes negative[2] = {lanes_less(low_bits, x[i]), lanes_less(low_bits, x[i + 1])};
            lanes size[2] = {negative[0], negative[1]};
            for (const uint16_t *entry = table; entry < end; entry++) {
                size[0] -= lanes_less(lanes_all(*entry), x[i] & low_bits);
                size[1] -= lanes_less(lanes_all(*entry), x[i + 1] & low_bits);
            }
            PQLIZARD_LANES_UNROLL
            for (unsigned k = 0; k < 2; k++, sum += PQLIZARD_LANES)
                lanes_store(sum, lanes_load(sum) + (size[k] ^ negative[k]));
        }
    }
}

#endif

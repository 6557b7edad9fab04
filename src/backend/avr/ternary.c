/* Ternary operands: sampling their terms, grouping them for the multiplier, and summing them.
 * kernels.h describes the groups. Secrets steer addresses here, and no branch. */
#include "pqlizard/config.h"

#ifdef PQLIZARD_BACKEND_AVR
#include <avr/pgmspace.h>

#include "backend/avr/kernels.h"

/* A variable shift would be a loop. */
static const uint8_t avr_bits[8] PROGMEM = {1, 2, 4, 8, 16, 32, 64, 128};

/* Sets a bit of `taken` where the mask is set, and returns the mask of whether it was set. */
PQLIZARD_INLINE uint8_t avr_mark(uint8_t *taken, uint16_t position, uint8_t mask)
{
    uint8_t *byte = taken + (uint8_t)(position >> 1 >> 1 >> 1);
    uint8_t bit = pgm_read_byte(avr_bits + (position & 7u)), was = *byte & bit;
    *byte |= bit & mask;
    return pqlizard_avr_below(0, was);
}

void pqlizard_avr_floyd(pqlizard_call *call, void *terms, unsigned n, unsigned weight)
{
    uint16_t *term = terms;
    const uint8_t *signs = (const uint8_t *)(term + weight);
    uint8_t *taken = pqlizard_take(call, n / 8u), sign_bits = 0;
    if (!taken)
        return;
    pqlizard_fill(taken, 0, n / 8u);
    for (uint16_t top = n - weight, k = 0; top < n; top++, k++, term++) {
        uint16_t t = (uint16_t)((uint32_t)*term * (uint16_t)(top + 1u) >> 16);
        uint8_t clash = avr_mark(taken, t, 0xFF);
        avr_mark(taken, top, clash);
        sign_bits = k % 8u ? sign_bits >> 1 : *signs++;
        t ^= (t ^ top) & (clash | (uint16_t)clash << 8);
        *term = t | (uint16_t)(uint8_t)(sign_bits << 7) << 8;
    }
}

/* Of `left` terms, some kind has a quarter or more. So a group of this size can always be filled,
 * whatever the secret is, and the multiplier needs no padding. */
static uint8_t avr_group_size(uint8_t left)
{
    return (uint8_t)pqlizard_min((left + 3u) / PQLIZARD_AVR_KINDS, PQLIZARD_AVR_GROUP_TERMS);
}

size_t pqlizard_avr_ternary_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    size_t bytes = 1;
    (void)call;
    for (uint8_t left = (uint8_t)product->weight, size; left; left -= size) {
        size = avr_group_size(left);
        bytes += 2u + 2u * size;
    }
    return bytes;
}

PQLIZARD_INLINE uint8_t avr_kind(uint16_t term)
{
    return (uint8_t)((term & 1u) << 1 | (pqlizard_avr_below(0x7FFF, term) & 1u));
}

void pqlizard_avr_place(pqlizard_call *call, const pqlizard_product *product, void *u)
{
    /* A counting sort leaves the terms of each kind at sorted[next[kind]] and after. */
    uint8_t weight = (uint8_t)product->weight, unused[PQLIZARD_AVR_KINDS] = {0};
    uint8_t next[PQLIZARD_AVR_KINDS];
    const uint16_t *terms = u;
    uint16_t *sorted = pqlizard_take(call, weight * sizeof *sorted);
    if (!sorted)
        return;
    for (uint8_t k = 0; k < weight; k++)
        unused[avr_kind(terms[k])]++;
    for (uint8_t kind = 0, end = 0; kind < PQLIZARD_AVR_KINDS; kind++)
        next[kind] = end += unused[kind];
    for (uint8_t k = 0; k < weight; k++)
        sorted[--next[avr_kind(terms[k])]] =
            pqlizard_avr_table_bytes(product->n - (terms[k] & 0x7FFEu));

    uint8_t *out = u;
    for (uint8_t left = weight, size; left; left -= size) {
        uint8_t kind = 0;
        size = avr_group_size(left);
        for (uint8_t other = 1; other < PQLIZARD_AVR_KINDS; other++)
            kind ^= (kind ^ other) & ~pqlizard_avr_below(unused[other], size);

        /* The last 20 terms cannot overflow the spare bits, however they fall. */
        uint8_t carries = left > PQLIZARD_AVR_GROUP_TERMS ? 1u << PQLIZARD_AVR_CARRY_BIT : 0;
        *out++ = size;
        *out++ = (uint8_t)(kind * PQLIZARD_AVR_SLOT_BYTES) | carries;
        pqlizard_copy(out, sorted + next[kind], size * sizeof *sorted);
        out += size * sizeof *sorted;
        next[kind] += size;
        unused[kind] -= size;
    }
    *out = 0;
}

void pqlizard_avr_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                       unsigned offset, unsigned count)
{
    /* steps[3j + odd] gets the term at position offset + 2j + odd, and steps[2], which no term in
     * this chunk can reach, gets all the rest. Sums lie within +-weight/2, so bytes hold them. */
    uint8_t steps[PQLIZARD_CHUNK(0) / 2u * PQLIZARD_AVR_PAIR_BYTES] = {0}, before = 0;
    uint16_t first_pair = pqlizard_avr_table_bytes(product->n - offset), total = 0;
    const uint8_t *group = product->u;
    (void)call;
    for (uint8_t size; (size = *group++) != 0;) {
        uint8_t slot = *group++ & ~(1u << PQLIZARD_AVR_CARRY_BIT);
        uint8_t odd = pqlizard_avr_below(PQLIZARD_AVR_SLOT_BYTES, slot) & 1u;
        uint8_t negative = pqlizard_avr_below(0, slot & 8u); /* set in 24 and 72 alone */
        uint8_t sign = negative | 1u;
        total += size - (uint8_t)(2u * size & negative);
        for (; size; size--, group += 2) {
            uint16_t pair = *(const uint16_t *)group, at = first_pair - pair;
            uint8_t within = pqlizard_avr_below(at, sizeof steps);
            before += sign & pqlizard_avr_below(first_pair, pair);
            steps[(uint8_t)((((uint8_t)at + odd) ^ 2u) & within) ^ 2u] += sign;
        }
    }
    uint8_t sum = (uint8_t)(before - (total >> 1));
    for (uint8_t k = 0, at = 0; k < (uint8_t)count; at += 1u + (k++ & 1u)) {
        sum += steps[at];
        *out++ = sum | (uint16_t)pqlizard_avr_below(0x7F, sum) << 8;
    }
}

#endif

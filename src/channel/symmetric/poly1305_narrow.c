/* Poly1305 in ten 13-bit limbs, so that every product and sum fits in 32 bits. */
#include "channel/symmetric/poly1305.h"

#include "base/memory.h"
#include "channel/symmetric/kernels.h"

#if !defined(PQLIZARD_POLY1305_WIDE) && !defined(PQLIZARD_EXTERNAL_AEAD)

#define POLY1305_LIMB_MASK 0x1FFFu

/* Adds the 128 bits at `in` to the limbs, which it leaves uncarried. */
static void poly1305_add_bytes(uint16_t limbs[10], const uint8_t in[16])
{
    unsigned bit = 0; /* where the next byte goes in the current limb */

    for (unsigned i = 0; i < 16; i++) {
        *limbs = (uint16_t)(*limbs + ((unsigned)in[i] << bit & POLY1305_LIMB_MASK));
        bit += 8;
        if (bit >= 13) {
            bit -= 13;
            limbs++;
            *limbs = (uint16_t)(*limbs + (in[i] >> (8 - bit)));
        }
    }
}

/* Brings limbs below 2^15 down to 13 bits, but for h[0], which may hold up to 20 more. */
static void poly1305_carry(uint16_t h[10])
{
    uint16_t carry = 0;

    for (unsigned i = 0; i < 10; i++) {
        carry = (uint16_t)(carry + h[i]);
        h[i] = carry & POLY1305_LIMB_MASK;
        carry >>= 13;
    }
    h[0] = (uint16_t)(h[0] + 5 * carry);
}

#ifndef PQLIZARD_BACKEND_AVR
/* Adds f[0]·r[-1] + … + f[9]·r[-10] to the column. */
static uint32_t poly1305_column(uint32_t column, const uint16_t *f, const uint16_t *r)
{
    for (int j = 0; j < 10; j++)
        column += (uint32_t)f[j] * r[-1 - j];
    return column;
}
#else
#define poly1305_column pqlizard_avr_poly1305_column
#endif

void pqlizard_poly1305_start(pqlizard_poly1305 *state, const uint8_t r[16])
{
    pqlizard_fill(state, 0, sizeof *state);
    poly1305_add_bytes(state->r + 9, r);
    for (unsigned i = 0; i < 9; i++)
        state->r[i] = (uint16_t)(5u * state->r[10 + i]);
}

void pqlizard_poly1305_blocks(pqlizard_poly1305 *state, const uint8_t *data, size_t count)
{
    uint16_t factor[10];

    for (; count > 0; count--, data += 16) {
        poly1305_add_bytes(state->h, data);
        state->h[9] += 1u << 11; /* 2^128 */
        poly1305_carry(state->h);
        pqlizard_copy(factor, state->h, sizeof factor);

        /* A column is at most (1 + 9·5)·2^26 and a carry, which is below 2^32. */
        uint32_t column = 0;
        for (unsigned i = 0; i < 10; i++) {
            column = poly1305_column(column, factor, state->r + 10 + i);
            state->h[i] = column & POLY1305_LIMB_MASK;
            column >>= 13;
        }
        column += column << 2;
        state->h[0] = (uint16_t)(state->h[0] + (column & POLY1305_LIMB_MASK));
        state->h[1] = (uint16_t)(state->h[1] + (column >> 13));
    }
    pqlizard_wipe(factor, sizeof factor);
}

void pqlizard_poly1305_finish(uint8_t sum[16], pqlizard_poly1305 *state)
{
    const uint16_t *h = state->h;

    /* h < 2p, and h >= p exactly when h + 5 reaches 2^130. Then h − p = h + 5 mod 2^128. */
    poly1305_carry(state->h);
    unsigned excess = 5;
    for (unsigned i = 0; i < 10; i++)
        excess = (excess + h[i]) >> 13;

    uint32_t bits = 5 * excess;
    unsigned held = 0;
    for (unsigned i = 0; i < 16; i++) {
        if (held < 8) {
            bits += (uint32_t)*h++ << held;
            held += 13;
        }
        sum[i] = (uint8_t)bits;
        bits >>= 8;
        held -= 8;
    }
}

#endif

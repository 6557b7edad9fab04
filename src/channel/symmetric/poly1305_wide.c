/* Poly1305 in 64-bit limbs. Between blocks h is only partly reduced: h[2] <= 4. */
#include "channel/symmetric/poly1305.h"

#include "base/memory.h"

#if defined(PQLIZARD_POLY1305_WIDE) && !defined(PQLIZARD_EXTERNAL_AEAD)

__extension__ typedef unsigned __int128 poly1305_double;

void pqlizard_poly1305_start(pqlizard_poly1305 *state, const uint8_t r[16])
{
    state->r[0] = pqlizard_load64(r);
    state->r[1] = pqlizard_load64(r + 8);
    state->h[0] = state->h[1] = state->h[2] = 0;
}

void pqlizard_poly1305_blocks(pqlizard_poly1305 *state, const uint8_t *data, size_t count)
{
    /* Clamping leaves both limbs below 2^60 and r1 a multiple of 4, so r1·2^128 = 5·r1/4. */
    const uint64_t r0 = state->r[0], r1 = state->r[1], wrapped = r1 + (r1 >> 2);
    uint64_t h0 = state->h[0], h1 = state->h[1], h2 = state->h[2];

    for (; count > 0; count--, data += 16) {
        poly1305_double low = (poly1305_double)h0 + pqlizard_load64(data);
        poly1305_double high = (low >> 64) + h1 + pqlizard_load64(data + 8);
        h0 = (uint64_t)low;
        h1 = (uint64_t)high;
        h2 += (uint64_t)(high >> 64) + 1;

        low = (poly1305_double)h0 * r0 + (poly1305_double)h1 * wrapped;
        high = (poly1305_double)h0 * r1 + (poly1305_double)h1 * r0 + h2 * wrapped + (low >> 64);
        h2 = h2 * r0 + (uint64_t)(high >> 64);

        low = (poly1305_double)(uint64_t)low + (h2 >> 2) * 5;
        high = (low >> 64) + (uint64_t)high;
        h0 = (uint64_t)low;
        h1 = (uint64_t)high;
        h2 = (h2 & 3) + (uint64_t)(high >> 64);
    }
    state->h[0] = h0;
    state->h[1] = h1;
    state->h[2] = h2;
}

void pqlizard_poly1305_finish(uint8_t sum[16], pqlizard_poly1305 *state)
{
    /* h < 2p, and h >= p exactly when h + 5 reaches 2^130. Then h − p = h + 5 mod 2^128. */
    poly1305_double carry = ((poly1305_double)state->h[0] + 5) >> 64;
    carry = (carry + state->h[1]) >> 64;
    uint64_t excess = ((uint64_t)carry + state->h[2]) >> 2;

    poly1305_double h = ((poly1305_double)state->h[1] << 64 | state->h[0]) + 5 * excess;
    for (unsigned i = 0; i < 4; i++, h >>= 32)
        pqlizard_store32(sum + 4 * i, (uint32_t)h);
}

#endif

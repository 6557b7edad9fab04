#include "channel/symmetric/chacha20.h"

#include "base/memory.h"
#include "channel/symmetric/kernels.h"

#ifndef PQLIZARD_EXTERNAL_AEAD

#ifndef PQLIZARD_BACKEND_AVR
PQLIZARD_INLINE uint32_t chacha20_rotate(uint32_t x, unsigned bits)
{
    return x << bits | x >> (32 - bits);
}

static inline void chacha20_quarter(uint32_t x[16], unsigned a, unsigned b, unsigned c, unsigned d)
{
    uint32_t xa = x[a], xb = x[b], xc = x[c], xd = x[d];

    xd = chacha20_rotate(xd ^ (xa += xb), 16);
    xb = chacha20_rotate(xb ^ (xc += xd), 12);
    xd = chacha20_rotate(xd ^ (xa += xb), 8);
    xb = chacha20_rotate(xb ^ (xc += xd), 7);
    x[a] = xa;
    x[b] = xb;
    x[c] = xc;
    x[d] = xd;
}

static void chacha20_rounds(uint32_t x[16])
{
    for (unsigned round = 0; round < 20; round += 2) {
        chacha20_quarter(x, 0, 4, 8, 12);
        chacha20_quarter(x, 1, 5, 9, 13);
        chacha20_quarter(x, 2, 6, 10, 14);
        chacha20_quarter(x, 3, 7, 11, 15);
        chacha20_quarter(x, 0, 5, 10, 15);
        chacha20_quarter(x, 1, 6, 11, 12);
        chacha20_quarter(x, 2, 7, 8, 13);
        chacha20_quarter(x, 3, 4, 9, 14);
    }
}
#else
#define chacha20_rounds pqlizard_avr_chacha20_rounds
#endif

/* One block or less. `x` is scratch space. */
static void chacha20_block(uint8_t *out, uint32_t x[16], const uint32_t state[16],
                           const uint8_t *in, size_t length)
{
    size_t done = 0;

    pqlizard_copy(x, state, 64);
    chacha20_rounds(x);
    for (; done + 4 <= length; done += 4)
        pqlizard_store32(out + done, pqlizard_load32(in + done) ^ (*x++ + *state++));
    if (done < length) {
        for (uint32_t word = *x + *state; done < length; done++, word >>= 8)
            out[done] = in[done] ^ (uint8_t)word;
    }
}

PQLIZARD_NOINLINE void pqlizard_chacha20(uint8_t *out, const uint8_t key[32],
                                         const uint8_t nonce[12], uint32_t counter,
                                         const uint8_t *in, size_t length)
{
    uint32_t state[16];
    uint32_t x[16];
    size_t done = 0;

    state[0] = 0x61707865; /* "expand 32-byte k" */
    state[1] = 0x3320646e;
    state[2] = 0x79622d32;
    state[3] = 0x6b206574;
    for (unsigned i = 0; i < 8; i++)
        state[4 + i] = pqlizard_load32(key + 4 * i);
    state[12] = counter;
    for (unsigned i = 0; i < 3; i++)
        state[13 + i] = pqlizard_load32(nonce + 4 * i);

#ifdef PQLIZARD_BACKEND_AVX2
    done = pqlizard_x86_chacha20(out, state, in, length);
#endif
    while (done < length) {
        size_t step = length - done < 64 ? length - done : 64;
        chacha20_block(out + done, x, state, in + done, step);
        state[12]++;
        done += step;
    }
    pqlizard_wipe(state, sizeof state);
    pqlizard_wipe(x, sizeof x);
}

#endif

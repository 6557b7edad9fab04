/* SHA-256 (FIPS 180-4), for messages of less than 256 GiB. */
#include "pqlizard/symmetric.h"

#include "base/memory.h"
#include "channel/bytes.h"
#include "channel/symmetric/kernels.h"

#ifndef PQLIZARD_EXTERNAL_SHA256

/* The fractional parts of the cube roots of the first 64 primes. */
const uint32_t pqlizard_sha256_constants[64] PQLIZARD_SHA256_STORAGE = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

#ifndef PQLIZARD_BACKEND_AVR
PQLIZARD_INLINE uint32_t sha256_rotate(uint32_t x, unsigned bits)
{
    return x >> bits | x << (32 - bits);
}

/* Section 6.2.2, step 1: replaces sixteen words of the schedule with the next sixteen. */
static void sha256_schedule(uint32_t w[16])
{
    for (unsigned t = 0; t < 16; t++) {
        uint32_t x = w[(t + 1) & 15];
        uint32_t y = w[(t + 14) & 15];
        w[t] += (sha256_rotate(x, 7) ^ sha256_rotate(x, 18) ^ x >> 3) + w[(t + 9) & 15] +
                (sha256_rotate(y, 17) ^ sha256_rotate(y, 19) ^ y >> 10);
    }
}

/* Step 3, sixteen times, on the variables a to h at the start of `v`. They slide down it from its
 * end, so that a round writes two words where the standard writes eight. */
static void sha256_rounds(uint32_t v[24], const uint32_t *w, const uint32_t *k)
{
    uint32_t a = v[0], e = v[4];

    for (unsigned i = 0; i < 8; i++)
        v[16 + i] = v[i];
    for (uint32_t *s = v + 16; s > v; s--) {
        uint32_t t1 = s[7] + sha256_rotate(e ^ sha256_rotate(e ^ sha256_rotate(e, 14), 5), 6) +
                      (s[6] ^ (e & (s[5] ^ s[6]))) + *k++ + *w++;
        uint32_t t2 = sha256_rotate(a ^ sha256_rotate(a ^ sha256_rotate(a, 9), 11), 2) +
                      (s[1] ^ ((a ^ s[1]) & (s[1] ^ s[2])));
        s[3] = e = s[3] + t1;
        s[-1] = a = t1 + t2;
    }
}

static void sha256_block(uint32_t chain[8], const uint8_t block[64])
{
    uint32_t w[16];
    uint32_t v[24];

    for (unsigned i = 0; i < 16; i++)
        w[i] = pqlizard_load_be32(block + 4 * i);
    for (unsigned i = 0; i < 8; i++)
        v[i] = chain[i];
    for (unsigned pass = 0; pass < 4; pass++) {
        if (pass > 0)
            sha256_schedule(w);
        sha256_rounds(v, w, pqlizard_sha256_constants + 16 * pass);
    }
    for (unsigned i = 0; i < 8; i++)
        chain[i] += v[i];
    pqlizard_wipe(w, sizeof w);
    pqlizard_wipe(v, sizeof v);
}
#else
#define sha256_block pqlizard_avr_sha256_block
#endif

static void sha256_blocks(pqlizard_sha256 *state, const uint8_t *data, size_t count)
{
    state->blocks += (uint32_t)count;
#ifdef PQLIZARD_BACKEND_AVX2
    if (pqlizard_x86_sha256_blocks(state->chain, data, count))
        return;
#endif
    for (; count > 0; count--, data += 64)
        sha256_block(state->chain, data);
}

void pqlizard_sha256_start(pqlizard_sha256 *state)
{
    /* The square roots of the first 8 primes, as code: an AVR would keep a table in RAM. */
    state->chain[0] = 0x6a09e667;
    state->chain[1] = 0xbb67ae85;
    state->chain[2] = 0x3c6ef372;
    state->chain[3] = 0xa54ff53a;
    state->chain[4] = 0x510e527f;
    state->chain[5] = 0x9b05688c;
    state->chain[6] = 0x1f83d9ab;
    state->chain[7] = 0x5be0cd19;
    state->blocks = 0;
    state->pending_length = 0;
}

void pqlizard_sha256_update(pqlizard_sha256 *state, const uint8_t *data, size_t length)
{
    while (length > 0) {
        size_t step = 64u - state->pending_length;
        if (step == 64 && length >= 64) {
            step = length & ~(size_t)63;
            sha256_blocks(state, data, step / 64);
        } else {
            step = step < length ? step : length;
            pqlizard_copy(state->pending + state->pending_length, data, step);
            state->pending_length = (uint8_t)((state->pending_length + step) & 63);
            if (state->pending_length == 0)
                sha256_blocks(state, state->pending, 1);
        }
        data += step;
        length -= step;
    }
}

void pqlizard_sha256_finish(uint8_t digest[PQLIZARD_SHA256_BYTES], pqlizard_sha256 *state)
{
    uint32_t blocks = state->blocks;
    unsigned used = state->pending_length;

    state->pending[used] = 0x80;
    pqlizard_fill(state->pending + used + 1, 0, 63 - used);
    if (used >= 56) {
        sha256_blocks(state, state->pending, 1);
        pqlizard_fill(state->pending, 0, 56);
    }
    pqlizard_store_be32(state->pending + 56, blocks >> 23);
    pqlizard_store_be32(state->pending + 60, blocks << 9 | used << 3);
    sha256_blocks(state, state->pending, 1);
    for (unsigned i = 0; i < 8; i++)
        pqlizard_store_be32(digest + 4 * i, state->chain[i]);
    pqlizard_wipe(state, sizeof *state);
}

#endif

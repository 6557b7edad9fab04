/* SHA-512 (FIPS 180-4), for the round-1 formats. Messages are shorter than 2^29 bytes. */
#ifndef PQLIZARD_BASE_SHA512_H
#define PQLIZARD_BASE_SHA512_H

#include "base/memory.h"

#define PQLIZARD_SHA512_BLOCK_BYTES 128
#define PQLIZARD_SHA512_ROUNDS      80

typedef void pqlizard_sha512_compress_fn(uint64_t state[8], const uint8_t *blocks, size_t count);

typedef struct {
    uint64_t state[8];
    uint8_t pending[PQLIZARD_SHA512_BLOCK_BYTES];
#ifdef PQLIZARD_BACKEND_AVR
    uint64_t variables[16]; /* its assembly works in these three members, and spares the stack */
#endif
    pqlizard_sha512_compress_fn *compress;
    uint32_t length;
} pqlizard_sha512;

void pqlizard_sha512_start(pqlizard_sha512 *hash, pqlizard_sha512_compress_fn *compress);
void pqlizard_sha512_absorb(pqlizard_sha512 *hash, const uint8_t *data, size_t length);

/* Writes the first `length` bytes of the digest; the owner wipes `hash`. Each 64-bit word comes out
 * lowest byte first, the reverse of the standard's order: that is what the round-1 code does. */
void pqlizard_sha512_finish_reversed(uint8_t *digest, size_t length, pqlizard_sha512 *hash);

pqlizard_sha512_compress_fn pqlizard_sha512_compress, pqlizard_sha512_compress_avx2;

/* An AVR would copy ordinary constants into its RAM. */
#ifdef __AVR__
#define PQLIZARD_SHA512_FLASH __attribute__((progmem))
#else
#define PQLIZARD_SHA512_FLASH
#endif

/* The constants of the rounds, then the initial state. */
extern const uint64_t pqlizard_sha512_constants[PQLIZARD_SHA512_ROUNDS + 8] PQLIZARD_SHA512_FLASH;

PQLIZARD_INLINE uint64_t pqlizard_sha512_rotate(uint64_t x, unsigned right)
{
    return x >> right | x << (64 - right);
}

/* One round, in place: the new e replaces d and the new a replaces h. Round t finds a at index
 * -t mod 8, so nothing moves. `input` is the round's constant plus its message word. */
PQLIZARD_INLINE void pqlizard_sha512_round(uint64_t v[8], unsigned t, uint64_t input)
{
    uint64_t a = v[(0 - t) & 7], b = v[(1 - t) & 7], c = v[(2 - t) & 7];
    uint64_t e = v[(4 - t) & 7], f = v[(5 - t) & 7], g = v[(6 - t) & 7];
    uint64_t sum = v[(7 - t) & 7] + input + (((f ^ g) & e) ^ g);

    sum += pqlizard_sha512_rotate(e, 14) ^ pqlizard_sha512_rotate(e, 18) ^
           pqlizard_sha512_rotate(e, 41);
    v[(3 - t) & 7] += sum;
    sum += ((a ^ b) & (b ^ c)) ^ b;
    v[(7 - t) & 7] = sum + (pqlizard_sha512_rotate(a, 28) ^ pqlizard_sha512_rotate(a, 34) ^
                            pqlizard_sha512_rotate(a, 39));
}

#endif

/* Poly1305 over whole 16-byte blocks, which is all that RFC 8439's AEAD gives it. */
#ifndef PQLIZARD_CHANNEL_POLY1305_H
#define PQLIZARD_CHANNEL_POLY1305_H

#include <stddef.h>
#include <stdint.h>

/* Only 64-bit processors get long multiplies: a Cortex-M3's finish early on small operands. */
#if defined(__SIZEOF_INT128__) && SIZE_MAX > 0xFFFFFFFF && !defined(PQLIZARD_POLY1305_NARROW)
#define PQLIZARD_POLY1305_WIDE
typedef struct {
    uint64_t r[2];
    uint64_t h[3];
} pqlizard_poly1305;
#else
typedef struct {
    uint16_t r[19]; /* 5·r_1 … 5·r_9, then r_0 … r_9: r_k is at 9 + k, and 2^130 wraps to 5 */
    uint16_t h[10];
} pqlizard_poly1305;
#endif

/* `r` is clamped already. */
void pqlizard_poly1305_start(pqlizard_poly1305 *state, const uint8_t r[16]);
void pqlizard_poly1305_blocks(pqlizard_poly1305 *state, const uint8_t *data, size_t count);

/* The low 128 bits of the fully reduced accumulator. The caller adds s and wipes the state. */
void pqlizard_poly1305_finish(uint8_t sum[16], pqlizard_poly1305 *state);

#endif

/* A block is an element of S = Z[y]/(y^32 + 1), its coefficients side by side in the lanes. In S, y
 * is a 64th root of unity, and multiplying by one of its powers only moves and negates. */
#ifndef PQLIZARD_BACKEND_LANES_BLOCK_H
#define PQLIZARD_BACKEND_LANES_BLOCK_H

#include "backend/lanes/lanes.h"

enum { block_length = 32, block_vectors = block_length / PQLIZARD_LANES };

typedef struct {
    lanes part[block_vectors];
} block;

/* Vector code is inlined so that blocks stay in registers. Scalar code is kept small. */
#if PQLIZARD_LANES == 1
#define PQLIZARD_BLOCK_FUNCTION static
#else
#define PQLIZARD_BLOCK_FUNCTION PQLIZARD_INLINE
#endif

PQLIZARD_BLOCK_FUNCTION void block_load(block *x, const uint16_t *in)
{
    PQLIZARD_LANES_UNROLL
    for (size_t i = 0; i < block_vectors; i++)
        x->part[i] = lanes_load(in + i * PQLIZARD_LANES);
}

PQLIZARD_BLOCK_FUNCTION void block_store(uint16_t *out, const block *x, int negated)
{
    PQLIZARD_LANES_UNROLL
    for (size_t i = 0; i < block_vectors; i++)
        lanes_store(out + i * PQLIZARD_LANES, negated ? -x->part[i] : x->part[i]);
}

/* Multiplies by y^power, where power is 1 or a multiple of 8. */
PQLIZARD_BLOCK_FUNCTION void block_turn(block *x, unsigned power)
{
    lanes wide[2 * block_vectors]; /* -x, then x */
    PQLIZARD_LANES_UNROLL
    for (unsigned i = 0; i < block_vectors; i++) {
        wide[i] = -x->part[i];
        wide[block_vectors + i] = x->part[i];
    }
    const lanes *from = wide + block_vectors - power / PQLIZARD_LANES;
    PQLIZARD_LANES_UNROLL
    for (int i = 0; i < block_vectors; i++)
        x->part[i] = lanes_slide(from[i - 1], from[i], power % PQLIZARD_LANES);
}

/* (a, b) becomes (a + b, (a - b) y^power). */
PQLIZARD_BLOCK_FUNCTION void block_butterfly(block *a, block *b, unsigned power)
{
    PQLIZARD_LANES_UNROLL
    for (unsigned i = 0; i < block_vectors; i++) {
        lanes sum = a->part[i] + b->part[i];
        b->part[i] = a->part[i] - b->part[i];
        a->part[i] = sum;
    }
    if (power)
        block_turn(b, power);
}

/* The 8-point Fourier transform with root y^8. Output k is left in x[block_reversed(k)]. Taking
 * outputs at -k instead gives eight times the inverse. */
PQLIZARD_BLOCK_FUNCTION void block_fourier(block x[8])
{
    PQLIZARD_LANES_UNROLL
    for (unsigned i = 0; i < 4; i++)
        block_butterfly(&x[i], &x[i + 4], 8 * i);
    PQLIZARD_LANES_UNROLL
    for (unsigned i = 0; i < 8; i += 4) {
        block_butterfly(&x[i], &x[i + 2], 0);
        block_butterfly(&x[i + 1], &x[i + 3], 16);
        block_butterfly(&x[i], &x[i + 1], 0);
        block_butterfly(&x[i + 2], &x[i + 3], 0);
    }
}

/* The low three bits of k, reversed. */
PQLIZARD_INLINE unsigned block_reversed(unsigned k)
{
    return (k & 1) << 2 | (k & 2) | (k & 4) >> 2;
}

#endif

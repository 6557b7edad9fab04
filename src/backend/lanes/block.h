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

/* Half of the 8-point Fourier transform with root y^8: outputs parity, parity + 2, parity + 4 and
 * parity + 6. Eight blocks would not fit in the registers. Bit i of `given` is clear if input i is
 * zero. Taking output -k
 * in place of k gives eight times the inverse transform. */
PQLIZARD_BLOCK_FUNCTION void block_fourier(block x[4], const uint16_t *const in[8], unsigned given,
                                           unsigned parity)
{
    PQLIZARD_LANES_UNROLL
    for (unsigned i = 0; i < 4; i++) {
        PQLIZARD_LANES_UNROLL
        for (size_t k = 0; k < block_vectors; k++) {
            lanes a = given >> i & 1 ? lanes_load(in[i] + k * PQLIZARD_LANES) : lanes_all(0);
            lanes b = given >> i & 16 ? lanes_load(in[i + 4] + k * PQLIZARD_LANES) : lanes_all(0);
            x[i].part[k] = parity ? a - b : a + b;
        }
        if (parity && i)
            block_turn(&x[i], 8 * i);
    }
    block_butterfly(&x[0], &x[2], 0);
    block_butterfly(&x[1], &x[3], 16);
    block_butterfly(&x[0], &x[1], 0);
    block_butterfly(&x[2], &x[3], 0);
}

/* Where block_fourier() leaves output k. */
PQLIZARD_INLINE unsigned block_output(unsigned k)
{
    return (k & 2) | (k & 4) >> 2;
}

#endif

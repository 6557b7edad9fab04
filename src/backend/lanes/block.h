/* A block is an element of S = Z[y]/(y^32 + 1), its coefficients side by side in the lanes. In S, y
 * is a 64th root of unity, and multiplying by one of its powers only moves and negates. */
#ifndef PQLIZARD_BACKEND_LANES_BLOCK_H
#define PQLIZARD_BACKEND_LANES_BLOCK_H

#include "backend/lanes/points.h"

/* The transforms multiply only by powers of y^8, which keep coefficients that are 8 apart together.
 * With one lane, too narrow for a whole block, a `block` is one such slice of 4 coefficients. */
enum {
    block_step = PQLIZARD_LANES == 16 ? 16 : 8, /* from one part to the next */
    block_vectors = block_length / block_step,
    block_slices = block_step / PQLIZARD_LANES
};

typedef struct {
    lanes part[block_vectors];
} block;

PQLIZARD_INLINE void block_store(uint16_t *out, const block *x)
{
    PQLIZARD_UNROLL_FULLY
    for (size_t i = 0; i < block_vectors; i++)
        lanes_store(out + i * block_step, x->part[i]);
}

/* Multiplies by y^power, where power is a multiple of 8, or 1 if this is a whole block. */
PQLIZARD_INLINE void block_turn(block *x, unsigned power)
{
    lanes wide[2 * block_vectors]; /* -x, then x */
    PQLIZARD_UNROLL_FULLY
    for (unsigned i = 0; i < block_vectors; i++) {
        wide[i] = -x->part[i];
        wide[block_vectors + i] = x->part[i];
    }
    const lanes *from = wide + block_vectors - power / block_step;
    PQLIZARD_UNROLL_FULLY
    for (int i = 0; i < block_vectors; i++)
        x->part[i] = lanes_slide(from[i - 1], from[i], power % block_step);
}

/* (a, b) becomes (a + b, (a - b) y^power). */
PQLIZARD_INLINE void block_butterfly(block *a, block *b, unsigned power)
{
    PQLIZARD_UNROLL_FULLY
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
 * zero. Taking output -k in place of k gives eight times the inverse transform. */
PQLIZARD_INLINE void block_fourier(block x[4], const uint16_t *const in[8], unsigned given,
                                   unsigned parity)
{
    PQLIZARD_UNROLL_FULLY
    for (unsigned i = 0; i < 4; i++) {
        PQLIZARD_UNROLL_FULLY
        for (size_t k = 0; k < block_vectors; k++) {
            lanes a = given >> i & 1 ? lanes_load(in[i] + k * block_step) : lanes_all(0);
            lanes b = given >> i & 16 ? lanes_load(in[i + 4] + k * block_step) : lanes_all(0);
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

/* The round-1 rejection sampler, in constant time. It always examines a fixed number of candidates,
 * enough that running short has a probability below 2^-128: docs/round1.md has the calculation. */
#ifndef PQLIZARD_SAMPLE_ROUND1_SPARSE_H
#define PQLIZARD_SAMPLE_ROUND1_SPARSE_H

#include "backend/round1.h"

typedef struct {
    uint16_t per_vector; /* the 64-bit integers that one vector of r may need */
    uint16_t in_all;     /* and that all of them may need together */
    uint16_t for_secret; /* the candidates that a ring's s may need */
} pqlizard_sparse_bounds;

/* Sparse(message, length, weight_r, vectors): writes each vector's terms, one after another. */
void pqlizard_sparse_derive(pqlizard_call *call, uint16_t *terms, const uint8_t *message,
                            unsigned length, unsigned vectors,
                            const pqlizard_sparse_bounds *bounds);

/* A ring's s, as the first weight_s distinct candidates of Stream(SECRET, seed). */
void pqlizard_sparse_secret(pqlizard_call *call, uint16_t *terms, const uint8_t *seed,
                            const pqlizard_sparse_bounds *bounds);

/* Room for find_repeats() to work on `count` positions, all zero. */
uint16_t *pqlizard_sparse_take_positions(pqlizard_call *call, unsigned count);

PQLIZARD_INLINE unsigned pqlizard_whole_32s(unsigned count)
{
    return (count + 31u) & ~31u;
}

#endif

/* Shuffled multiplication of a public polynomial by a secret binary one, modulo 256 and X^n + 1. */
#ifndef PQLIZARD_BRLWE_MULTIPLY_H
#define PQLIZARD_BRLWE_MULTIPLY_H

#include "base/call.h"
#include "pqlizard/brlwe.h"

#define PQLIZARD_BRLWE_WEIGHTS 7 /* Four parts need X^0 to X^6. */

/* One sub-product, and where it goes in the product. */
typedef struct {
    uint8_t parts;      /* Bit r is set if part r is in the two sums. */
    uint8_t part_count; /* How many are: no coefficient of the secret sum is larger. */
    int8_t weights[PQLIZARD_BRLWE_WEIGHTS];
} pqlizard_brlwe_term;

struct pqlizard_brlwe_multiplier {
    uint8_t parts;
    /* If set, X^n = -1 is applied to the public operand and only n coefficients are computed.
     * If not, all 2n - 1 are, and the reduction follows. */
    uint8_t reduces_first;
    uint8_t term_count;
    const pqlizard_brlwe_term *terms;
};

/* sum += dense·binary. `sum` and `dense` have n bytes, and `binary` has n packed bits. */
void pqlizard_brlwe_multiply_add(pqlizard_call *call, const pqlizard_brlwe *brlwe, uint8_t *sum,
                                 const uint8_t *dense, const uint8_t *binary);

#endif

/* Lizard's encryption over plain LWE: B = E - A S; C = (R A, R B + (q/2) M), rounded; M is read
 * from C2 + C1 S. A has m rows and n columns, S and B have l columns, and R has 16 rows.
 *
 * Products are dense, since the places of R's non-zero entries are secret. A passes through the
 * work area once, a few rows at a time. */
#ifndef PQLIZARD_PKE_MATRIX_H
#define PQLIZARD_PKE_MATRIX_H

#include "pke/pke.h"

/* It stores numbers the round-1 way, and does not use the format's encoding. */
extern const pqlizard_pke pqlizard_matrix_pke;

PQLIZARD_INLINE unsigned pqlizard_matrix_columns(const pqlizard_scheme *set)
{
    return set->coins_bytes / 2u;
}

/* Room in the work area for R or S. */
uint16_t *pqlizard_matrix_take_r(pqlizard_call *call);
uint16_t *pqlizard_matrix_take_s(pqlizard_call *call);

/* Fills R from the terms of its rows. */
void pqlizard_matrix_place_r(const pqlizard_call *call, uint16_t *r, const uint16_t *terms);

/* Fills S from a byte for each entry, in two's complement. Returns the secret mask that says
 * whether any is not -1, 0 or 1. */
uint8_t pqlizard_matrix_place_s(const pqlizard_scheme *set, uint16_t *s, const uint8_t *entries);

/* Writes A, which the first 16 bytes of the public `rho` expand to, and then B. */
void pqlizard_matrix_generate(pqlizard_call *call, const pqlizard_writer *out, const uint16_t *s,
                              const uint8_t *rho, pqlizard_source *noise);

/* The secret mask that says whether the key's B + A S is too large to be noise. */
uint8_t pqlizard_matrix_mismatch(pqlizard_call *call, const uint16_t *s,
                                 const pqlizard_public_key *key);

#endif

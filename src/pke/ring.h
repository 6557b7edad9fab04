/* RLizard's encryption, in Z_q[X]/(X^n + 1): b = a s + e; c = (a r, b r + (q/2) m), rounded;
 * m is read from c2 - c1 s. A format that defines b as e - a s passes -s. */
#ifndef PQLIZARD_PKE_RING_H
#define PQLIZARD_PKE_RING_H

#include "pke/pke.h"

extern const pqlizard_pke pqlizard_ring_pke;

/* The four products, each with its own shape. */
enum { PQLIZARD_A_R, PQLIZARD_B_R, PQLIZARD_A_S, PQLIZARD_C1_S };
void pqlizard_ring_shape(const pqlizard_call *call, pqlizard_product *product, unsigned which);

PQLIZARD_INLINE const pqlizard_ring *pqlizard_ring_of(const pqlizard_call *call)
{
    return call->scheme->ring ? call->scheme->ring : call->backend->ring;
}

/* Room in the work area for the ternary operand of a product. Write its terms at the start, then
 * place them. The r of PQLIZARD_A_R also serves PQLIZARD_B_R. */
uint16_t *pqlizard_ring_take_terms(pqlizard_call *call, unsigned which);
void pqlizard_ring_place(pqlizard_call *call, uint16_t *terms, unsigned which);

/* Fills a dense operand from packed coefficients. */
void pqlizard_ring_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                        pqlizard_source *source);

/* Writes b = u v + e, for a product of shape PQLIZARD_A_S and the draws of e. */
void pqlizard_ring_generate(pqlizard_call *call, const pqlizard_encoding *encoding,
                            const pqlizard_writer *out, pqlizard_product *product,
                            pqlizard_source *noise);

/* The bytes that one polynomial of a prepared public key takes. b follows a. */
size_t pqlizard_ring_prepared_bytes(const pqlizard_call *call, const pqlizard_product *product);

#endif

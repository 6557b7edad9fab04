/* Lizard's plain encryption, which resists chosen plaintexts only. It is an inner layer: the
 * transform in kem/ is its one caller. */
#ifndef PQLIZARD_PKE_PKE_H
#define PQLIZARD_PKE_PKE_H

#include "backend/backend.h"

enum { PQLIZARD_FIRST, PQLIZARD_SECOND }; /* a and b, or c1 and c2 */

/* How a format stores polynomials. A source gives their coefficients packed, at log_q bits for a
 * key and log_p or log_p2 bits for a ciphertext, and may keep its state in the work area. */
typedef struct {
    void (*key_source)(pqlizard_call *call, pqlizard_source *source, const pqlizard_public_key *key,
                       unsigned part);
    void (*ciphertext_source)(pqlizard_call *call, pqlizard_source *source,
                              const uint8_t *ciphertext, unsigned part);

    /* Rounds `count` coefficients from log_q bits to `width`, and writes them. */
    void (*write)(pqlizard_call *call, const pqlizard_writer *out, const uint16_t *coefficients,
                  unsigned count, unsigned width);
} pqlizard_encoding;

/* The ternary secrets r and s are in the form that this kind of encryption gave them. The message
 * has coins_bytes bytes. */
typedef struct pqlizard_pke {
    void (*encrypt)(pqlizard_call *call, const pqlizard_encoding *encoding,
                    const pqlizard_writer *out, const pqlizard_public_key *key, const void *r,
                    const uint8_t *message);
    void (*decrypt)(pqlizard_call *call, const pqlizard_encoding *encoding, uint8_t *message,
                    const void *s, const uint8_t *ciphertext);
} pqlizard_pke;

#endif

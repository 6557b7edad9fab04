/* How the round-1 formats store numbers: left-aligned in two big-endian bytes, or in one byte when
 * they have eight bits. In memory they are right-aligned, as everywhere else in the library. */
#ifndef PQLIZARD_PKE_ROUND1_VALUES_H
#define PQLIZARD_PKE_ROUND1_VALUES_H

#include "backend/round1.h"

/* Decodes values of a public key as the kernel does, and fails the call if they are blank or have
 * padding bits set. Every use of a key goes through here. */
void pqlizard_round1_decode_key(pqlizard_call *call, uint16_t *values, const uint8_t *stored,
                                size_t count, size_t rows, size_t stride);

/* The same for the next `count` values of a source, a multiple of 16. */
void pqlizard_round1_read_key(pqlizard_call *call, uint16_t *values, pqlizard_source *source,
                              size_t count);

/* Reads `count` values of a ciphertext, a multiple of 32. Padding bits are dropped: re-encryption
 * never sets one, so such a ciphertext is rejected whatever it decrypts to. */
void pqlizard_round1_read_ciphertext(const pqlizard_call *call, uint16_t *values,
                                     const uint8_t *ciphertext, size_t first, size_t count);

/* Rounds values from log_q bits to `width`, and writes them. The array goes on to a multiple of 32.
 */
void pqlizard_round1_write(pqlizard_call *call, const pqlizard_writer *out, const uint16_t *values,
                           unsigned count, unsigned width);

/* The secret mask that says whether some b - product is too large to be noise. */
uint8_t pqlizard_round1_exceeds_noise(const pqlizard_scheme *set, const uint16_t *b,
                                      const uint16_t *product, size_t count);

/* Overwrites the stack below the caller, further than a call does at its end. That covers the
 * frames of the matrix kernels, and of the portable ring when a microcontroller borrows it. */
void pqlizard_round1_wipe_stack(void);

#endif

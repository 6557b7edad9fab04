/* What the back ends add to the built-in primitives. Assembly includes this too. */
#ifndef PQLIZARD_CHANNEL_KERNELS_H
#define PQLIZARD_CHANNEL_KERNELS_H

#include "pqlizard/config.h"

#ifndef __ASSEMBLER__
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef PQLIZARD_BACKEND_AVR
#define PQLIZARD_SHA256_STORAGE __attribute__((section(".progmem.pqlizard_sha256_constants")))
void pqlizard_avr_sha256_block(uint32_t chain[8], const uint8_t block[64]);
void pqlizard_avr_chacha20_rounds(uint32_t x[16]);
uint32_t pqlizard_avr_poly1305_column(uint32_t column, const uint16_t *f, const uint16_t *r);
#else
#define PQLIZARD_SHA256_STORAGE
#endif

extern const uint32_t pqlizard_sha256_constants[64] PQLIZARD_SHA256_STORAGE;

#ifdef PQLIZARD_BACKEND_AVX2
/* False, with nothing done, on a processor without the SHA extensions. */
bool pqlizard_x86_sha256_blocks(uint32_t chain[8], const uint8_t *data, size_t count);

/* Returns how many bytes it did, a multiple of 512, and moves the state's counter past them. */
size_t pqlizard_x86_chacha20(uint8_t *out, uint32_t state[16], const uint8_t *in, size_t length);
#endif

#endif
#endif

/* What the files of the AVR back end share. */
#ifndef PQLIZARD_BACKEND_AVR_KERNELS_H
#define PQLIZARD_BACKEND_AVR_KERNELS_H

/* A dense operand is a table of the coefficients of v and then of -v, in pairs of three bytes: the
 * low 2 bits of the first at the top of a byte and those of the second at its bottom, then the high
 * 8 bits of each. Three additions sum a pair, and the 4 spare bits hold the carries of 20 terms. */
#define PQLIZARD_AVR_PAIR_BYTES  3
#define PQLIZARD_AVR_GROUP_TERMS 20

/* The multiplier keeps this many pairs in registers. */
#define PQLIZARD_AVR_BLOCK_PAIRS 8

/* Terms of different signs, or at even and odd positions, cannot share registers. So there are four
 * kinds, 2 * odd + negative, and each has a slot in memory for its sums. */
#define PQLIZARD_AVR_KINDS      4
#define PQLIZARD_AVR_SLOT_BYTES (PQLIZARD_AVR_BLOCK_PAIRS * PQLIZARD_AVR_PAIR_BYTES)

/* A ternary operand is groups of terms of one kind, then a zero byte. A group is its size, a byte
 * with its slot's offset and the flag below, and for each term at position p the 16-bit offset of
 * pair n/2 - floor(p/2). Sizes and flags depend on the weight alone. */
#define PQLIZARD_AVR_CARRY_BIT 7 /* empty the spare bits after this group */

#ifndef __ASSEMBLER__
#include "backend/backend.h"

/* 0xFF if a < b, else 0. Left to itself, avr-gcc would branch. */
PQLIZARD_INLINE uint8_t pqlizard_avr_below(uint16_t a, uint16_t b)
{
    uint8_t mask;
    __asm__("cp %A1, %A2\n\tcpc %B1, %B2\n\tsbc %0, %0" : "=r"(mask) : "r"(a), "r"(b));
    return mask;
}

/* keccak.S */
void pqlizard_avr_keccak(pqlizard_keccak_state *state, unsigned rounds);

/* fields.S */
void pqlizard_avr_absorb(pqlizard_keccak_state *state, const uint8_t *data, unsigned offset,
                         unsigned length);
void pqlizard_avr_unpack(uint16_t *out, const uint8_t *packed, unsigned count, unsigned width);
void pqlizard_avr_pack(uint8_t *packed, const uint16_t *in, unsigned count, unsigned width,
                       unsigned drop);
void pqlizard_avr_add_noise(uint16_t *sum, const uint8_t *draws, unsigned count,
                            const pqlizard_noise *noise);

typedef struct {
    uint8_t sums[PQLIZARD_AVR_KINDS][PQLIZARD_AVR_SLOT_BYTES];
} pqlizard_avr_slots;

/* multiply.S. Writes 2 * pairs outputs, where `pairs` is 1 or a whole block and `window` is the
 * table moved on by as many coefficients as came before. Odd terms run one output ahead: it takes
 * their share of its first output, and returns their share of the one after its last. */
typedef uint16_t pqlizard_avr_block(uint16_t *out, const void *u, const uint8_t *window,
                                    uint16_t ahead, uint8_t pairs, pqlizard_avr_slots *slots);
pqlizard_avr_block pqlizard_avr_block_from_ram, pqlizard_avr_block_from_flash;

/* table.S. The lengths are in bytes: a multiple of 16 to move, and whole pairs to negate. */
void pqlizard_avr_move_down(uint8_t *to, const uint8_t *from, unsigned length);
void pqlizard_avr_negate(uint8_t *to, const uint8_t *from, unsigned length);

/* These fill the table from `count` packed coefficients, a multiple of 4. */
void pqlizard_avr_load8(uint8_t *table, const uint8_t *packed, uint8_t count);
void pqlizard_avr_load10(uint8_t *table, const uint8_t *packed, uint8_t count);

/* ternary.c */
void pqlizard_avr_floyd(pqlizard_call *call, void *terms, unsigned n, unsigned weight);
size_t pqlizard_avr_ternary_bytes(const pqlizard_call *call, const pqlizard_product *product);
void pqlizard_avr_place(pqlizard_call *call, const pqlizard_product *product, void *u);
void pqlizard_avr_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                       unsigned offset, unsigned count);

PQLIZARD_INLINE unsigned pqlizard_avr_table_bytes(unsigned coefficients)
{
    return coefficients + coefficients / 2u;
}

/* One chunk of a product, whose table holds the next `count` outputs at `window`. */
PQLIZARD_INLINE void pqlizard_avr_multiply(pqlizard_avr_block *block, uint16_t *out, const void *u,
                                           const uint8_t *window, unsigned offset, unsigned count,
                                           uint16_t *ahead, pqlizard_avr_slots *slots)
{
    if (offset == 0)
        *ahead = block(out, u, window - PQLIZARD_AVR_PAIR_BYTES, 0, 1, slots);
    for (; count; count -= 2 * PQLIZARD_AVR_BLOCK_PAIRS) {
        *ahead = block(out, u, window, *ahead, PQLIZARD_AVR_BLOCK_PAIRS, slots);
        out += 2 * PQLIZARD_AVR_BLOCK_PAIRS;
        window += PQLIZARD_AVR_SLOT_BYTES;
    }
}

/* Both back ends' tables, but for their names and rings. */
#define PQLIZARD_AVR_KERNELS                                                                       \
    .permute = pqlizard_avr_keccak, .absorb = pqlizard_avr_absorb,                                 \
    .squeeze = pqlizard_portable_squeeze, .floyd = pqlizard_avr_floyd,                             \
    .unpack = pqlizard_avr_unpack, .pack = pqlizard_avr_pack, .add_noise = pqlizard_avr_add_noise

#endif

#endif

/* The parts of the Cortex-M back ends. Keccak exists twice, in armv6m/ and armv7m/. */
#ifndef PQLIZARD_BACKEND_ARM_ARM_H
#define PQLIZARD_BACKEND_ARM_ARM_H

#include "backend/backend.h"

#ifdef PQLIZARD_ARM

/* Unrolls a short loop in full, so that its shifts become constants. */
#if defined(__clang__) || __GNUC__ >= 8
#define PQLIZARD_ARM_UNROLL _Pragma("GCC unroll 16")
#else
#define PQLIZARD_ARM_UNROLL
#endif

/* Keeps a value in a register as it is, where the compiler would work it out again at each use. */
#define PQLIZARD_ARM_KEEP(x) __asm__("" : "+l"(x))

/* A word of the work area, which may also be read as halfwords. */
typedef uint32_t __attribute__((may_alias)) pqlizard_word;

/* The words of 16 coefficients that are packed at 10 bits or fewer, read into `room` if that pays.
 * ARMv6-M has too few registers for that, and needs `packed` aligned. */
PQLIZARD_INLINE const pqlizard_word *pqlizard_arm_fetch(pqlizard_word room[5],
                                                        const uint8_t *packed, unsigned bits)
{
#ifdef PQLIZARD_BACKEND_ARMV6M
    (void)room, (void)bits;
    return (const void *)packed;
#else
    PQLIZARD_ARM_UNROLL
    for (unsigned i = 0; i < bits / 2u; i++)
        room[i] = pqlizard_load32(packed + 4 * i);
    return room;
#endif
}

/* Coefficient i of those, with anything above its bits. They are taken in order, and `held` keeps
 * the word that the last one ended in. */
PQLIZARD_INLINE uint32_t pqlizard_arm_coefficient(const pqlizard_word *words, unsigned i,
                                                  unsigned bits, uint32_t *held)
{
    unsigned shift = bits * i % 32;
    if (shift == 0)
        *held = words[bits * i / 32];
    uint32_t x = *held >> shift;
    if (shift + bits <= 32)
        return x;
    *held = words[bits * i / 32 + 1];
    return x | *held << (32 - shift);
}

/* words.S, which also has base/memory.h's copy and fill; a copy may overlap if it moves down. These
 * take aligned arrays of words or coefficients, and counts that are multiples of 16. */
void pqlizard_arm_negate(pqlizard_word *to, const pqlizard_word *from, unsigned count,
                         uint32_t bias); /* to = bias - from */
void pqlizard_arm_negate_bytes(pqlizard_word *to, const pqlizard_word *from, unsigned count,
                               uint32_t bias); /* the same in each byte, on a Cortex-M4 */
void pqlizard_arm_pack8(uint8_t *packed, const uint16_t *in, unsigned count);
void pqlizard_arm_pack10(uint8_t *packed, const uint16_t *in, unsigned count);
void pqlizard_arm_add_nibbles(uint16_t *sum, const uint8_t *draws, unsigned count,
                              const uint16_t value[16]);

/* keccak.S and pack.c: the hooks of the same names in backend.h. */
void pqlizard_arm_permute(pqlizard_keccak_state *state, unsigned rounds);
void pqlizard_arm_absorb(pqlizard_keccak_state *state, const uint8_t *data, unsigned offset,
                         unsigned length);
void pqlizard_arm_squeeze(const pqlizard_keccak_state *state, uint8_t *out, unsigned offset,
                          unsigned length);
void pqlizard_arm_unpack(uint16_t *out, const uint8_t *packed, unsigned count, unsigned width);
void pqlizard_arm_pack(uint8_t *packed, const uint16_t *in, unsigned count, unsigned width,
                       unsigned drop);
void pqlizard_arm_add_noise(uint16_t *sum, const uint8_t *draws, unsigned count,
                            const pqlizard_noise *noise);

#endif
#endif

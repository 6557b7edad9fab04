/* The parts of the Cortex-M back ends. Those in assembly exist twice, in armv6m/ and armv7m/. */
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

/* A word of the work area, which may also be read as halfwords. */
typedef uint32_t __attribute__((may_alias)) pqlizard_word;

/* Reads 16 coefficients that are packed at 10 bits. On ARMv6-M they must be aligned. */
PQLIZARD_INLINE void pqlizard_arm_fetch(uint32_t words[5], const uint8_t *packed)
{
    PQLIZARD_ARM_UNROLL
    for (unsigned i = 0; i < 5; i++) {
#ifdef PQLIZARD_BACKEND_ARMV6M
        words[i] = ((const pqlizard_word *)(const void *)packed)[i];
#else
        words[i] = pqlizard_load32(packed + 4 * i);
#endif
    }
}

/* Coefficient i of 16 that are packed at `bits` bits, with anything above them. */
PQLIZARD_INLINE uint32_t pqlizard_arm_coefficient(const uint32_t *words, unsigned i, unsigned bits)
{
    unsigned word = bits * i / 32, shift = bits * i % 32;
    uint32_t x = words[word] >> shift;
    return shift + bits > 32 ? x | words[word + 1] << (32 - shift) : x;
}

/* words.S. The first two stand in for memcpy and memset, which some C libraries for these cores do
 * a byte at a time; `to` may overlap `from` if it is lower. The others take aligned arrays, and
 * counts that are multiples of 16. */
void pqlizard_arm_copy(void *to, const void *from, size_t length);
void pqlizard_arm_fill(void *to, int byte, size_t length);
void pqlizard_arm_negate(pqlizard_word *to, const pqlizard_word *from, unsigned count);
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

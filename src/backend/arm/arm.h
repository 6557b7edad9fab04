/* The parts of the Cortex-M back ends. Those in assembly exist twice, in armv6m/ and armv7m/. */
#ifndef PQLIZARD_BACKEND_ARM_ARM_H
#define PQLIZARD_BACKEND_ARM_ARM_H

#include "backend/backend.h"

#if defined(PQLIZARD_BACKEND_ARMV6M) || defined(PQLIZARD_BACKEND_ARMV7M)
#define PQLIZARD_ARM

#if defined(PQLIZARD_BACKEND_ARMV7M) && defined(__ARM_FEATURE_DSP)
#define PQLIZARD_ARM_DSP
#endif

/* Unrolls a short loop in full, so that its shifts become constants. */
#if defined(__clang__) || __GNUC__ >= 8
#define PQLIZARD_ARM_UNROLL _Pragma("GCC unroll 16")
#else
#define PQLIZARD_ARM_UNROLL
#endif

/* A word of the work area, which may also be read as halfwords. */
typedef uint32_t __attribute__((may_alias)) pqlizard_word;

/* keccak.S. `words` holds `count` >= 1 lanes as plain bytes, aligned if the core needs that. */
void pqlizard_arm_permute(pqlizard_keccak_state *state, unsigned rounds);
void pqlizard_arm_absorb_lanes(pqlizard_keccak_state *state, const void *words, unsigned first,
                               unsigned count);
void pqlizard_arm_squeeze_lanes(const pqlizard_keccak_state *state, void *words, unsigned first,
                                unsigned count);

/* keccak.c and pack.c: the hooks of the same names in backend.h. */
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

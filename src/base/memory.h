/* Copying, wiping and byte order. memcpy and memset are all that the library takes from outside,
 * and C compilers expect even a freestanding program to have them. */
#ifndef PQLIZARD_BASE_MEMORY_H
#define PQLIZARD_BASE_MEMORY_H

#include "pqlizard/kem.h"

#ifdef PQLIZARD_ARM
/* Some C libraries for these cores work a byte at a time; backend/arm/words.S does not. */
void pqlizard_arm_copy(void *to, const void *from, size_t length);
void pqlizard_arm_fill(void *to, int byte, size_t length);
#define pqlizard_copy(to, from, length)                                                            \
    (__builtin_constant_p(length) && (length) <= 16u ? (void)__builtin_memcpy(to, from, length)    \
                                                     : pqlizard_arm_copy(to, from, length))
#define pqlizard_fill pqlizard_arm_fill
#elif defined(__GNUC__)
#define pqlizard_copy __builtin_memcpy
#define pqlizard_fill __builtin_memset
#endif

#ifdef __GNUC__
#define PQLIZARD_NOINLINE __attribute__((noinline))
#ifdef __OPTIMIZE__
#define PQLIZARD_INLINE static inline __attribute__((always_inline))
#else
/* Unoptimised, inlining piles up frames deeper than a call wipes. */
#define PQLIZARD_INLINE static inline
#endif
#else
#include <string.h>
#define pqlizard_copy memcpy
#define pqlizard_fill memset
#define PQLIZARD_NOINLINE
#define PQLIZARD_INLINE static inline
#endif

/* PQLIZARD_UNROLL unrolls a short loop in full on 64-bit processors, where code size matters
 * little. Tests turn that off under sanitizers, which take minutes to compile the result. */
#if defined(PQLIZARD_KEEP_LOOPS)
#define PQLIZARD_UNROLL_FULLY
#elif defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed" /* it cannot unroll before it has inlined */
#define PQLIZARD_UNROLL_FULLY _Pragma("clang loop unroll(full)")
#elif defined(__GNUC__) && __GNUC__ >= 8
#define PQLIZARD_UNROLL_FULLY _Pragma("GCC unroll 64")
#else
#define PQLIZARD_UNROLL_FULLY
#endif
#if UINTPTR_MAX > 0xFFFFFFFFu
#define PQLIZARD_UNROLL PQLIZARD_UNROLL_FULLY
#else
#define PQLIZARD_UNROLL
#endif

/* Overwrites the stack just below the caller's frame, where its callees spilled secrets. */
void pqlizard_wipe_stack(void);

PQLIZARD_INLINE size_t pqlizard_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

PQLIZARD_INLINE uint16_t pqlizard_load16(const uint8_t *in)
{
    return (uint16_t)(in[0] | (unsigned)in[1] << 8);
}

PQLIZARD_INLINE uint32_t pqlizard_load32(const uint8_t *in)
{
    return in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 | (uint32_t)in[3] << 24;
}

PQLIZARD_INLINE uint64_t pqlizard_load64(const uint8_t *in)
{
    return pqlizard_load32(in) | (uint64_t)pqlizard_load32(in + 4) << 32;
}

PQLIZARD_INLINE void pqlizard_store32(uint8_t *out, uint32_t x)
{
    out[0] = (uint8_t)x;
    out[1] = (uint8_t)(x >> 8);
    out[2] = (uint8_t)(x >> 16);
    out[3] = (uint8_t)(x >> 24);
}

PQLIZARD_INLINE void pqlizard_store64(uint8_t *out, uint64_t x)
{
    pqlizard_store32(out, (uint32_t)x);
    pqlizard_store32(out + 4, (uint32_t)(x >> 32));
}

#endif

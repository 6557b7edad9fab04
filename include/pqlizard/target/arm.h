/* The memory that the Cortex-M back ends need; target/portable.h explains each name. */
#ifndef PQLIZARD_TARGET_ARM_H
#define PQLIZARD_TARGET_ARM_H

#if defined(PQLIZARD_BACKEND_ARMV7M) && __ARM_ARCH_ISA_THUMB < 2
#error "PQLIZARD_BACKEND_ARMV7M needs a Cortex-M3 or M4; a Cortex-M0 needs no option"
#endif
#if __ARM_ARCH_PROFILE != 'M' || !defined(__ARMEL__)
#error "The Cortex-M back ends need a little-endian Cortex-M; use PQLIZARD_BACKEND_PORTABLE"
#endif

#define PQLIZARD_ARM
#define PQLIZARD_DEFAULT_BACKEND pqlizard_backend_arm

/* A Cortex-M4 has faster multipliers, one of them a Fourier transform. PQLIZARD_ARM_SMALL gives it
 * the Cortex-M3's instead, which saves 3 KB of flash. */
#if defined(PQLIZARD_BACKEND_ARMV7M) && defined(__ARM_FEATURE_DSP) && !defined(PQLIZARD_ARM_SMALL)
#define PQLIZARD_ARM_DSP
#endif

#define PQLIZARD_ALIGNMENT 4u

#if defined(__OPTIMIZE_SIZE__) && !defined(__clang__)
#define PQLIZARD_STACK_WIPE_BYTES 656u
#elif defined(__OPTIMIZE__)
#define PQLIZARD_STACK_WIPE_BYTES 960u
#else
#define PQLIZARD_STACK_WIPE_BYTES 1536u
#endif

#define PQLIZARD_CHUNK(n) 256u

/* A dense operand has a word for each coefficient, and repeats this many so that no chunk wraps. */
#define PQLIZARD_ARM_OVERHANG 288u

#define PQLIZARD_TERNARY_BYTES(n, h) (2u * (h) + ((h) + 7u) / 8u)
#define PQLIZARD_DENSE_BYTES(n)      (4u * ((n) + PQLIZARD_ARM_OVERHANG))

/* A step takes a pointer for each term. The core's own allowance for a step covers 128 of them,
 * and the sets with more than that have n = 512. */
#define PQLIZARD_SCRATCH_BYTES(n) ((n) < 1024u ? 192u : 0u)

/* A prepared polynomial stays packed at 10 bits, so it can lie in flash. */
#define PQLIZARD_PREPARED_BYTES(n) ((n) / 8u * 10u)
#define PQLIZARD_PREPARED_LAYOUT   0xC1u

#endif

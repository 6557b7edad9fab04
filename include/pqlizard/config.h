/* The version, and the back end that this build uses by default. */
#ifndef PQLIZARD_CONFIG_H
#define PQLIZARD_CONFIG_H

#define PQLIZARD_VERSION "0.1.0"

#if defined(__GNUC__) && defined(__ELF__)
#define PQLIZARD_VISIBLE __attribute__((visibility("default")))
#else
#define PQLIZARD_VISIBLE
#endif
#ifdef __cplusplus
#define PQLIZARD_API extern "C" PQLIZARD_VISIBLE
#else
#define PQLIZARD_API extern PQLIZARD_VISIBLE
#endif

/* The microcontroller back ends let secrets steer addresses in SRAM, so they are chosen only where
 * the core certainly has no data cache. A Cortex-M4 looks just like an M7 from here: define
 * PQLIZARD_BACKEND_ARMV7M for it, in the library and in every file that includes this header.
 * PQLIZARD_BACKEND_PORTABLE turns off all assembly and intrinsics. */
#if !defined(PQLIZARD_BACKEND_PORTABLE) && !defined(PQLIZARD_BACKEND_ARMV6M) &&                    \
    !defined(PQLIZARD_BACKEND_ARMV7M) && !defined(PQLIZARD_BACKEND_AVR)
#if defined(__GNUC__) && defined(__AVR__)
#define PQLIZARD_BACKEND_AVR
#elif defined(__GNUC__) && defined(__ARM_ARCH_6M__) && defined(__ARMEL__)
#define PQLIZARD_BACKEND_ARMV6M
#elif defined(__GNUC__) && defined(__ARM_ARCH_7M__) && defined(__ARMEL__)
#define PQLIZARD_BACKEND_ARMV7M
#elif defined(__GNUC__) && defined(__x86_64__) && defined(__SSE2__)
#define PQLIZARD_BACKEND_AVX2
#endif
#endif

/* A target header states the memory that its back end needs; target/portable.h explains each name.
 */
#if defined(PQLIZARD_BACKEND_AVR)
#include "pqlizard/target/avr.h"
#elif defined(PQLIZARD_BACKEND_ARMV6M) || defined(PQLIZARD_BACKEND_ARMV7M)
#include "pqlizard/target/arm.h"
#else
#include "pqlizard/target/portable.h"
#endif

#endif

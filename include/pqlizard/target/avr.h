/* The memory that the AVR back end needs. target/portable.h explains each name. */
#ifndef PQLIZARD_TARGET_AVR_H
#define PQLIZARD_TARGET_AVR_H

#if !defined(__AVR_HAVE_MUL__) && !defined(__clang__) /* clang does not tell */
#error "pqlizard's AVR back end needs a hardware multiplier; define PQLIZARD_BACKEND_PORTABLE"
#endif

/* With 2 KB of RAM there is no room for a polynomial, so the default multiplies from flash. */
#ifndef __ASSEMBLER__
#include <avr/io.h>
#if RAMEND - RAMSTART < 2048
#define PQLIZARD_DEFAULT_BACKEND pqlizard_backend_avr_flash
#define PQLIZARD_AVR_STACK_BYTES 196u
#else
#define PQLIZARD_DEFAULT_BACKEND pqlizard_backend_avr
#define PQLIZARD_AVR_STACK_BYTES 256u
#endif
#endif

/* A build may ask for more, to cover what its own callbacks leave behind. */
#ifndef PQLIZARD_STACK_WIPE_BYTES
#ifdef __OPTIMIZE__
#define PQLIZARD_STACK_WIPE_BYTES PQLIZARD_AVR_STACK_BYTES
#else
#define PQLIZARD_STACK_WIPE_BYTES (PQLIZARD_AVR_STACK_BYTES + 96u)
#endif
#endif

#define PQLIZARD_ALIGNMENT 1u
#define PQLIZARD_CHUNK(n)  32u

/* The outputs between two slides of the dense operand. A power of two; each costs 1.5 bytes. */
#define PQLIZARD_AVR_SPAN 128u

/* Two bytes for each term and each group of terms, and one to end them. */
#define PQLIZARD_TERNARY_BYTES(n, h) (2u * ((h) + (h) / 20u + 10u) + 1u)
#define PQLIZARD_DENSE_BYTES(n)      (((n) + PQLIZARD_AVR_SPAN) / 2u * 3u)
#define PQLIZARD_SCRATCH_BYTES(n)    2u

/* A key prepared in RAM is packed coefficients. */
#define PQLIZARD_PREPARED_BYTES(n) ((n) / 8u * 10u)

/* A key prepared for flash is the multiplier's tables. This changes whenever they do. */
#define PQLIZARD_AVR_FLASH_LAYOUT 1

#endif

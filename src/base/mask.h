/* Choices made without a branch. A mask is 0x00 or 0xFF. */
#ifndef PQLIZARD_BASE_MASK_H
#define PQLIZARD_BASE_MASK_H

#include "base/memory.h"

/* Marks a value derived from secrets as safe to branch on, for the constant-time test. */
#ifdef PQLIZARD_VALGRIND
#include <valgrind/memcheck.h>
#define PQLIZARD_DECLASSIFY(data, length) ((void)VALGRIND_MAKE_MEM_DEFINED(data, length))
#else
#define PQLIZARD_DECLASSIFY(data, length) ((void)0)
#endif

/* Hides a value's origin, so that the compiler cannot turn a mask back into a branch. */
PQLIZARD_INLINE unsigned pqlizard_hide(unsigned x)
{
#ifdef __GNUC__
    __asm__("" : "+r"(x));
    return x;
#else
    volatile unsigned hidden = x;
    return hidden;
#endif
}

PQLIZARD_INLINE uint8_t pqlizard_mask_nonzero(uint8_t x)
{
    return (uint8_t)pqlizard_hide((0u - pqlizard_hide(x)) >> 8);
}

#ifdef PQLIZARD_ARM
/* backend/arm/words.S: zero if aligned arrays are equal, for a length that is a multiple of 32. */
uint32_t pqlizard_arm_differ(const void *a, const void *b, size_t length);
#endif

/* The mask that says whether a and b differ. */
uint8_t pqlizard_differ(const uint8_t *a, const uint8_t *b, size_t length);

/* Copies `from` over `out` where the mask is set. */
void pqlizard_copy_if(uint8_t *out, const uint8_t *from, size_t length, uint8_t mask);

#endif

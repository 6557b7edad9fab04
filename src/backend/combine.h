/* The one pass over coefficients that encoding and decoding a message are made of. */
#ifndef PQLIZARD_BACKEND_COMBINE_H
#define PQLIZARD_BACKEND_COMBINE_H

#include "base/memory.h"

/* x = a x + b y + c, right modulo 2^12 at least. `count` is a multiple of 32, a and c are from
 * -4 to 4, and b times y's low 12 bits is below 2^12. The arrays are aligned as the work area is.
 */
#ifdef PQLIZARD_ARM
void pqlizard_arm_combine(uint16_t *x, int a, const uint16_t *y, unsigned b, int c, unsigned count);
#define pqlizard_combine pqlizard_arm_combine
#else
PQLIZARD_INLINE void pqlizard_combine(uint16_t *restrict x, int a, const uint16_t *restrict y,
                                      unsigned b, int c, unsigned count)
{
    for (unsigned i = 0; i < (count & ~31u); i++)
        x[i] = (uint16_t)((unsigned)a * x[i] + b * y[i] + (unsigned)c);
}
#endif

#endif

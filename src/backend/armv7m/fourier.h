/* The Cortex-M4's multiplier for whole products. It takes the sparse multiplier's terms, and 5 KB
 * for a dense operand, which it loads and gives back 256 coefficients at a time. */
#ifndef PQLIZARD_BACKEND_ARMV7M_FOURIER_H
#define PQLIZARD_BACKEND_ARMV7M_FOURIER_H

#include "backend/arm/arm.h"

#ifdef PQLIZARD_ARM_DSP

/* Whether the product is one that it does faster, and whose error bound holds. */
PQLIZARD_INLINE int pqlizard_fourier_takes(const pqlizard_product *product)
{
    return product->outputs == 1024 && product->bits == 10 && product->weight <= 128;
}

void pqlizard_fourier_load(void *v, const uint8_t *packed, unsigned offset);
void pqlizard_fourier_multiply(const pqlizard_product *product, uint16_t *out, unsigned offset);

#endif
#endif

#include "base/mask.h"

uint8_t pqlizard_differ(const uint8_t *a, const uint8_t *b, size_t length)
{
    /* Words where the processor can load them, then bytes. */
    size_t words = 0, i = 0;
    uint8_t bytes = 0;
#ifdef PQLIZARD_ARM
    if (((uintptr_t)a | (uintptr_t)b) % 4u == 0 && length >= 32u) {
        i = length / 32u * 32u;
        words = pqlizard_arm_differ(a, b, i);
    }
#elif UINTPTR_MAX > 0xFFFFFFFFu || defined(__ARM_FEATURE_UNALIGNED)
    for (; length - i >= sizeof words; i += sizeof words) {
        size_t x, y;
        pqlizard_copy(&x, a + i, sizeof x);
        pqlizard_copy(&y, b + i, sizeof y);
        words |= x ^ y;
    }
#endif
    for (; i < length; i++)
        bytes |= a[i] ^ b[i];
    for (i = 0; i < sizeof words; i++)
        bytes |= (uint8_t)(words >> 8 * i);
    return pqlizard_mask_nonzero(bytes);
}

void pqlizard_copy_if(uint8_t *out, const uint8_t *from, size_t length, uint8_t mask)
{
    mask = (uint8_t)pqlizard_hide(mask);
    for (size_t i = 0; i < length; i++)
        out[i] ^= (uint8_t)((out[i] ^ from[i]) & mask);
}

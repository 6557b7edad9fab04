/* Big-endian integers, and comparisons whose result is public. */
#ifndef PQLIZARD_CHANNEL_BYTES_H
#define PQLIZARD_CHANNEL_BYTES_H

#include <stdbool.h>

#include "base/mask.h"

static inline uint16_t pqlizard_load_be16(const uint8_t *in)
{
    return (uint16_t)((unsigned)in[0] << 8 | in[1]);
}

static inline uint32_t pqlizard_load_be32(const uint8_t *in)
{
    return (uint32_t)pqlizard_load_be16(in) << 16 | pqlizard_load_be16(in + 2);
}

static inline void pqlizard_store_be16(uint8_t *out, uint16_t x)
{
    out[0] = (uint8_t)(x >> 8);
    out[1] = (uint8_t)x;
}

static inline void pqlizard_store_be32(uint8_t *out, uint32_t x)
{
    pqlizard_store_be16(out, (uint16_t)(x >> 16));
    pqlizard_store_be16(out + 2, (uint16_t)x);
}

/* Shows whether a and b are equal, and nothing else about them. */
static inline bool pqlizard_same(const uint8_t *a, const uint8_t *b, size_t length)
{
    uint8_t differ = pqlizard_differ(a, b, length);
    PQLIZARD_DECLASSIFY(&differ, sizeof differ);
    return !differ;
}

#endif

/* Packing, lowest bit first, and noise. */
#include "backend/backend.h"

void pqlizard_portable_unpack(uint16_t *out, const uint8_t *packed, unsigned count, unsigned width)
{
    uint32_t window = 0;
    for (unsigned i = 0, held = 0; i < count; i++, held -= width, window >>= width) {
        for (; held < width; held += 8)
            window |= (uint32_t)*packed++ << held;
        out[i] = (uint16_t)(window & ((1u << width) - 1u));
    }
}

void pqlizard_portable_pack(uint8_t *packed, const uint16_t *in, unsigned count, unsigned width,
                            unsigned drop)
{
    uint32_t window = 0;
    unsigned half = 1u << drop >> 1;
    for (unsigned i = 0, held = 0; i < count; i++) {
        window |= (uint32_t)((in[i] + half) >> drop & ((1u << width) - 1u)) << held;
        for (held += width; held >= 8; held -= 8, window >>= 8)
            *packed++ = (uint8_t)window;
    }
}

void pqlizard_portable_add_noise(uint16_t *sum, const uint8_t *draws, unsigned count,
                                 const pqlizard_noise *noise)
{
    unsigned top = noise->bits - 1u;
    for (; count; count -= 32, sum += 32, draws += 4u * noise->bits) {
        uint16_t x[32];
        pqlizard_portable_unpack(x, draws, 32, noise->bits);
        for (unsigned i = 0; i < 32; i++) {
            uint16_t negative = (uint16_t)(0u - (x[i] >> top)), size = 0;
            for (unsigned k = 0; k < noise->entries; k++)
                size += (uint16_t)(noise->table[k] - (x[i] & ((1u << top) - 1u))) >> 15;
            sum[i] = (uint16_t)(sum[i] + (size ^ negative) - negative);
        }
    }
}

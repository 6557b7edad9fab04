/* Packing, lowest bit first. */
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

/* Packing, lowest bit first. Bits pass through a window, half of which is moved at a time: 32
 * values of any width are a whole number of halves. */
#include "backend/backend.h"

#if UINTPTR_MAX > 0xFFFFFFFFu
typedef uint64_t pack_window;
#else
typedef uint32_t pack_window;
#endif
enum { pack_half_bytes = sizeof(pack_window) / 2, pack_half_bits = 8 * pack_half_bytes };

void pqlizard_portable_unpack(uint16_t *out, const uint8_t *packed, unsigned count, unsigned width)
{
    pack_window window = 0;
    for (unsigned i = 0, held = 0; i < count; i++, held -= width, window >>= width) {
        if (held < width) {
            pack_window half =
                pack_half_bytes == 4 ? pqlizard_load32(packed) : pqlizard_load16(packed);
            window |= half << held;
            held += pack_half_bits;
            packed += pack_half_bytes;
        }
        out[i] = (uint16_t)(window & ((1u << width) - 1u));
    }
}

void pqlizard_portable_pack(uint8_t *packed, const uint16_t *in, unsigned count, unsigned width,
                            unsigned drop)
{
    pack_window window = 0;
    unsigned rounding = 1u << drop >> 1;
    for (unsigned i = 0, held = 0; i < count; i++) {
        window |= (pack_window)((in[i] + rounding) >> drop & ((1u << width) - 1u)) << held;
        held += width;
        if (held >= pack_half_bits) {
            for (unsigned k = 0; k < pack_half_bytes; k++)
                *packed++ = (uint8_t)(window >> 8 * k);
            window >>= pack_half_bits;
            held -= pack_half_bits;
        }
    }
}

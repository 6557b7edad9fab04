/* Packing and noise: unrolled for the widths of rlizard-turbo, and portable for any other. */
#include "backend/arm/arm.h"

#ifdef PQLIZARD_ARM

/* The fewest coefficients that fill whole bytes, but four at least. */
#define ARM_GROUP(width) (4u << (width) % 2u)

void pqlizard_arm_unpack(uint16_t *out, const uint8_t *packed, unsigned count, unsigned width)
{
    if (width != 1) {
        pqlizard_portable_unpack(out, packed, count, width);
        return;
    }
    pqlizard_word *pair = (pqlizard_word *)out;
    do {
        uint32_t bits = *packed++;
        bits |= bits << 15;
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < 8; i += 2)
            *pair++ = bits >> i & 0x00010001u;
    } while (count -= 8);
}

/* Rounds 10-bit coefficients to `width` bits. */
PQLIZARD_INLINE void arm_pack_width(uint8_t *restrict packed, const uint16_t *restrict in,
                                    unsigned count, unsigned width)
{
    const unsigned drop = 10u - width, half = 1u << drop >> 1;
    const uint16_t *end = in + count;
    do {
        uint32_t window = 0;
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < ARM_GROUP(width); i++) {
            window |= ((in[i] + half) >> drop & ((1u << width) - 1u)) << i * width % 8u;
            for (unsigned bytes = (i * width % 8u + width) / 8u; bytes; bytes--, window >>= 8)
                *packed++ = (uint8_t)window;
        }
    } while ((in += ARM_GROUP(width)) != end);
}

void pqlizard_arm_pack(uint8_t *packed, const uint16_t *in, unsigned count, unsigned width,
                       unsigned drop)
{
    unsigned known = width + drop == 10u ? width : 0;
    if (known == 8)
        pqlizard_arm_pack8(packed, in, count);
    else if (known == 10 && (uintptr_t)packed % 4u == 0)
        pqlizard_arm_pack10(packed, in, count);
    else if (known == 6)
        arm_pack_width(packed, in, count, 6);
    else if (known == 1)
        arm_pack_width(packed, in, count, 1);
    else
        pqlizard_portable_pack(packed, in, count, width, drop);
}

/* Four-bit draws are looked up in a table, which is made on the stack: flash may be cached. */
void pqlizard_arm_add_noise(uint16_t *sum, const uint8_t *draws, unsigned count,
                            const pqlizard_noise *noise)
{
    uint16_t value[16];
    if (noise->bits != 4) {
        pqlizard_portable_add_noise(sum, draws, count, noise);
        return;
    }
    unsigned x = 0, size = 0;
    do {
        unsigned last = size < noise->entries ? noise->table[size] : 7;
        for (; x <= last; x++) {
            value[x] = (uint16_t)size;
            value[8 + x] = (uint16_t)(0x1000u - size);
        }
        size++;
    } while (x < 8);
    pqlizard_arm_add_nibbles(sum, draws, count, value);
}

#endif

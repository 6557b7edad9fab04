/* Packing and noise: unrolled for the widths of rlizard-turbo, and portable for any other. */
#include "backend/arm/arm.h"

#ifdef PQLIZARD_ARM

/* x in both halves of a word. Most loops here take coefficients in pairs. */
#define ARM_BOTH(x) (0x00010001u * (x))

PQLIZARD_INLINE void arm_unpack1(pqlizard_word *pair, const uint8_t *packed, unsigned count)
{
    do {
        uint32_t bits = *packed++;
        bits |= bits << 15;
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < 8; i += 2)
            *pair++ = bits >> i & ARM_BOTH(1);
        PQLIZARD_ARM_KEEP(pair);
    } while (count -= 8);
}

PQLIZARD_INLINE void arm_unpack6(uint16_t *out, const uint8_t *packed, unsigned count)
{
    do {
        uint32_t bits = pqlizard_load16(packed) | (uint32_t)packed[2] << 16;
        PQLIZARD_ARM_KEEP(bits);
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < 24; i += 6)
            *out++ = bits >> i & 63u;
        packed += 3;
        PQLIZARD_ARM_KEEP(out);
    } while (count -= 4);
}

void pqlizard_arm_unpack(uint16_t *out, const uint8_t *packed, unsigned count, unsigned width)
{
    if (width == 1)
        arm_unpack1((pqlizard_word *)out, packed, count);
    else if (width == 6)
        arm_unpack6(out, packed, count);
    else
        pqlizard_portable_unpack(out, packed, count, width);
}

/* A 10-bit coefficient rounds to 1 when its top two bits differ. */
PQLIZARD_INLINE void arm_pack1(uint8_t *packed, const pqlizard_word *pair, unsigned count)
{
    do {
        uint32_t bits = 0;
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < 4; i++)
            bits |= ((pair[i] ^ pair[i] >> 1) & ARM_BOTH(0x100)) << 2 * i;
        *packed++ = (uint8_t)(bits >> 8 | bits >> 23);
        pair += 4;
        PQLIZARD_ARM_KEEP(pair);
    } while (count -= 8);
}

PQLIZARD_INLINE void arm_pack6(uint8_t *packed, const pqlizard_word *pair, unsigned count)
{
    do {
        uint32_t bits = 0;
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < 2; i++) {
            uint32_t x = (((pair[i] & ~ARM_BOTH(0x8000)) + ARM_BOTH(8)) >> 4) & ARM_BOTH(63);
            bits |= ((x | x >> 10) & 0xFFFu) << 12 * i;
        }
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < 24; i += 8)
            *packed++ = (uint8_t)(bits >> i);
        pair += 2;
        PQLIZARD_ARM_KEEP(pair);
        PQLIZARD_ARM_KEEP(packed);
    } while (count -= 4);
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
        arm_pack6(packed, (const pqlizard_word *)in, count);
    else if (known == 1)
        arm_pack1(packed, (const pqlizard_word *)in, count);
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
    for (unsigned x = 0, size = 0; x < 8; x++) {
        while (size < noise->entries && noise->table[size] < x)
            size++;
        value[x] = (uint16_t)size;
        value[8 + x] = (uint16_t)(0x1000u - size);
    }
    pqlizard_arm_add_nibbles(sum, draws, count, value);
}

#endif

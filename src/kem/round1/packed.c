/* Takes the padding out of an rlizard-r1-cat1 key, and puts it back. */
#include "base/memory.h"
#include "pqlizard/round1.h"

static int unpacker_fetch(const pqlizard_source *from, uint8_t *out, size_t offset, size_t length)
{
    offset += from->offset;
    if (!from->bytes)
        return !from->reader.read || from->reader.read(from->reader.state, out, offset, length);
    pqlizard_copy(out, from->bytes + offset, length);
    return 0;
}

/* Four coefficients take five bytes packed, and eight with padding. */
static void unpacker_widen(uint8_t wide[8], const uint8_t packed[5])
{
    for (unsigned i = 0; i < 4; i++) {
        uint16_t x = (uint16_t)((unsigned)pqlizard_load16(packed + i) >> 2 * i << 6);
        *wide++ = (uint8_t)(x >> 8);
        *wide++ = (uint8_t)x;
    }
}

int pqlizard_round1_unpack(void *unpacker, uint8_t *out, size_t offset, size_t length)
{
    const pqlizard_round1_unpacker *key = unpacker;
    size_t plain = key->plain_bytes, end = plain + PQLIZARD_R1_CAT1_PUBLIC_BYTES;
    if (offset > end || length > end - offset)
        return -1;
    for (size_t step; length; out += step, offset += step, length -= step) {
        if (offset < plain) {
            step = pqlizard_min(length, plain - offset);
            if (unpacker_fetch(&key->packed, out, offset, step))
                return -1;
            continue;
        }
        uint8_t packed[5], wide[8];
        size_t group = (offset - plain) / 8, skip = (offset - plain) % 8;
        if (unpacker_fetch(&key->packed, packed, plain + 5 * group, sizeof packed))
            return -1;
        unpacker_widen(wide, packed);
        step = pqlizard_min(length, sizeof wide - skip);
        pqlizard_copy(out, wide + skip, step);
    }
    return 0;
}

int pqlizard_round1_pack(void *packer, const uint8_t *data, size_t length)
{
    pqlizard_round1_packer *key = packer;
    while (length--) {
        key->held[key->held_bytes++] = *data++;
        if (key->held_bytes < sizeof key->held)
            continue;
        uint8_t packed[5] = {0};
        for (size_t i = 0; i < 4; i++) {
            unsigned x = ((unsigned)key->held[2 * i] << 2 | key->held[2 * i + 1] >> 6) << 2 * i;
            packed[i] |= (uint8_t)x;
            packed[i + 1] = (uint8_t)(x >> 8);
        }
        key->held_bytes = 0;
        if (key->packed.write(key->packed.state, packed, sizeof packed))
            return -1;
    }
    return 0;
}

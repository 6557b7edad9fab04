/* Bytes into and out of a Keccak state whose lanes are bit-interleaved. */
#include "backend/arm/arm.h"

#ifdef PQLIZARD_ARM

/* Iota's constants, each as its even bits and then its odd bits. */
__attribute__((used)) const uint32_t pqlizard_arm_round_constants[48] = {
    0x00000001, 0x00000000, 0x00000000, 0x00000089, 0x00000000, 0x8000008B, 0x00000000, 0x80008080,
    0x00000001, 0x0000008B, 0x00000001, 0x00008000, 0x00000001, 0x80008088, 0x00000001, 0x80000082,
    0x00000000, 0x0000000B, 0x00000000, 0x0000000A, 0x00000001, 0x00008082, 0x00000000, 0x00008003,
    0x00000001, 0x0000808B, 0x00000001, 0x8000000B, 0x00000001, 0x8000008A, 0x00000001, 0x80000081,
    0x00000000, 0x80000081, 0x00000000, 0x80000008, 0x00000000, 0x00000083, 0x00000000, 0x80008003,
    0x00000001, 0x80008088, 0x00000000, 0x80000088, 0x00000001, 0x00008000, 0x00000000, 0x80008082,
};

/* Whether the assembly can use the caller's bytes where they are. */
static int arm_is_whole_lane(const uint8_t *bytes, unsigned offset, unsigned length)
{
#ifdef __ARM_FEATURE_UNALIGNED
    (void)bytes;
#else
    if ((uintptr_t)bytes % 4u)
        return 0;
#endif
    return offset % 8u == 0 && length >= 8u;
}

void pqlizard_arm_absorb(pqlizard_keccak_state *state, const uint8_t *data, unsigned offset,
                         unsigned length)
{
    for (unsigned end = offset + length; offset < end;) {
        unsigned first = offset / 8u, whole = (end - offset) / 8u;
        if (arm_is_whole_lane(data, offset, end - offset)) {
            pqlizard_arm_absorb_lanes(state, data, first, whole);
            data += 8u * whole;
            offset += 8u * whole;
        } else {
            uint32_t lane[2] = {0, 0};
            do
                ((uint8_t *)lane)[offset++ % 8u] = *data++;
            while (offset % 8u && offset < end);
            pqlizard_arm_absorb_lanes(state, lane, first, 1);
        }
    }
}

void pqlizard_arm_squeeze(const pqlizard_keccak_state *state, uint8_t *out, unsigned offset,
                          unsigned length)
{
    for (unsigned end = offset + length; offset < end;) {
        unsigned first = offset / 8u, whole = (end - offset) / 8u;
        if (arm_is_whole_lane(out, offset, end - offset)) {
            pqlizard_arm_squeeze_lanes(state, out, first, whole);
            out += 8u * whole;
            offset += 8u * whole;
        } else {
            uint32_t lane[2];
            pqlizard_arm_squeeze_lanes(state, lane, first, 1);
            do
                *out++ = ((uint8_t *)lane)[offset++ % 8u];
            while (offset % 8u && offset < end);
        }
    }
}

#endif

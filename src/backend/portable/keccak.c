#include "backend/backend.h"
#include "backend/portable/keccak_scalar.h"

const uint64_t pqlizard_keccak_constants[24] = {
    0x0000000000000001u, 0x0000000000008082u, 0x800000000000808Au, 0x8000000080008000u,
    0x000000000000808Bu, 0x0000000080000001u, 0x8000000080008081u, 0x8000000000008009u,
    0x000000000000008Au, 0x0000000000000088u, 0x0000000080008009u, 0x000000008000000Au,
    0x000000008000808Bu, 0x800000000000008Bu, 0x8000000000008089u, 0x8000000000008003u,
    0x8000000000008002u, 0x8000000000000080u, 0x000000000000800Au, 0x800000008000000Au,
    0x8000000080008081u, 0x8000000000008080u, 0x0000000080000001u, 0x8000000080008008u,
};

void pqlizard_portable_permute(pqlizard_keccak_state *state, unsigned rounds)
{
    keccak_permute(state->lanes, rounds);
}

void pqlizard_portable_absorb(pqlizard_keccak_state *state, const uint8_t *data, unsigned offset,
                              unsigned length)
{
    for (unsigned end = offset + length, step; offset < end; offset += step, data += step) {
        step = offset % 8 == 0 && end - offset >= 8 ? 8 : 1;
        state->lanes[offset / 8] ^=
            step == 8 ? pqlizard_load64(data) : (uint64_t)*data << 8 * (offset % 8);
    }
}

void pqlizard_portable_squeeze(const pqlizard_keccak_state *state, uint8_t *out, unsigned offset,
                               unsigned length)
{
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    pqlizard_copy(out, (const uint8_t *)state->lanes + offset, length);
#else
    for (unsigned end = offset + length; offset < end; offset++)
        *out++ = (uint8_t)(state->lanes[offset / 8] >> 8 * (offset % 8));
#endif
}

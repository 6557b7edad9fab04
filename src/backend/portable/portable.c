/* The portable back end. No secret steers an address, so it is safe behind any cache. */
#include "backend/lanes/ring.h"

void pqlizard_portable_floyd(pqlizard_call *call, void *terms, unsigned n, unsigned weight)
{
    lanes_floyd(call, terms, n, weight);
}

void pqlizard_portable_add_noise(uint16_t *sum, const uint8_t *draws, unsigned count,
                                 const pqlizard_noise *noise)
{
    lanes_add_noise(sum, draws, count, noise, pqlizard_portable_unpack);
}

const pqlizard_backend pqlizard_backend_portable = {
    .name = "portable",
    .ring = &lanes_ring,
    .permute = pqlizard_portable_permute,
    .absorb = pqlizard_portable_absorb,
    .squeeze = pqlizard_portable_squeeze,
    .floyd = pqlizard_portable_floyd,
    .unpack = pqlizard_portable_unpack,
    .pack = pqlizard_portable_pack,
    .add_noise = pqlizard_portable_add_noise,
};

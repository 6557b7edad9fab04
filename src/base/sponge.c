#include "base/sponge.h"

void pqlizard_sponge_start(pqlizard_sponge *sponge, const pqlizard_backend *backend, unsigned rate,
                           unsigned rounds)
{
    pqlizard_wipe(&sponge->state, sizeof sponge->state);
    sponge->backend = backend;
    sponge->rate = (uint8_t)rate;
    sponge->rounds = (uint8_t)rounds;
    sponge->position = 0;
}

/* How many of `length` bytes fit in this block, after permuting if it is full. */
static unsigned sponge_step(pqlizard_sponge *sponge, size_t length)
{
    if (sponge->position == sponge->rate) {
        sponge->backend->permute(&sponge->state, sponge->rounds);
        sponge->position = 0;
    }
    return (unsigned)pqlizard_min(length, (size_t)(sponge->rate - sponge->position));
}

void pqlizard_sponge_absorb(pqlizard_sponge *sponge, const uint8_t *data, size_t length)
{
    for (unsigned step; length; data += step, length -= step) {
        step = sponge_step(sponge, length);
        sponge->backend->absorb(&sponge->state, data, sponge->position, step);
        sponge->position = (uint8_t)(sponge->position + step);
    }
}

void pqlizard_sponge_finish(pqlizard_sponge *sponge, uint8_t domain)
{
    const uint8_t padding[2] = {domain, 0x80};
    pqlizard_sponge_absorb(sponge, padding, 1);
    sponge->backend->absorb(&sponge->state, padding + 1, sponge->rate - 1u, 1);
    sponge->position = sponge->rate;
}

void pqlizard_sponge_squeeze(pqlizard_sponge *sponge, uint8_t *out, size_t length)
{
    for (unsigned step; length; out += step, length -= step) {
        step = sponge_step(sponge, length);
        sponge->backend->squeeze(&sponge->state, out, sponge->position, step);
        sponge->position = (uint8_t)(sponge->position + step);
    }
}

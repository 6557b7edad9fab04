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

/* Absorbs `suffix`, which holds the domain byte, and pads. */
static void sponge_pad(pqlizard_sponge *sponge, const uint8_t *suffix, size_t length)
{
    const uint8_t last = 0x80;
    pqlizard_sponge_absorb(sponge, suffix, length);
    sponge->backend->absorb(&sponge->state, &last, sponge->rate - 1u, 1);
    sponge->position = sponge->rate;
}

void pqlizard_sponge_finish(pqlizard_sponge *sponge, uint8_t domain)
{
    sponge_pad(sponge, &domain, 1);
}

/* A whole lane is quicker to absorb than part of one, and its zeros change nothing. */
void pqlizard_sponge_label(pqlizard_sponge *sponge, const uint8_t label[4])
{
    union {
        uint32_t words[2];
        uint8_t bytes[8];
    } suffix = {{0, 0}};
    pqlizard_store32(suffix.bytes, pqlizard_load32(label));
    suffix.bytes[4] = PQLIZARD_DOMAIN_XOF;
    sponge_pad(sponge, suffix.bytes, sponge->position % 8u ? 5 : 8);
}

void pqlizard_sponge_squeeze(pqlizard_sponge *sponge, uint8_t *out, size_t length)
{
    for (unsigned step; length; out += step, length -= step) {
        step = sponge_step(sponge, length);
        sponge->backend->squeeze(&sponge->state, out, sponge->position, step);
        sponge->position = (uint8_t)(sponge->position + step);
    }
}

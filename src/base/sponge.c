#include "base/sponge.h"

void pqlizard_sponge_start(pqlizard_sponge *sponge, const pqlizard_backend *backend, unsigned rate,
                           unsigned rounds)
{
    sponge->backend = backend;
    sponge->rate = (uint8_t)rate;
    sponge->rounds = (uint8_t)rounds;
    sponge->position = 0;
    pqlizard_wipe(&sponge->state, sizeof sponge->state);
}

/* Permutes if the block is full, and returns the position in it. */
PQLIZARD_INLINE unsigned sponge_ready(pqlizard_sponge *sponge)
{
    if (sponge->position != sponge->rate)
        return sponge->position;
    sponge->backend->permute(&sponge->state, sponge->rounds);
    return 0;
}

/* Moves on from `at` by as many of `length` bytes as the block has, and returns that number. */
PQLIZARD_INLINE unsigned sponge_step(pqlizard_sponge *sponge, unsigned at, size_t length)
{
    unsigned step = (unsigned)pqlizard_min(length, sponge->rate - at);
    sponge->position = (uint8_t)(at + step);
    return step;
}

void pqlizard_sponge_absorb(pqlizard_sponge *sponge, const uint8_t *data, size_t length)
{
    while (length) {
        unsigned at = sponge_ready(sponge), step = sponge_step(sponge, at, length);
        sponge->backend->absorb(&sponge->state, data, at, step);
        data += step;
        length -= step;
    }
}

/* The padding's last bit. Its first is in the domain byte. */
PQLIZARD_INLINE void sponge_pad(pqlizard_sponge *sponge)
{
    const uint8_t last = 0x80;
    sponge->position = sponge->rate;
    sponge->backend->absorb(&sponge->state, &last, sponge->rate - 1u, 1);
}

void pqlizard_sponge_finish(pqlizard_sponge *sponge, uint8_t domain)
{
    pqlizard_sponge_absorb(sponge, &domain, 1);
    sponge_pad(sponge);
}

/* A whole lane is quicker to absorb than part of one, and its zeros change nothing. */
void pqlizard_sponge_label(pqlizard_sponge *sponge, const uint8_t label[4])
{
    union {
        uint32_t words[2];
        uint8_t bytes[8];
    } suffix = {{0, 0}};
    pqlizard_copy(suffix.bytes, label, 4);
    suffix.bytes[4] = PQLIZARD_DOMAIN_XOF;
    if (sponge->position % 8u)
        pqlizard_sponge_absorb(sponge, suffix.bytes, 5);
    else
        sponge->backend->absorb(&sponge->state, suffix.bytes, sponge_ready(sponge), 8);
    sponge_pad(sponge);
}

void pqlizard_sponge_squeeze(pqlizard_sponge *sponge, uint8_t *out, size_t length)
{
    while (length) {
        unsigned at = sponge_ready(sponge), step = sponge_step(sponge, at, length);
        sponge->backend->squeeze(&sponge->state, out, at, step);
        out += step;
        length -= step;
    }
}

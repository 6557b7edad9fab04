/* The Keccak sponge, on a back end's permutation. */
#ifndef PQLIZARD_BASE_SPONGE_H
#define PQLIZARD_BASE_SPONGE_H

#include "backend/backend.h"

#define PQLIZARD_RATE_128   168u
#define PQLIZARD_RATE_256   136u
#define PQLIZARD_DOMAIN_XOF 0x1Fu /* SHAKE's, and TurboSHAKE's default */

/* The state comes last, since small cores reach nearer fields with shorter instructions. */
typedef struct {
    const pqlizard_backend *backend;
    uint8_t rate;
    uint8_t rounds;
    uint8_t position;
    pqlizard_keccak_state state;
} pqlizard_sponge;

/* Start, absorb any number of times, finish, then squeeze any number of times. The owner wipes. */
void pqlizard_sponge_start(pqlizard_sponge *sponge, const pqlizard_backend *backend, unsigned rate,
                           unsigned rounds);
void pqlizard_sponge_absorb(pqlizard_sponge *sponge, const uint8_t *data, size_t length);
void pqlizard_sponge_finish(pqlizard_sponge *sponge, uint8_t domain);
void pqlizard_sponge_squeeze(pqlizard_sponge *sponge, uint8_t *out, size_t length);

/* Absorbs a label and finishes with PQLIZARD_DOMAIN_XOF. */
void pqlizard_sponge_label(pqlizard_sponge *sponge, const uint8_t label[4]);

#endif

/* TupleHash256 (SP 800-185) of one string, with no customization, for the round-1 sampler. */
#ifndef PQLIZARD_BASE_TUPLEHASH_H
#define PQLIZARD_BASE_TUPLEHASH_H

#include "base/sponge.h"

typedef struct {
    pqlizard_sponge named; /* after the first block, which holds only the function's name */
    pqlizard_sponge sponge;
} pqlizard_tuplehash;

/* Start once. Then, any number of times, absorb a string and squeeze up to out_length bytes from
 * hash->sponge. Both lengths are from 32 to 8191. The owner wipes. */
void pqlizard_tuplehash_start(pqlizard_tuplehash *hash, const pqlizard_backend *backend);
void pqlizard_tuplehash_absorb(pqlizard_tuplehash *hash, const uint8_t *data, size_t length,
                               size_t out_length);

#endif

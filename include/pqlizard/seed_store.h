/* Randomness for a board that has no generator: a secret seed, given to it once by
 * `pqlizard export`, that moves forward in EEPROM or flash at every boot.
 *
 *     pqlizard_seed_store store;
 *     pqlizard_kem kem = {..., .random = {pqlizard_seed_store_fill, &store}};
 *     if (pqlizard_seed_store_open(&store, &storage, NULL, 0) != PQLIZARD_OK)
 *         halt();
 *
 * No output repeats, wherever the power fails. That holds only while the stored bytes are never
 * put back to an earlier value, nor copied to another board. */
#ifndef PQLIZARD_SEED_STORE_H
#define PQLIZARD_SEED_STORE_H

#include "pqlizard/kem.h"

#define PQLIZARD_SEED_SLOT_BYTES  48u
#define PQLIZARD_SEED_STORE_BYTES (2u * PQLIZARD_SEED_SLOT_BYTES)

/* Where the store lives. Each call covers one whole slot, at offset 0 or SLOT_BYTES, and returns 0
 * on success. `write` returns only when the bytes are stored, and must not disturb the other slot
 * even if the power fails: in flash, give each slot a page of its own. */
typedef struct {
    int (*read)(void *state, uint8_t *out, size_t offset, size_t length);
    int (*write)(void *state, const uint8_t *data, size_t offset, size_t length);
    void *state;
} pqlizard_storage;

/* The generator in RAM. It serves one thread, and must not be copied. All zero is closed. */
typedef struct {
    uint8_t key[PQLIZARD_SEED_BYTES];
    uint8_t is_open;
} pqlizard_seed_store;

/* Call once a boot. It stores the next seed, erases this one, and reads both back before it opens
 * the generator. Any `entropy` is mixed into both the generator and the next seed.
 * PQLIZARD_ERROR_SEED means that the board was never provisioned, or that its store is damaged. */
PQLIZARD_API pqlizard_status pqlizard_seed_store_open(pqlizard_seed_store *store,
                                                      const pqlizard_storage *storage,
                                                      const uint8_t *entropy, size_t length);

/* A pqlizard_random's `fill`, whose state is a pqlizard_seed_store. It fails unless that is open.
 * It touches no storage, and what it leaves in RAM reveals no earlier output. */
PQLIZARD_API int pqlizard_seed_store_fill(void *store, uint8_t *out, size_t length);

/* Adds entropy of any quality for the rest of this boot. Known bytes do no harm. */
PQLIZARD_API pqlizard_status pqlizard_seed_store_mix(pqlizard_seed_store *store,
                                                     const uint8_t *entropy, size_t length);

PQLIZARD_API void pqlizard_seed_store_close(pqlizard_seed_store *store);

/* For provisioning tools: the bytes of a new store. The seed must be uniformly random and secret,
 * and the result must go to one board, once. */
PQLIZARD_API void pqlizard_seed_store_format(uint8_t image[PQLIZARD_SEED_STORE_BYTES],
                                             const uint8_t seed[PQLIZARD_SEED_BYTES]);

#endif

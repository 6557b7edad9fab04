/* Everything that one key exchange needs, each buffer of its exact size so that sanitizers see any
 * overrun, and starting `offset` bytes past an aligned address. */
#ifndef TESTS_ASSURANCE_BUFFERS_H
#define TESTS_ASSURANCE_BUFFERS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pqlizard/stream.h"

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition);                        \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

typedef struct {
    pqlizard_kem kem;
    const pqlizard_scheme *set;
    uint8_t *seed, *coins, *public_key, *private_key, *ciphertext, *shared, *storage, *work;
    size_t offset;
} buffers;

static inline uint8_t *buffer_new(size_t bytes, size_t offset)
{
    uint8_t *memory = calloc(bytes + offset + !bytes, 1);
    CHECK(memory);
    return memory + offset;
}

static inline buffers buffers_new(const pqlizard_scheme *set, const pqlizard_backend *backend,
                                  size_t offset)
{
    buffers b = {
        .set = set,
        .seed = buffer_new(PQLIZARD_SEED_BYTES, offset),
        .coins = buffer_new(set->coins_bytes, offset),
        .public_key = buffer_new(set->public_bytes, offset),
        .private_key = buffer_new(set->private_bytes, offset),
        .ciphertext = buffer_new(set->ciphertext_bytes, offset),
        .shared = buffer_new(set->shared_bytes, offset),
        .storage = buffer_new(set->prepared_private_bytes, offset),
        .work = buffer_new(set->work_bytes, offset),
        .offset = offset,
    };
    b.kem = (pqlizard_kem){set, b.work, set->work_bytes, {NULL, NULL}, backend};
    return b;
}

static inline void buffers_free(const buffers *b)
{
    uint8_t *all[] = {b->seed,       b->coins,  b->public_key, b->private_key,
                      b->ciphertext, b->shared, b->storage,    b->work};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        free(all[i] - b->offset);
}

static inline pqlizard_status buffers_keygen(const buffers *b)
{
    return pqlizard_keygen_from_seed(&b->kem, b->public_key, b->set->public_bytes, b->private_key,
                                     b->set->private_bytes, b->seed, PQLIZARD_SEED_BYTES);
}

static inline pqlizard_status buffers_encaps(const buffers *b)
{
    return pqlizard_encaps_from_coins(&b->kem, b->shared, b->set->shared_bytes, b->ciphertext,
                                      b->set->ciphertext_bytes, b->public_key, b->set->public_bytes,
                                      b->coins, b->set->coins_bytes);
}

static inline pqlizard_status buffers_decaps(const buffers *b)
{
    return pqlizard_decaps(&b->kem, b->shared, b->set->shared_bytes, b->ciphertext,
                           b->set->ciphertext_bytes, b->private_key, b->set->private_bytes);
}

static inline pqlizard_status buffers_prepare(const buffers *b, pqlizard_private_key *key)
{
    pqlizard_status status =
        pqlizard_open_private(&b->kem, key, b->private_key, b->set->private_bytes);
    return status
               ? status
               : pqlizard_prepare_private(&b->kem, key, b->storage, b->set->prepared_private_bytes);
}

static inline pqlizard_status buffers_decaps_opened(const buffers *b,
                                                    const pqlizard_private_key *key)
{
    return pqlizard_decaps_opened(&b->kem, b->shared, b->set->shared_bytes, b->ciphertext,
                                  b->set->ciphertext_bytes, key);
}

#endif

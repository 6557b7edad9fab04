/* The stored-seed generator of docs/provisioning.md.
 *
 * A seed yields output only after it has been erased and its successor stored. So no seed in
 * storage has been used, nor has any that follows from it. If a power cut leaves two valid slots,
 * either will therefore do, and no counter is needed to tell the newer one. */
#include "pqlizard/seed_store.h"

#include "base/mask.h"
#include "base/sponge.h"

#define SEED_LABEL_BYTES 4u
#define SEED_CHECK_AT    (SEED_LABEL_BYTES + PQLIZARD_SEED_BYTES)
#define SEED_ERASED      0xFF

enum { SEED_FOR_CHECK = 1, SEED_FOR_BOOT, SEED_FOR_OUTPUT, SEED_FOR_MIX };

/* Byte by byte, since a constant array would take an AVR's RAM. The last is the version. */
static void seed_put_label(uint8_t label[SEED_LABEL_BYTES])
{
    label[0] = 'P';
    label[1] = 'Q';
    label[2] = 'S';
    label[3] = 1;
}

/* For a frame that holds a sponge. Only Keccak ran below it, so half of the usual wipe will do. The
 * whole would add to the deepest stack of a call that draws randomness. */
static PQLIZARD_NOINLINE void seed_wipe_spills(void)
{
    uint8_t dead[PQLIZARD_STACK_WIPE_BYTES / 2];

    pqlizard_wipe(dead, sizeof dead);
}

/* Starts TurboSHAKE256(label, key, purpose, data). */
static void seed_derive(pqlizard_sponge *sponge, uint8_t purpose, const uint8_t *key,
                        const uint8_t *data, size_t length)
{
    uint8_t label[SEED_LABEL_BYTES];

    seed_put_label(label);
    pqlizard_sponge_start(sponge, pqlizard_backend_at(0), PQLIZARD_RATE_256, 12);
    pqlizard_sponge_absorb(sponge, label, sizeof label);
    pqlizard_sponge_absorb(sponge, key, PQLIZARD_SEED_BYTES);
    pqlizard_sponge_absorb(sponge, &purpose, 1);
    pqlizard_sponge_absorb(sponge, data, length);
    pqlizard_sponge_finish(sponge, PQLIZARD_DOMAIN_XOF);
}

/* Writes the label and the check around the seed that is in `slot`. */
static void seed_complete_slot(pqlizard_sponge *sponge, uint8_t *slot)
{
    seed_put_label(slot);
    seed_derive(sponge, SEED_FOR_CHECK, slot + SEED_LABEL_BYTES, NULL, 0);
    pqlizard_sponge_squeeze(sponge, slot + SEED_CHECK_AT, PQLIZARD_SEED_SLOT_BYTES - SEED_CHECK_AT);
}

/* Only the verdict is public. */
static int seed_slots_differ(const uint8_t *a, const uint8_t *b)
{
    uint8_t differ = pqlizard_differ(a, b, PQLIZARD_SEED_SLOT_BYTES);

    PQLIZARD_DECLASSIFY(&differ, sizeof differ);
    return differ;
}

typedef struct {
    pqlizard_sponge sponge;
    uint8_t slot[PQLIZARD_SEED_SLOT_BYTES];
    uint8_t found[PQLIZARD_SEED_SLOT_BYTES];
} seed_boot;

/* Leaves the first valid slot in boot->slot. It passes over a slot that cannot be read, as a torn
 * page of flash with error correction cannot. */
static pqlizard_status seed_find(seed_boot *boot, const pqlizard_storage *storage, size_t *offset)
{
    pqlizard_status failure = PQLIZARD_ERROR_SEED;

    for (*offset = 0; *offset < PQLIZARD_SEED_STORE_BYTES; *offset += sizeof boot->slot) {
        if (storage->read(storage->state, boot->found, *offset, sizeof boot->found)) {
            failure = PQLIZARD_ERROR_READ;
            continue;
        }
        pqlizard_copy(boot->slot, boot->found, sizeof boot->slot);
        seed_complete_slot(&boot->sponge, boot->slot);
        if (!seed_slots_differ(boot->slot, boot->found))
            return PQLIZARD_OK;
    }
    return failure;
}

/* Stores boot->slot and reads it back: a worn cell or a locked page fails without a sign. */
static pqlizard_status seed_save(seed_boot *boot, const pqlizard_storage *storage, size_t offset)
{
    if (storage->write(storage->state, boot->slot, offset, sizeof boot->slot))
        return PQLIZARD_ERROR_WRITE;
    if (storage->read(storage->state, boot->found, offset, sizeof boot->found))
        return PQLIZARD_ERROR_READ;
    return seed_slots_differ(boot->slot, boot->found) ? PQLIZARD_ERROR_WRITE : PQLIZARD_OK;
}

static pqlizard_status seed_advance(seed_boot *boot, uint8_t *key, const pqlizard_storage *storage,
                                    const uint8_t *entropy, size_t length)
{
    uint8_t *seed = boot->slot + SEED_LABEL_BYTES;
    size_t current;
    pqlizard_status status = seed_find(boot, storage, &current);

    if (status != PQLIZARD_OK)
        return status;
    seed_derive(&boot->sponge, SEED_FOR_BOOT, seed, entropy, length);
    pqlizard_sponge_squeeze(&boot->sponge, seed, PQLIZARD_SEED_BYTES);
    pqlizard_sponge_squeeze(&boot->sponge, key, PQLIZARD_SEED_BYTES);
    seed_complete_slot(&boot->sponge, boot->slot);
    status = seed_save(boot, storage, PQLIZARD_SEED_SLOT_BYTES - current);
    if (status != PQLIZARD_OK)
        return status;
    pqlizard_fill(boot->slot, SEED_ERASED, sizeof boot->slot);
    return seed_save(boot, storage, current);
}

static PQLIZARD_NOINLINE pqlizard_status seed_run_boot(uint8_t *key,
                                                       const pqlizard_storage *storage,
                                                       const uint8_t *entropy, size_t length)
{
    seed_boot boot;
    pqlizard_status status = seed_advance(&boot, key, storage, entropy, length);

    pqlizard_wipe(&boot, sizeof boot);
    seed_wipe_spills();
    return status;
}

pqlizard_status pqlizard_seed_store_open(pqlizard_seed_store *store,
                                         const pqlizard_storage *storage, const uint8_t *entropy,
                                         size_t length)
{
    pqlizard_seed_store_close(store);
    if (!store || !storage || !storage->read || !storage->write || (length && !entropy))
        return PQLIZARD_ERROR_ARGUMENT;
    pqlizard_status status = seed_run_boot(store->key, storage, entropy, length);
    if (status == PQLIZARD_OK)
        store->is_open = 1;
    else
        pqlizard_seed_store_close(store);
    pqlizard_wipe_stack();
    return status;
}

/* Replaces the key, and then gives `length` bytes. */
static PQLIZARD_NOINLINE void seed_ratchet(pqlizard_seed_store *store, uint8_t purpose,
                                           const uint8_t *data, size_t data_bytes, uint8_t *out,
                                           size_t length)
{
    pqlizard_sponge sponge;

    seed_derive(&sponge, purpose, store->key, data, data_bytes);
    pqlizard_sponge_squeeze(&sponge, store->key, sizeof store->key);
    pqlizard_sponge_squeeze(&sponge, out, length);
    pqlizard_wipe(&sponge, sizeof sponge);
    seed_wipe_spills();
}

int pqlizard_seed_store_fill(void *state, uint8_t *out, size_t length)
{
    pqlizard_seed_store *store = state;

    if (!store || store->is_open != 1 || (length && !out))
        return PQLIZARD_ERROR_SEED;
    seed_ratchet(store, SEED_FOR_OUTPUT, NULL, 0, out, length);
    pqlizard_wipe_stack();
    return PQLIZARD_OK;
}

pqlizard_status pqlizard_seed_store_mix(pqlizard_seed_store *store, const uint8_t *entropy,
                                        size_t length)
{
    if (!store || (length && !entropy))
        return PQLIZARD_ERROR_ARGUMENT;
    if (store->is_open != 1)
        return PQLIZARD_ERROR_SEED;
    seed_ratchet(store, SEED_FOR_MIX, entropy, length, NULL, 0);
    pqlizard_wipe_stack();
    return PQLIZARD_OK;
}

void pqlizard_seed_store_close(pqlizard_seed_store *store)
{
    if (store)
        pqlizard_wipe(store, sizeof *store);
}

void pqlizard_seed_store_format(uint8_t image[PQLIZARD_SEED_STORE_BYTES],
                                const uint8_t seed[PQLIZARD_SEED_BYTES])
{
    pqlizard_sponge sponge;

    pqlizard_fill(image, SEED_ERASED, PQLIZARD_SEED_STORE_BYTES);
    pqlizard_copy(image + SEED_LABEL_BYTES, seed, PQLIZARD_SEED_BYTES);
    seed_complete_slot(&sponge, image);
    pqlizard_wipe(&sponge, sizeof sponge);
    pqlizard_wipe_stack();
}

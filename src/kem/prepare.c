/* Prepared keys: a, b and s expanded once, in the back end's form. Only ring sets have them. */
#include "kem/transform.h"
#include "pke/ring.h"

/* Writes a or b as packed coefficients. */
static void prepare_packed(pqlizard_call *call, const pqlizard_writer *out,
                           const pqlizard_public_key *key, unsigned part)
{
    size_t mark = call->used, total = (size_t)(call->scheme->n / 8u) * call->scheme->log_q;
    size_t step = (size_t)(pqlizard_min(pqlizard_ring_of(call)->chunk, call->scheme->n) / 8u) *
                  call->scheme->log_q;
    uint8_t *scratch = pqlizard_take(call, step);
    pqlizard_source source;
    call->scheme->format->encoding.key_source(call, &source, key, part);
    for (size_t done = 0; done < total && !call->failure; done += step)
        pqlizard_write(call, out, pqlizard_next(call, &source, scratch, step), step);
    call->used = mark;
}

/* Fills aligned storage with a and b, and returns where they end. */
static uint8_t *prepare_public(pqlizard_call *call, uint8_t *next, const pqlizard_public_key *key)
{
    size_t mark = call->used;
    for (unsigned part = PQLIZARD_FIRST; part <= PQLIZARD_SECOND; part++) {
        pqlizard_product product;
        pqlizard_ring_shape(call, &product, part == PQLIZARD_FIRST ? PQLIZARD_A_R : PQLIZARD_B_R);
        if (pqlizard_ring_of(call)->prepares_operands) {
            pqlizard_source source;
            call->scheme->format->encoding.key_source(call, &source, key, part);
            pqlizard_ring_load(call, &product, next, &source);
        } else {
            uint8_t *cursor = next;
            pqlizard_writer out = {pqlizard_write_memory, &cursor};
            prepare_packed(call, &out, key, part);
        }
        next += pqlizard_ring_prepared_bytes(call, &product);
        call->used = mark;
    }
    return next;
}

/* Fills aligned storage with the rejection secret and s. */
PQLIZARD_NOINLINE static void prepare_secret(pqlizard_call *call, uint8_t *storage,
                                             const pqlizard_public_key *key)
{
    pqlizard_product product;
    pqlizard_ring_shape(call, &product, PQLIZARD_C1_S);
    const void *s = call->scheme->format->read_secret(call, storage, key);
    if (s)
        pqlizard_copy(storage + pqlizard_aligned(call->scheme->coins_bytes), s,
                      pqlizard_ring_of(call)->ternary_bytes(call, &product));
}

/* The aligned start of the storage, or null if there is nothing to prepare or the call has failed.
 * The size is worked out here, since a back end that the caller brings may need more than the
 * scheme states. */
static uint8_t *prepare_storage(pqlizard_call *call, const pqlizard_public_key *key, void *storage,
                                size_t storage_bytes, int with_secret)
{
    if (!pqlizard_require_key(call, key) || !call->scheme->prepared_public_bytes ||
        !pqlizard_require(call, storage != NULL, PQLIZARD_ERROR_ARGUMENT))
        return NULL;
    pqlizard_product product;
    size_t bytes = pqlizard_padding(storage);
    for (unsigned which = PQLIZARD_A_R; which <= PQLIZARD_B_R; which++) {
        pqlizard_ring_shape(call, &product, which);
        bytes += pqlizard_ring_prepared_bytes(call, &product);
    }
    pqlizard_ring_shape(call, &product, PQLIZARD_C1_S);
    if (with_secret)
        bytes += pqlizard_aligned(call->scheme->coins_bytes) +
                 pqlizard_ring_of(call)->ternary_bytes(call, &product);
    if (!pqlizard_require(call, bytes <= storage_bytes, PQLIZARD_ERROR_LENGTH))
        return NULL;
    return (uint8_t *)storage + pqlizard_padding(storage);
}

pqlizard_status pqlizard_prepare_public(const pqlizard_kem *kem, pqlizard_public_key *key,
                                        void *storage, size_t storage_bytes)
{
    pqlizard_call call;
    uint8_t *start =
        pqlizard_begin(&call, kem) ? prepare_storage(&call, key, storage, storage_bytes, 0) : NULL;
    if (start) {
        prepare_public(&call, start, key);
        key->prepared = call.failure ? NULL : start;
        key->backend = call.backend;
    }
    return pqlizard_end(&call);
}

pqlizard_status pqlizard_prepare_private(const pqlizard_kem *kem, pqlizard_private_key *key,
                                         void *storage, size_t storage_bytes)
{
    pqlizard_call call;
    if (!key)
        return PQLIZARD_ERROR_ARGUMENT;
    uint8_t *start = pqlizard_begin(&call, kem)
                         ? prepare_storage(&call, &key->public_key, storage, storage_bytes, 1)
                         : NULL;
    if (start) {
        uint8_t *secret = prepare_public(&call, start, &key->public_key);
        prepare_secret(&call, secret, &key->public_key);
        if (call.failure)
            pqlizard_wipe(storage, storage_bytes);
        key->prepared = call.failure ? NULL : secret;
        key->public_key.prepared = call.failure ? NULL : start;
        key->public_key.backend = call.backend;
    }
    return pqlizard_end(&call);
}

pqlizard_status pqlizard_expand_public(const pqlizard_kem *kem, const pqlizard_writer *out,
                                       const pqlizard_public_key *key)
{
    pqlizard_call call;
    if (pqlizard_begin(&call, kem) && pqlizard_require_key(&call, key) &&
        pqlizard_require(&call, out && out->write && !call.scheme->m, PQLIZARD_ERROR_ARGUMENT)) {
        prepare_packed(&call, out, key, PQLIZARD_FIRST);
        prepare_packed(&call, out, key, PQLIZARD_SECOND);
    }
    return pqlizard_end(&call);
}

#include "kem/transform.h"

#include "base/mask.h"

PQLIZARD_NOINLINE void pqlizard_run_keygen(pqlizard_call *call, const pqlizard_writer *public_out,
                                           const pqlizard_writer *secret_out, const uint8_t *seed)
{
    if (!seed)
        seed = pqlizard_take_random(call, NULL, PQLIZARD_SEED_BYTES);
    if (!call->failure)
        call->scheme->format->keygen(call, public_out, secret_out, seed);
}

/* Encryption with all of its randomness derived from the message, so that it can be repeated. */
static void transform_encrypt(pqlizard_call *call, const pqlizard_writer *out,
                              const pqlizard_public_key *key, const uint8_t *message)
{
    const pqlizard_scheme *set = call->scheme;
    size_t mark = call->used;
    const void *r = set->format->derive_r(call, key, message);
    if (!r)
        return;
    set->pke->encrypt(call, &set->format->encoding, out, key, r, message);
    call->used = mark;

    uint8_t *tag = pqlizard_take(call, set->tag_bytes);
    if (tag && set->tag_bytes) {
        set->format->tag(call, tag, message);
        pqlizard_write(call, out, tag, set->tag_bytes);
    }
    call->used = mark;
}

PQLIZARD_NOINLINE void pqlizard_run_encaps(pqlizard_call *call, uint8_t *shared,
                                           const pqlizard_writer *out,
                                           const pqlizard_public_key *key, const uint8_t *coins)
{
    const pqlizard_scheme *set = call->scheme;
    const uint8_t *message = coins ? coins : pqlizard_take_random(call, NULL, set->coins_bytes);
    if (call->failure)
        return;

    /* A ciphertext that is going into memory is hashed in one piece at the end, which is faster.
     * Any other is hashed on its way out. */
    pqlizard_writer both[2] = {*out}, tee = {pqlizard_write_both, both};
    pqlizard_writer *transcript = set->binds_ciphertext ? &both[1] : NULL;
    const uint8_t *memory = pqlizard_writer_memory(out);
    if (transcript)
        set->format->start_transcript(call, transcript);

    /* A vector unit hashes a key that needs no transcript alongside r. It waits in the work area,
     * so that every back end writes `shared` last. */
    uint8_t *early = NULL;
    if (!transcript && pqlizard_hashes_many(call->backend, set->coins_bytes))
        early = pqlizard_take(call, set->shared_bytes);
    if (early)
        set->format->derive_shared(call, early, key, NULL, message, 0);
    transform_encrypt(call, transcript && !memory ? &tee : out, key, message);
    if (transcript && memory)
        pqlizard_write(call, transcript, memory, set->ciphertext_bytes);
    if (early)
        pqlizard_copy(shared, early, set->shared_bytes);
    else /* in a failed call too: a format may have stack of its own to wipe */
        set->format->derive_shared(call, shared, key, transcript, message, 0);
}

/* A writer's state: it compares what it gets with a ciphertext, and keeps none of it. */
typedef struct {
    const uint8_t *expected;
    uint8_t differs; /* a secret mask */
} comparison;

static int transform_compare(void *state, const uint8_t *data, size_t length)
{
    comparison *compared = state;
    compared->differs |= pqlizard_differ(compared->expected, data, length);
    compared->expected += length;
    return 0;
}

PQLIZARD_INLINE void transform_transcribe(pqlizard_call *call, pqlizard_writer *transcript,
                                          const uint8_t *ciphertext)
{
    call->scheme->format->start_transcript(call, transcript);
    pqlizard_write(call, transcript, ciphertext, call->scheme->ciphertext_bytes);
}

PQLIZARD_NOINLINE void pqlizard_run_decaps(pqlizard_call *call, uint8_t *shared,
                                           const uint8_t *ciphertext,
                                           const pqlizard_private_key *key)
{
    const pqlizard_scheme *set = call->scheme;
    const pqlizard_format *format = set->format;
    uint8_t *message = pqlizard_take(call, 2u * set->coins_bytes);
    size_t mark = call->used;
    if (!message)
        return;

    /* A prepared private key is the rejection secret, then s. */
    const uint8_t *rejection = key->prepared ? key->prepared : message + set->coins_bytes;
    const void *s = key->prepared
                        ? key->prepared + pqlizard_aligned(set->coins_bytes)
                        : format->read_secret(call, message + set->coins_bytes, &key->public_key);
    if (!s)
        return;
    set->pke->decrypt(call, &format->encoding, message, s, ciphertext);
    call->used = mark;

    /* A vector unit hashes the ciphertext alongside r. A small core has no room for that. */
    pqlizard_writer transcript;
    int early = pqlizard_hashes_many(call->backend, set->ciphertext_bytes);
    if (early)
        transform_transcribe(call, &transcript, ciphertext);

    comparison compared = {ciphertext, 0};
    pqlizard_writer writer = {transform_compare, &compared};
    transform_encrypt(call, &writer, &key->public_key, message);
    if (call->failure)
        return;

    pqlizard_copy_if(message, rejection, set->coins_bytes, compared.differs);
    if (!early)
        transform_transcribe(call, &transcript, ciphertext);
    if (!call->failure)
        format->derive_shared(call, shared, &key->public_key, &transcript, message,
                              compared.differs);
}

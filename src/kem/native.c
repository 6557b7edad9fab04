/* The format of the native sets, step by step as docs/formats.md gives it. */
#include "base/mask.h"
#include "kem/digest.h"
#include "kem/format.h"
#include "pke/ring.h"
#include "sample/expand.h"

#define PQLIZARD_RHO_BYTES   32u
#define PQLIZARD_BLANK_BYTES 32u

/* A public key is checked this many bytes at a time, unless it is in memory. */
#define PQLIZARD_CHECK_BYTES 128u

PQLIZARD_INLINE size_t native_draw_bytes(unsigned weight)
{
    return 2u * weight + (weight + 7u) / 8u;
}

/* The rest of FixedWeight, once its stream is at `terms`: gives the ternary operand of a product.
 * The work area from `mark` on is given back first. */
static const void *native_fixed_weight(pqlizard_call *call, uint16_t *terms, unsigned which,
                                       size_t mark)
{
    const pqlizard_scheme *set = call->scheme;
    if (call->failure)
        return NULL;
    call->used = mark;
    call->backend->floyd(call, terms, set->n,
                         which == PQLIZARD_A_R ? set->weight_r : set->weight_s);
    call->used = mark;
    pqlizard_ring_place(call, terms, which);
    return call->failure ? NULL : terms;
}

/* The start of rho || z, and the stream of s. */
static void native_expand_seed(pqlizard_call *call, uint8_t *rho_z, size_t length, uint16_t *s,
                               const uint8_t *seed)
{
    size_t draw_bytes = native_draw_bytes(call->scheme->weight_s);
    pqlizard_expand_both(call, (pqlizard_expansion){rho_z, length, PQLIZARD_PURPOSE_KEY},
                         (pqlizard_expansion){(uint8_t *)s, draw_bytes, PQLIZARD_PURPOSE_SECRET},
                         seed);
}

static void native_uniform(pqlizard_call *call, pqlizard_source *source, const uint8_t *rho)
{
    pqlizard_expand_source(call, source, call->scheme->uniform_rate, PQLIZARD_PURPOSE_UNIFORM, rho,
                           PQLIZARD_RHO_BYTES);
}

static void native_key_source(pqlizard_call *call, pqlizard_source *source,
                              const pqlizard_public_key *key, unsigned part)
{
    *source = key->source;
    if (part == PQLIZARD_SECOND) {
        source->offset += PQLIZARD_RHO_BYTES;
        return;
    }
    uint8_t *rho = pqlizard_take(call, PQLIZARD_RHO_BYTES);
    if (rho)
        native_uniform(call, source, pqlizard_next(call, source, rho, PQLIZARD_RHO_BYTES));
}

static void native_ciphertext_source(pqlizard_call *call, pqlizard_source *source,
                                     const uint8_t *ciphertext, unsigned part)
{
    source->bytes = ciphertext;
    source->offset = part == PQLIZARD_FIRST ? 0 : call->scheme->n; /* c1 has a byte a coefficient */
}

static void native_write(pqlizard_call *call, const pqlizard_writer *out,
                         const uint16_t *coefficients, unsigned count, unsigned width)
{
    size_t mark = call->used, bytes = (size_t)(count / 8) * width;
    uint8_t *packed = pqlizard_take(call, bytes);
    if (!packed)
        return;
    call->backend->pack(packed, coefficients, count, width, call->scheme->log_q - width);
    pqlizard_write(call, out, packed, bytes);
    call->used = mark;
}

static void native_keygen(pqlizard_call *call, const pqlizard_writer *public_out,
                          const pqlizard_writer *secret_out, const uint8_t *seed)
{
    const pqlizard_scheme *set = call->scheme;
    pqlizard_product product;
    pqlizard_source stream;
    pqlizard_ring_shape(call, &product, PQLIZARD_A_S);
    uint8_t *rho = pqlizard_take(call, PQLIZARD_RHO_BYTES);
    uint16_t *s = pqlizard_ring_take_terms(call, PQLIZARD_A_S);
    if (!s)
        return;
    native_expand_seed(call, rho, PQLIZARD_RHO_BYTES, s, seed);
    product.u = native_fixed_weight(call, s, PQLIZARD_A_S, call->used);
    void *a = pqlizard_take(call, pqlizard_ring_of(call)->dense_bytes(call, &product));
    if (!a)
        return;

    size_t mark = call->used;
    native_uniform(call, &stream, rho);
    pqlizard_ring_load(call, &product, a, &stream);
    product.v = a;
    call->used = mark;

    /* The fingerprint comes from these bytes as they are made, never from a stored copy. A key that
     * is going into memory is hashed in one piece at the end, which is faster. */
    pqlizard_writer both[2] = {*public_out}, tee = {pqlizard_write_both, both};
    const uint8_t *memory = pqlizard_writer_memory(public_out);
    const pqlizard_writer *out = memory ? public_out : &tee;
    pqlizard_digest_start(call, &both[1], set->public_bytes);
    pqlizard_expand_source(call, &stream, PQLIZARD_RATE_256, PQLIZARD_PURPOSE_NOISE, seed,
                           PQLIZARD_SEED_BYTES);
    pqlizard_write(call, out, rho, PQLIZARD_RHO_BYTES);
    pqlizard_ring_generate(call, &pqlizard_native_format.encoding, out, &product, &stream);
    if (memory)
        pqlizard_write(call, &both[1], memory, set->public_bytes);

    uint8_t *fingerprint = rho;
    pqlizard_digest_finish(call, fingerprint, &both[1]);
    pqlizard_write(call, secret_out, seed, PQLIZARD_SEED_BYTES);
    pqlizard_write(call, secret_out, fingerprint, PQLIZARD_DIGEST_BYTES);
}

int pqlizard_has_blank_block(const uint8_t *data, size_t length)
{
    for (const uint8_t *end = data + length; data < end; data += PQLIZARD_BLANK_BYTES) {
        uint8_t i = 1;
        while (data[i] == data[0])
            if (++i == PQLIZARD_BLANK_BYTES)
                return 1;
    }
    return 0;
}

static void native_check_public(pqlizard_call *call, pqlizard_public_key *key)
{
    pqlizard_source source = key->source;
    size_t left = call->scheme->public_bytes;
    size_t step = source.bytes ? left : PQLIZARD_CHECK_BYTES;
    uint8_t *scratch = pqlizard_take(call, PQLIZARD_CHECK_BYTES);
    pqlizard_writer digest;
    pqlizard_digest_start(call, &digest, left);
    for (; left && !call->failure; left -= step) {
        step = pqlizard_min(step, left);
        const uint8_t *data = pqlizard_next(call, &source, scratch, step);
        pqlizard_require(call, !pqlizard_has_blank_block(data, step), PQLIZARD_ERROR_BLANK_KEY);
        pqlizard_write(call, &digest, data, step);
    }
    pqlizard_digest_finish(call, key->digest, &digest);
}

static void native_fingerprint(pqlizard_call *call, uint8_t *out, const pqlizard_public_key *key)
{
    (void)call;
    pqlizard_copy(out, key->digest, PQLIZARD_DIGEST_BYTES);
}

/* A private key starts with seed, Digest(pk) and rho. The digest vouches for the public part, and
 * rho, which derives from the seed, vouches for the seed. */
static const void *native_read_secret(pqlizard_call *call, uint8_t *rejection,
                                      const pqlizard_public_key *key)
{
    enum {
        digest_at = PQLIZARD_SEED_BYTES,
        rho_at = digest_at + PQLIZARD_DIGEST_BYTES,
        head_bytes = rho_at + PQLIZARD_RHO_BYTES
    };
    size_t z_bytes = call->scheme->coins_bytes;
    pqlizard_source source = key->source;
    uint16_t *s = pqlizard_ring_take_terms(call, PQLIZARD_C1_S);
    size_t mark = call->used;
    uint8_t *head = pqlizard_take(call, head_bytes);
    uint8_t *rho_z = pqlizard_take(call, PQLIZARD_RHO_BYTES + z_bytes);
    if (!rho_z)
        return NULL;
    source.offset -= rho_at;
    pqlizard_read(call, &source, head, head_bytes);
    native_expand_seed(call, rho_z, PQLIZARD_RHO_BYTES + z_bytes, s, head);
    uint8_t damaged = pqlizard_differ(head + digest_at, key->digest, PQLIZARD_DIGEST_BYTES) |
                      pqlizard_differ(head + rho_at, rho_z, PQLIZARD_RHO_BYTES);
    PQLIZARD_DECLASSIFY(&damaged, sizeof damaged);
    pqlizard_require(call, !damaged, PQLIZARD_ERROR_PRIVATE_KEY);
    pqlizard_copy(rejection, rho_z + PQLIZARD_RHO_BYTES, z_bytes);
    return native_fixed_weight(call, s, PQLIZARD_C1_S, mark);
}

/* Digest(pk) || message, in the work area. */
static uint8_t *native_bind(pqlizard_call *call, const pqlizard_public_key *key,
                            const uint8_t *message)
{
    uint8_t *bound = pqlizard_take(call, PQLIZARD_DIGEST_BYTES + call->scheme->coins_bytes);
    if (bound) {
        pqlizard_copy(bound, key->digest, PQLIZARD_DIGEST_BYTES);
        pqlizard_copy(bound + PQLIZARD_DIGEST_BYTES, message, call->scheme->coins_bytes);
    }
    return bound;
}

static const void *native_derive_r(pqlizard_call *call, const pqlizard_public_key *key,
                                   const uint8_t *message)
{
    uint16_t *r = pqlizard_ring_take_terms(call, PQLIZARD_A_R);
    size_t mark = call->used;
    const uint8_t *bound = native_bind(call, key, message);
    if (bound)
        pqlizard_expand(call, (uint8_t *)r, native_draw_bytes(call->scheme->weight_r),
                        PQLIZARD_PURPOSE_COINS, bound,
                        PQLIZARD_DIGEST_BYTES + call->scheme->coins_bytes);
    return native_fixed_weight(call, r, PQLIZARD_A_R, mark);
}

static void native_tag(pqlizard_call *call, uint8_t *tag, const uint8_t *message)
{
    pqlizard_expand(call, tag, call->scheme->tag_bytes, PQLIZARD_PURPOSE_CONFIRM, message,
                    call->scheme->coins_bytes);
}

static void native_start_transcript(pqlizard_call *call, pqlizard_writer *transcript)
{
    pqlizard_digest_start(call, transcript, call->scheme->ciphertext_bytes);
}

/* Stream(SHARED, t || message) and Stream(REJECT, Digest(c) || z) have inputs of one length, so
 * the mask chooses the input and one hash serves both. */
static void native_derive_shared(pqlizard_call *call, uint8_t *shared,
                                 const pqlizard_public_key *key, const pqlizard_writer *transcript,
                                 const uint8_t *secret, uint8_t rejected)
{
    const pqlizard_scheme *set = call->scheme;
    uint8_t *input = native_bind(call, key, secret);
    if (transcript)
        pqlizard_digest_finish(call, shared, transcript);
    if (!input)
        return;
    if (transcript)
        pqlizard_copy_if(input, shared, PQLIZARD_DIGEST_BYTES,
                         (uint8_t)(rejected | (0u - set->binds_ciphertext)));
    uint8_t purpose = (uint8_t)(PQLIZARD_PURPOSE_SHARED + (rejected & 1u)); /* or REJECT */
    size_t length = PQLIZARD_DIGEST_BYTES + set->coins_bytes;
    if (!transcript && pqlizard_hashes_many(call->backend, length))
        pqlizard_expand_later(call, shared, PQLIZARD_PURPOSE_SHARED, input, length);
    else
        pqlizard_expand(call, shared, set->shared_bytes, purpose, input, length);
}

const pqlizard_format pqlizard_native_format = {
    .encoding = {native_key_source, native_ciphertext_source, native_write},
    .keygen = native_keygen,
    .check_public = native_check_public,
    .fingerprint = native_fingerprint,
    .read_secret = native_read_secret,
    .derive_r = native_derive_r,
    .tag = native_tag,
    .start_transcript = native_start_transcript,
    .derive_shared = native_derive_shared,
};

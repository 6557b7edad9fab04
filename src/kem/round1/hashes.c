/* The hashes and checks that RLizard.KEM and Lizard.KEM share. */
#include "kem/round1/round1.h"

#include "base/mask.h"
#include "kem/transform.h"
#include "pke/round1/values.h"
#include "sample/expand.h"

/* A public key is checked or hashed this much at a time. It divides the size of every key. */
#define PQLIZARD_ROUND1_STEP_BYTES ((size_t)2 * PQLIZARD_CHUNK(1024u))

/* A key that serves only one call is checked as that call reads it. */
void pqlizard_round1_check_public(pqlizard_call *call, pqlizard_public_key *key)
{
    pqlizard_source source = key->source;
    size_t left = call->opening ? call->scheme->public_bytes : 0;
    key->digest[PQLIZARD_ROUND1_OPENED] = call->opening;
    uint16_t *values = pqlizard_take(call, PQLIZARD_ROUND1_STEP_BYTES);
    for (; left && !call->failure; left -= PQLIZARD_ROUND1_STEP_BYTES)
        pqlizard_round1_read_key(call, values, &source, PQLIZARD_ROUND1_STEP_BYTES / 2);
}

/* TurboSHAKE256(pk || id). Nothing else needs it, so it is made only on request. */
void pqlizard_round1_fingerprint(pqlizard_call *call, uint8_t *out, const pqlizard_public_key *key)
{
    const size_t step = PQLIZARD_ROUND1_STEP_BYTES;
    pqlizard_source source = key->source;
    uint8_t *scratch = pqlizard_take(call, step);
    pqlizard_sponge *sponge = pqlizard_take(call, sizeof *sponge);
    if (!sponge)
        return;
    pqlizard_sponge_start(sponge, call->backend, PQLIZARD_RATE_256, 12);
    for (size_t left = call->scheme->public_bytes; left && !call->failure; left -= step)
        pqlizard_sponge_absorb(sponge, pqlizard_next(call, &source, scratch, step), step);
    pqlizard_sponge_absorb(sponge, &call->scheme->id, 1);
    pqlizard_sponge_finish(sponge, PQLIZARD_DOMAIN_XOF);
    if (!call->failure)
        pqlizard_sponge_squeeze(sponge, out, PQLIZARD_FINGERPRINT_BYTES);
}

static int round1_absorb(void *hash, const uint8_t *data, size_t length)
{
    pqlizard_sha512_absorb(hash, data, length);
    return 0;
}

void pqlizard_round1_start_transcript(pqlizard_call *call, pqlizard_writer *transcript)
{
    pqlizard_sha512 *hash = pqlizard_take(call, sizeof *hash);
    transcript->write = round1_absorb;
    transcript->state = hash;
    if (hash)
        pqlizard_sha512_start(hash, pqlizard_round1_kernels_of(call)->sha512);
}

/* F(what the transcript has taken || data). */
static void round1_finish(pqlizard_call *call, uint8_t *out, const pqlizard_writer *transcript,
                          const uint8_t *data, size_t length)
{
    pqlizard_write(call, transcript, data, length);
    if (!call->failure)
        pqlizard_sha512_finish_reversed(out, call->scheme->shared_bytes, transcript->state);
}

/* The reference hashes only the start of a ring's message. */
void pqlizard_round1_tag(pqlizard_call *call, uint8_t *tag, const uint8_t *message)
{
    pqlizard_writer hash;
    pqlizard_round1_start_transcript(call, &hash);
    round1_finish(call, tag, &hash, message, call->scheme->tag_bytes);
}

void pqlizard_round1_derive_shared(pqlizard_call *call, uint8_t *shared,
                                   const pqlizard_public_key *key,
                                   const pqlizard_writer *transcript, const uint8_t *secret,
                                   uint8_t rejected)
{
    (void)key;
    (void)rejected;
    pqlizard_wipe_stack(); /* from here, since hashing as it writes takes encryption deeper */
    round1_finish(call, shared, transcript, secret, call->scheme->coins_bytes);
}

const uint8_t *pqlizard_round1_start_key(pqlizard_call *call, const pqlizard_writer *secret_out,
                                         const uint8_t *seed)
{
    size_t t_bytes = call->scheme->coins_bytes;
    uint8_t *rho_t = pqlizard_take(call, PQLIZARD_ROUND1_RHO_BYTES + t_bytes);
    if (!rho_t)
        return NULL;
    pqlizard_expand(call, rho_t, PQLIZARD_ROUND1_RHO_BYTES + t_bytes, PQLIZARD_PURPOSE_KEY, seed,
                    PQLIZARD_SEED_BYTES);
    PQLIZARD_DECLASSIFY(rho_t, PQLIZARD_ROUND1_RHO_BYTES);
    pqlizard_write(call, secret_out, rho_t + PQLIZARD_ROUND1_RHO_BYTES, t_bytes);
    return rho_t;
}

pqlizard_source pqlizard_round1_secret_source(const pqlizard_call *call,
                                              const pqlizard_public_key *key)
{
    pqlizard_source source = key->source;
    source.offset -= pqlizard_secret_bytes(call->scheme);
    return source;
}

int pqlizard_round1_require_sound(pqlizard_call *call, uint8_t damaged, const uint8_t *t)
{
    damaged |= (uint8_t)~pqlizard_differ(t, t + 1, call->scheme->coins_bytes - 1u);
    PQLIZARD_DECLASSIFY(&damaged, sizeof damaged);
    return pqlizard_require(call, !damaged, PQLIZARD_ERROR_PRIVATE_KEY);
}

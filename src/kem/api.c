/* The public calls of the key exchange. Lengths are checked here, once. */
#include "kem/transform.h"

/* Ends a call, and zeroes its shared key if it failed. */
static pqlizard_status api_end_shared(pqlizard_call *call, uint8_t *shared)
{
    if (call->failure)
        pqlizard_wipe(shared, call->scheme->shared_bytes);
    return pqlizard_end(call);
}

static int api_begin_shared(pqlizard_call *call, const pqlizard_kem *kem, const uint8_t *shared,
                            size_t shared_bytes)
{
    return pqlizard_begin(call, kem) &&
           pqlizard_require_buffer(call, shared, shared_bytes, call->scheme->shared_bytes);
}

/* A seed or coins: either null with a length of 0, to be drawn, or all there. */
static int api_require_given(pqlizard_call *call, const uint8_t *given, size_t length,
                             size_t wanted)
{
    return !given && !length ? !call->failure
                             : pqlizard_require_buffer(call, given, length, wanted);
}

static int api_require_writer(pqlizard_call *call, const pqlizard_writer *out)
{
    return pqlizard_require(call, out && out->write, PQLIZARD_ERROR_ARGUMENT) && out;
}

pqlizard_status pqlizard_keygen_to(const pqlizard_kem *kem, const pqlizard_writer *public_out,
                                   const pqlizard_writer *secret_out, const uint8_t *seed,
                                   size_t seed_bytes)
{
    pqlizard_call call;
    if (pqlizard_begin(&call, kem) && api_require_writer(&call, public_out) &&
        api_require_writer(&call, secret_out) &&
        api_require_given(&call, seed, seed_bytes, PQLIZARD_SEED_BYTES))
        pqlizard_run_keygen(&call, public_out, secret_out, seed);
    return pqlizard_end(&call);
}

static pqlizard_status api_keygen(const pqlizard_kem *kem, uint8_t *public_key, size_t public_bytes,
                                  uint8_t *private_key, size_t private_bytes, const uint8_t *seed,
                                  size_t seed_bytes)
{
    pqlizard_call call;
    if (!pqlizard_begin(&call, kem) ||
        !pqlizard_require_buffer(&call, public_key, public_bytes, call.scheme->public_bytes) ||
        !pqlizard_require_buffer(&call, private_key, private_bytes, call.scheme->private_bytes))
        return pqlizard_end(&call);

    uint8_t *next_public = public_key, *next_secret = private_key;
    pqlizard_writer public_out = {pqlizard_write_memory, &next_public};
    pqlizard_writer secret_out = {pqlizard_write_memory, &next_secret};
    if (api_require_given(&call, seed, seed_bytes, PQLIZARD_SEED_BYTES))
        pqlizard_run_keygen(&call, &public_out, &secret_out, seed);
    pqlizard_write(&call, &secret_out, public_key, public_bytes);
    if (call.failure) {
        pqlizard_wipe(public_key, public_bytes);
        pqlizard_wipe(private_key, private_bytes);
    }
    return pqlizard_end(&call);
}

pqlizard_status pqlizard_keygen(const pqlizard_kem *kem, uint8_t *public_key, size_t public_bytes,
                                uint8_t *private_key, size_t private_bytes)
{
    return api_keygen(kem, public_key, public_bytes, private_key, private_bytes, NULL, 0);
}

pqlizard_status pqlizard_keygen_from_seed(const pqlizard_kem *kem, uint8_t *public_key,
                                          size_t public_bytes, uint8_t *private_key,
                                          size_t private_bytes, const uint8_t *seed,
                                          size_t seed_bytes)
{
    if (!seed)
        return PQLIZARD_ERROR_ARGUMENT;
    return api_keygen(kem, public_key, public_bytes, private_key, private_bytes, seed, seed_bytes);
}

pqlizard_status pqlizard_encaps_to(const pqlizard_kem *kem, uint8_t *shared, size_t shared_bytes,
                                   const pqlizard_writer *ciphertext_out,
                                   const pqlizard_public_key *key, const uint8_t *coins,
                                   size_t coins_bytes)
{
    pqlizard_call call;
    if (!api_begin_shared(&call, kem, shared, shared_bytes))
        return pqlizard_end(&call);
    if (api_require_writer(&call, ciphertext_out) && pqlizard_require_key(&call, key) &&
        api_require_given(&call, coins, coins_bytes, call.scheme->coins_bytes))
        pqlizard_run_encaps(&call, shared, ciphertext_out, key, coins);
    return api_end_shared(&call, shared);
}

/* Encapsulates into a buffer, to `key` or, if that is null, to the public key's bytes. */
static pqlizard_status api_encaps(const pqlizard_kem *kem, uint8_t *shared, size_t shared_bytes,
                                  uint8_t *ciphertext, size_t ciphertext_bytes,
                                  const pqlizard_public_key *key, const uint8_t *public_key,
                                  size_t public_bytes, const uint8_t *coins, size_t coins_bytes)
{
    pqlizard_call call;
    pqlizard_public_key opened;
    if (!api_begin_shared(&call, kem, shared, shared_bytes))
        return pqlizard_end(&call);
    if (!pqlizard_require_buffer(&call, ciphertext, ciphertext_bytes,
                                 call.scheme->ciphertext_bytes))
        return api_end_shared(&call, shared);

    if (!key &&
        pqlizard_require_buffer(&call, public_key, public_bytes, call.scheme->public_bytes)) {
        pqlizard_run_open(&call, &opened, public_key, NULL, 0);
        key = &opened;
    }
    uint8_t *next = ciphertext;
    pqlizard_writer out = {pqlizard_write_memory, &next};
    if (pqlizard_require_key(&call, key) &&
        api_require_given(&call, coins, coins_bytes, call.scheme->coins_bytes))
        pqlizard_run_encaps(&call, shared, &out, key, coins);
    if (call.failure)
        pqlizard_wipe(ciphertext, ciphertext_bytes);
    return api_end_shared(&call, shared);
}

pqlizard_status pqlizard_encaps(const pqlizard_kem *kem, uint8_t *shared, size_t shared_bytes,
                                uint8_t *ciphertext, size_t ciphertext_bytes,
                                const uint8_t *public_key, size_t public_bytes)
{
    return api_encaps(kem, shared, shared_bytes, ciphertext, ciphertext_bytes, NULL, public_key,
                      public_bytes, NULL, 0);
}

pqlizard_status pqlizard_encaps_from_coins(const pqlizard_kem *kem, uint8_t *shared,
                                           size_t shared_bytes, uint8_t *ciphertext,
                                           size_t ciphertext_bytes, const uint8_t *public_key,
                                           size_t public_bytes, const uint8_t *coins,
                                           size_t coins_bytes)
{
    if (!coins)
        return PQLIZARD_ERROR_ARGUMENT;
    return api_encaps(kem, shared, shared_bytes, ciphertext, ciphertext_bytes, NULL, public_key,
                      public_bytes, coins, coins_bytes);
}

pqlizard_status pqlizard_encaps_opened(const pqlizard_kem *kem, uint8_t *shared,
                                       size_t shared_bytes, uint8_t *ciphertext,
                                       size_t ciphertext_bytes, const pqlizard_public_key *key,
                                       const uint8_t *coins, size_t coins_bytes)
{
    if (!key)
        return PQLIZARD_ERROR_ARGUMENT;
    return api_encaps(kem, shared, shared_bytes, ciphertext, ciphertext_bytes, key, NULL, 0, coins,
                      coins_bytes);
}

pqlizard_status pqlizard_decaps_opened(const pqlizard_kem *kem, uint8_t *shared,
                                       size_t shared_bytes, const uint8_t *ciphertext,
                                       size_t ciphertext_bytes, const pqlizard_private_key *key)
{
    pqlizard_call call;
    if (!api_begin_shared(&call, kem, shared, shared_bytes))
        return pqlizard_end(&call);
    if (pqlizard_require_buffer(&call, ciphertext, ciphertext_bytes,
                                call.scheme->ciphertext_bytes) &&
        pqlizard_require_key(&call, key ? &key->public_key : NULL))
        pqlizard_run_decaps(&call, shared, ciphertext, key);
    return api_end_shared(&call, shared);
}

pqlizard_status pqlizard_decaps(const pqlizard_kem *kem, uint8_t *shared, size_t shared_bytes,
                                const uint8_t *ciphertext, size_t ciphertext_bytes,
                                const uint8_t *private_key, size_t private_bytes)
{
    pqlizard_call call;
    pqlizard_private_key key;
    if (!api_begin_shared(&call, kem, shared, shared_bytes))
        return pqlizard_end(&call);
    if (pqlizard_require_buffer(&call, ciphertext, ciphertext_bytes,
                                call.scheme->ciphertext_bytes) &&
        pqlizard_require_buffer(&call, private_key, private_bytes, call.scheme->private_bytes)) {
        /* Decapsulation checks the secret part as it reads it. */
        pqlizard_run_open(&call, &key.public_key, private_key, NULL,
                          pqlizard_secret_bytes(call.scheme));
        key.prepared = NULL;
        pqlizard_run_decaps(&call, shared, ciphertext, &key);
    }
    return api_end_shared(&call, shared);
}

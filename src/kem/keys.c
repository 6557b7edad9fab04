/* Opening keys. */
#include "kem/transform.h"

int pqlizard_require_buffer(pqlizard_call *call, const void *buffer, size_t length, size_t wanted)
{
    pqlizard_require(call, length == wanted, PQLIZARD_ERROR_LENGTH);
    return pqlizard_require(call, buffer != NULL, PQLIZARD_ERROR_ARGUMENT) && buffer;
}

int pqlizard_require_key(pqlizard_call *call, const pqlizard_public_key *key)
{
    int fits =
        key && key->scheme == call->scheme && (!key->prepared || key->backend == call->backend);
    return pqlizard_require(call, fits, PQLIZARD_ERROR_ARGUMENT) && fits;
}

void pqlizard_run_open(pqlizard_call *call, pqlizard_public_key *key, const uint8_t *bytes,
                       const pqlizard_reader *reader, size_t offset)
{
    size_t mark = call->used;
    pqlizard_wipe(key, sizeof *key);
    if (!pqlizard_require(call, bytes || (reader && reader->read), PQLIZARD_ERROR_ARGUMENT))
        return;
    key->source.bytes = bytes;
    key->source.offset = offset;
    if (reader)
        key->source.reader = *reader;
    call->scheme->format->check_public(call, key);
    call->used = mark;
    key->scheme = call->failure ? NULL : call->scheme;
}

static pqlizard_status keys_open_public(const pqlizard_kem *kem, pqlizard_public_key *key,
                                        const uint8_t *bytes, size_t length,
                                        const pqlizard_reader *reader)
{
    pqlizard_call call;
    if (!key)
        return PQLIZARD_ERROR_ARGUMENT;
    key->scheme = NULL;
    if (pqlizard_begin(&call, kem) &&
        (reader || pqlizard_require_buffer(&call, bytes, length, call.scheme->public_bytes))) {
        call.opening = 1;
        pqlizard_run_open(&call, key, bytes, reader, 0);
    }
    return pqlizard_end(&call);
}

/* Checks the secret part by reading it, as a decapsulation would. */
PQLIZARD_NOINLINE static void keys_check_secret(pqlizard_call *call, pqlizard_public_key *key)
{
    uint8_t *rejection = pqlizard_take(call, call->scheme->coins_bytes);
    if (!rejection || !call->scheme->format->read_secret(call, rejection, key))
        key->scheme = NULL;
}

static pqlizard_status keys_open_private(const pqlizard_kem *kem, pqlizard_private_key *key,
                                         const uint8_t *bytes, size_t length,
                                         const pqlizard_reader *reader)
{
    pqlizard_call call;
    if (!key)
        return PQLIZARD_ERROR_ARGUMENT;
    key->public_key.scheme = NULL;
    key->prepared = NULL;
    if (pqlizard_begin(&call, kem) &&
        (reader || pqlizard_require_buffer(&call, bytes, length, call.scheme->private_bytes))) {
        call.opening = 1;
        pqlizard_run_open(&call, &key->public_key, bytes, reader,
                          pqlizard_secret_bytes(call.scheme));
        keys_check_secret(&call, &key->public_key);
    }
    return pqlizard_end(&call);
}

pqlizard_status pqlizard_open_public(const pqlizard_kem *kem, pqlizard_public_key *key,
                                     const uint8_t *bytes, size_t length)
{
    return keys_open_public(kem, key, bytes, length, NULL);
}

pqlizard_status pqlizard_open_public_from(const pqlizard_kem *kem, pqlizard_public_key *key,
                                          const pqlizard_reader *reader)
{
    return keys_open_public(kem, key, NULL, 0, reader);
}

pqlizard_status pqlizard_open_private(const pqlizard_kem *kem, pqlizard_private_key *key,
                                      const uint8_t *bytes, size_t length)
{
    return keys_open_private(kem, key, bytes, length, NULL);
}

pqlizard_status pqlizard_open_private_from(const pqlizard_kem *kem, pqlizard_private_key *key,
                                           const pqlizard_reader *reader)
{
    return keys_open_private(kem, key, NULL, 0, reader);
}

pqlizard_status pqlizard_fingerprint(const pqlizard_kem *kem,
                                     uint8_t fingerprint[PQLIZARD_FINGERPRINT_BYTES],
                                     const pqlizard_public_key *key)
{
    pqlizard_call call;
    if (pqlizard_begin(&call, kem) && pqlizard_require_key(&call, key) &&
        pqlizard_require(&call, fingerprint != NULL, PQLIZARD_ERROR_ARGUMENT))
        call.scheme->format->fingerprint(&call, fingerprint, key);
    return pqlizard_end(&call);
}

#include "channel/suite.h"

#include "base/call.h"

bool pqlizard_suite_accepts(const pqlizard_kem *kem, const pqlizard_public_key *key)
{
    return kem && key && kem->scheme == &pqlizard_rlizard_turbo && key->scheme == kem->scheme;
}

pqlizard_status pqlizard_suite_random(const pqlizard_kem *kem, uint8_t *out, size_t length)
{
    bool filled = kem->random.fill && !kem->random.fill(kem->random.state, out, length);
    return filled ? PQLIZARD_OK : PQLIZARD_ERROR_RANDOM;
}

pqlizard_status pqlizard_suite_hash_key(pqlizard_sha256 *state, const pqlizard_public_key *key)
{
    const pqlizard_source *source = &key->source;
    uint8_t piece[32];

    if (source->bytes) {
        pqlizard_sha256_update(state, source->bytes + source->offset, PQLIZARD_SUITE_PUBLIC_BYTES);
        return PQLIZARD_OK;
    }
    if (!source->reader.read) /* a prepared image, which has only the key's tables */
        return PQLIZARD_ERROR_ARGUMENT;
    for (size_t at = 0; at < PQLIZARD_SUITE_PUBLIC_BYTES; at += sizeof piece) {
        if (source->reader.read(source->reader.state, piece, source->offset + at, sizeof piece))
            return PQLIZARD_ERROR_READ;
        pqlizard_sha256_update(state, piece, sizeof piece);
    }
    return PQLIZARD_OK;
}

pqlizard_status pqlizard_suite_encaps(const pqlizard_kem *kem, uint8_t *shared, uint8_t *ciphertext,
                                      const pqlizard_public_key *key, const uint8_t *coins)
{
    return pqlizard_encaps_opened(kem, shared, PQLIZARD_SUITE_SHARED_BYTES, ciphertext,
                                  PQLIZARD_SUITE_CIPHERTEXT_BYTES, key, coins,
                                  coins ? PQLIZARD_SUITE_COINS_BYTES : 0);
}

pqlizard_status pqlizard_suite_encaps_to(const pqlizard_kem *kem, uint8_t *shared,
                                         const pqlizard_writer *out, const pqlizard_public_key *key)
{
    return pqlizard_encaps_to(kem, shared, PQLIZARD_SUITE_SHARED_BYTES, out, key, NULL, 0);
}

pqlizard_status pqlizard_suite_decaps(const pqlizard_kem *kem, uint8_t *shared,
                                      const uint8_t *ciphertext, const pqlizard_private_key *key)
{
    return pqlizard_decaps_opened(kem, shared, PQLIZARD_SUITE_SHARED_BYTES, ciphertext,
                                  PQLIZARD_SUITE_CIPHERTEXT_BYTES, key);
}

pqlizard_status pqlizard_suite_ephemeral(const pqlizard_kem *kem, uint8_t *public_key,
                                         uint8_t *secret)
{
    const uint8_t *seed = secret;
    const pqlizard_writer public_out = {pqlizard_write_memory, &public_key};
    const pqlizard_writer secret_out = {pqlizard_write_memory, &secret};

    /* The KEM copies a seed before it writes anything. */
    return pqlizard_keygen_to(kem, &public_out, &secret_out, seed, PQLIZARD_SEED_BYTES);
}

pqlizard_status pqlizard_suite_ephemeral_encaps(const pqlizard_kem *kem, uint8_t *shared,
                                                uint8_t *ciphertext, const uint8_t *public_key)
{
    return pqlizard_encaps(kem, shared, PQLIZARD_SUITE_SHARED_BYTES, ciphertext,
                           PQLIZARD_SUITE_CIPHERTEXT_BYTES, public_key,
                           PQLIZARD_SUITE_PUBLIC_BYTES);
}

/* Reads a private key whose secret part and public key are at parts[0] and parts[1]. */
static int suite_read_parts(void *parts, uint8_t *out, size_t offset, size_t length)
{
    const uint8_t *const *part = parts;

    if (offset < PQLIZARD_SUITE_SECRET_BYTES) {
        size_t step = pqlizard_min(length, PQLIZARD_SUITE_SECRET_BYTES - offset);
        pqlizard_copy(out, part[0] + offset, step);
        pqlizard_copy(out + step, part[1], length - step);
    } else {
        pqlizard_copy(out, part[1] + (offset - PQLIZARD_SUITE_SECRET_BYTES), length);
    }
    return 0;
}

pqlizard_status pqlizard_suite_ephemeral_decaps(const pqlizard_kem *kem, uint8_t *shared,
                                                const uint8_t *ciphertext,
                                                const uint8_t *public_key, const uint8_t *secret)
{
    const uint8_t *parts[2] = {secret, public_key};
    pqlizard_private_key key;

    /* Opening would hash the public key again. That guards a stored key against damage that many
     * failures would expose, but this key has stayed in RAM and serves one handshake. */
    pqlizard_fill(&key, 0, sizeof key);
    key.public_key.scheme = kem->scheme;
    key.public_key.source.reader.read = suite_read_parts;
    key.public_key.source.reader.state = parts;
    key.public_key.source.offset = PQLIZARD_SUITE_SECRET_BYTES;
    pqlizard_copy(key.public_key.digest, secret + PQLIZARD_SEED_BYTES, PQLIZARD_FINGERPRINT_BYTES);
    return pqlizard_suite_decaps(kem, shared, ciphertext, &key);
}

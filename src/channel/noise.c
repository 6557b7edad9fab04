#include "channel/noise.h"

#include "channel/bytes.h"
#include "channel/hmac.h"

#define NOISE_CT  PQLIZARD_SUITE_CIPHERTEXT_BYTES
#define NOISE_PK  PQLIZARD_SUITE_PUBLIC_BYTES
#define NOISE_TAG PQLIZARD_AEAD_TAG_BYTES

#define NOISE_TEXT(text) (const uint8_t *)(text), sizeof(text) - 1

typedef char noise_sizes_are_whole_blocks
    [NOISE_CT + NOISE_PK + PQLIZARD_CHECK_KEY_BYTES + NOISE_TAG == PQLIZARD_HELLO_BYTES &&
             PQLIZARD_HELLO_BLOCKS == PQLIZARD_SET_BLOCKS && NOISE_CT % PQLIZARD_BLOCK_BYTES == 0
         ? 1
         : -1];

/* SHA-256(first ‖ second) */
static void noise_digest(uint8_t out[32], const uint8_t *first, size_t first_bytes,
                         const uint8_t *second, size_t second_bytes)
{
    pqlizard_sha256 state;

    pqlizard_sha256_start(&state);
    pqlizard_sha256_update(&state, first, first_bytes);
    pqlizard_sha256_update(&state, second, second_bytes);
    pqlizard_sha256_finish(out, &state);
}

static void noise_hash_name(uint8_t out[32])
{
    noise_digest(out, NOISE_TEXT("Noise_pqKK_" PQLIZARD_SUITE_NOISE_NAME "_ChaChaPoly_SHA256"),
                 NULL, 0);
}

static void noise_start(pqlizard_noise_state *noise, const pqlizard_pairing *pairing)
{
    pqlizard_copy(noise->hash, pairing->hash, sizeof noise->hash);
    noise_hash_name(noise->chain);
}

static void noise_mix_hash(pqlizard_noise_state *noise, const uint8_t *data, size_t length)
{
    noise_digest(noise->hash, noise->hash, sizeof noise->hash, data, length);
}

/* Noise's HKDF, with two outputs if `third` is null. An output may be `chain` or `ikm`. */
static void noise_hkdf(uint8_t *first, uint8_t *second, uint8_t *third, const uint8_t chain[32],
                       const uint8_t *ikm, size_t ikm_bytes)
{
    uint8_t *const outputs[3] = {first, second, third};
    const uint8_t count = third ? 3 : 2;
    pqlizard_sha256 state;
    uint8_t key[32];

    pqlizard_hmac_start(&state, chain);
    pqlizard_sha256_update(&state, ikm, ikm_bytes);
    pqlizard_hmac_finish(key, &state, chain);
    for (uint8_t counter = 1; counter <= count; counter++) {
        pqlizard_hmac_start(&state, key);
        if (counter > 1)
            pqlizard_sha256_update(&state, outputs[counter - 2], 32);
        pqlizard_sha256_update(&state, &counter, 1);
        pqlizard_hmac_finish(outputs[counter - 1], &state, key);
    }
    pqlizard_wipe(key, sizeof key);
}

/* The KEM leaves each shared key in noise->key, whose last use is past, for these to replace. */
static void noise_mix_key(pqlizard_noise_state *noise)
{
    noise_hkdf(noise->chain, noise->key, NULL, noise->chain, noise->key, sizeof noise->key);
}

PQLIZARD_NOINLINE static void noise_mix_key_and_hash(pqlizard_noise_state *noise)
{
    uint8_t extra[32];

    noise_hkdf(noise->chain, extra, noise->key, noise->chain, noise->key, sizeof noise->key);
    noise_mix_hash(noise, extra, sizeof extra);
    pqlizard_wipe(extra, sizeof extra);
}

/* In pqKK each key encrypts once, so the nonce is always 0. */
static void noise_encrypt_and_hash(pqlizard_noise_state *noise, uint8_t *out, const uint8_t *in,
                                   size_t length)
{
    const uint8_t nonce[PQLIZARD_AEAD_NONCE_BYTES] = {0};

    pqlizard_aead_encrypt(out, noise->key, nonce, noise->hash, sizeof noise->hash, in, length);
    noise_mix_hash(noise, out, length + NOISE_TAG);
}

PQLIZARD_NOINLINE static pqlizard_status
noise_decrypt_and_hash(pqlizard_noise_state *noise, uint8_t *out, const uint8_t *in, size_t length)
{
    const uint8_t nonce[PQLIZARD_AEAD_NONCE_BYTES] = {0};
    uint8_t before[32];

    pqlizard_copy(before, noise->hash, sizeof before);
    noise_mix_hash(noise, in, length + NOISE_TAG);
    if (!pqlizard_aead_decrypt(out, noise->key, nonce, before, sizeof before, in, length))
        return PQLIZARD_ERROR_AUTHENTICATION;
    return PQLIZARD_OK;
}

/* The hello's tokens, once its skem has given a shared key. */
static void noise_mix_hello(pqlizard_noise_state *noise, const uint8_t *hello)
{
    noise_mix_hash(noise, hello, NOISE_CT);
    noise_mix_key_and_hash(noise);
    noise_mix_hash(noise, hello + NOISE_CT, NOISE_PK);
}

pqlizard_status pqlizard_noise_pair(const pqlizard_kem *kem, pqlizard_pairing *pairing,
                                    const uint8_t *id, size_t id_bytes,
                                    const pqlizard_public_key *device_key,
                                    const pqlizard_public_key *gateway_key)
{
    const uint8_t id_length = (uint8_t)id_bytes;
    pqlizard_status status = PQLIZARD_OK;
    pqlizard_sha256 state;
    uint8_t digest[32];

    if (!id || !pqlizard_suite_accepts(kem, device_key) ||
        !pqlizard_suite_accepts(kem, gateway_key))
        return PQLIZARD_ERROR_ARGUMENT;
    if (id_bytes == 0 || id_bytes > PQLIZARD_MAX_DEVICE_ID_BYTES)
        return PQLIZARD_ERROR_LENGTH;

    noise_hash_name(digest);
    pqlizard_sha256_start(&state);
    pqlizard_sha256_update(&state, digest, sizeof digest);
    pqlizard_sha256_update(&state, NOISE_TEXT("pqlizard\x01" PQLIZARD_SUITE_SCHEME_NAME));
    pqlizard_sha256_update(&state, &id_length, 1);
    pqlizard_sha256_update(&state, id, id_bytes);
    pqlizard_sha256_finish(pairing->hash, &state);

    for (unsigned i = 0; i < 2 && !status; i++) {
        pqlizard_sha256_start(&state);
        pqlizard_sha256_update(&state, pairing->hash, sizeof pairing->hash);
        status = pqlizard_suite_hash_key(&state, i == 0 ? device_key : gateway_key);
        pqlizard_sha256_finish(pairing->hash, &state);
    }

    noise_digest(digest, pairing->hash, sizeof pairing->hash, NOISE_TEXT("pair key"));
    pqlizard_copy(pairing->key, digest, sizeof pairing->key);
    noise_digest(digest, id, id_bytes, NULL, 0);
    pqlizard_copy(pairing->address, digest, sizeof pairing->address);
    return status;
}

pqlizard_status pqlizard_noise_write_hello(const pqlizard_device_config *config,
                                           const pqlizard_pairing *pairing,
                                           pqlizard_initiator *handshake)
{
    pqlizard_noise_state *noise = &handshake->after_hello;
    uint8_t *hello = handshake->message;
    pqlizard_status status =
        pqlizard_suite_encaps(config->kem, noise->key, hello, config->gateway_key, NULL);

    if (!status)
        status = pqlizard_suite_ephemeral(config->kem, hello + NOISE_CT,
                                          handshake->ephemeral_secret, false);
    if (!status)
        status = pqlizard_suite_random(config->kem, handshake->reply_key, PQLIZARD_CHECK_KEY_BYTES);
    if (status)
        return status;
    noise_start(noise, pairing);
    noise_mix_hello(noise, hello);
    noise_encrypt_and_hash(noise, hello + NOISE_CT + NOISE_PK, handshake->reply_key,
                           PQLIZARD_CHECK_KEY_BYTES);
    pqlizard_copy(handshake->id, noise->hash, sizeof handshake->id);
    return PQLIZARD_OK;
}

pqlizard_status pqlizard_noise_read_first_part(const pqlizard_device_config *config,
                                               pqlizard_initiator *handshake)
{
    pqlizard_noise_state *noise = &handshake->noise;
    const uint8_t *reply = handshake->message;

    pqlizard_copy(noise, &handshake->after_hello, sizeof *noise);
    pqlizard_status status = pqlizard_suite_ephemeral_decaps(
        config->kem, noise->key, reply, reply + NOISE_CT, handshake->ephemeral_secret);
    noise_mix_hash(noise, reply, NOISE_CT);
    noise_mix_key(noise);
    return status;
}

pqlizard_status pqlizard_noise_read_second_part(const pqlizard_device_config *config,
                                                pqlizard_initiator *handshake)
{
    pqlizard_noise_state *noise = &handshake->noise;
    uint8_t *part = handshake->message + NOISE_CT;

    /* This tag proves the gateway, so nobody else can choose what the device's key decapsulates. */
    pqlizard_status status = noise_decrypt_and_hash(noise, part, part, NOISE_CT);
    if (!status)
        status = pqlizard_suite_decaps(config->kem, noise->key, part, config->key);
    if (status)
        return status;
    noise_mix_key_and_hash(noise);
    return noise_decrypt_and_hash(noise, part, part + NOISE_CT + NOISE_TAG, 0);
}

pqlizard_status pqlizard_noise_rewind(const pqlizard_device_config *config,
                                      pqlizard_initiator *handshake)
{
    return pqlizard_suite_ephemeral(config->kem, handshake->message + NOISE_CT,
                                    handshake->ephemeral_secret, true);
}

static pqlizard_status noise_read_hello(const pqlizard_gateway *gateway,
                                        pqlizard_noise_state *noise, pqlizard_handshake *handshake)
{
    const uint8_t *hello = handshake->message;
    pqlizard_status status = pqlizard_suite_decaps(gateway->kem, noise->key, hello, gateway->key);

    if (status)
        return status;
    noise_start(noise, &handshake->peer->pairing);
    noise_mix_hello(noise, hello);
    status = noise_decrypt_and_hash(noise, handshake->reply_key, hello + NOISE_CT + NOISE_PK,
                                    PQLIZARD_CHECK_KEY_BYTES);
    /* Anyone with both public keys can write a valid hello, but hardly one with another's id. */
    if (!status && !pqlizard_same(noise->hash, handshake->id, sizeof handshake->id))
        return PQLIZARD_ERROR_AUTHENTICATION;
    return status;
}

static pqlizard_status noise_write_reply(const pqlizard_kem *kem, pqlizard_noise_state *noise,
                                         uint8_t *reply, const pqlizard_public_key *device_key)
{
    uint8_t *part = reply + NOISE_CT;
    uint8_t shared[PQLIZARD_SUITE_SHARED_BYTES];
    pqlizard_status status = pqlizard_suite_ephemeral_encaps(kem, noise->key, reply, part);

    if (status)
        return status == PQLIZARD_ERROR_BLANK_KEY ? PQLIZARD_ERROR_AUTHENTICATION : status;
    noise_mix_hash(noise, reply, NOISE_CT);
    noise_mix_key(noise);

    status = pqlizard_suite_encaps(kem, shared, part, device_key, NULL);
    if (status)
        return status;
    noise_encrypt_and_hash(noise, part, part, NOISE_CT);
    pqlizard_copy(noise->key, shared, sizeof shared);
    pqlizard_wipe(shared, sizeof shared);
    noise_mix_key_and_hash(noise);
    noise_encrypt_and_hash(noise, part + NOISE_CT + NOISE_TAG, NULL, 0);
    return PQLIZARD_OK;
}

pqlizard_status pqlizard_noise_answer(const pqlizard_gateway *gateway,
                                      pqlizard_handshake *handshake)
{
    pqlizard_noise_state noise;
    pqlizard_status status = noise_read_hello(gateway, &noise, handshake);

    if (!status)
        status = noise_write_reply(gateway->kem, &noise, handshake->message, handshake->peer->key);
    if (!status) {
        handshake->reply_id[0] = noise.hash[0];
        pqlizard_noise_split(handshake->session.receive_key, handshake->session.send_key,
                             noise.chain);
    }
    pqlizard_wipe(&noise, sizeof noise);
    return status;
}

void pqlizard_noise_split(uint8_t device_key[32], uint8_t gateway_key[32], const uint8_t chain[32])
{
    noise_hkdf(device_key, gateway_key, NULL, chain, NULL, 0);
}

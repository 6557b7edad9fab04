#include "channel/noise.h"

#include "channel/bytes.h"
#include "channel/hmac.h"
#include "channel/text.h"

#define NOISE_CT  PQLIZARD_SUITE_CIPHERTEXT_BYTES
#define NOISE_PK  PQLIZARD_SUITE_PUBLIC_BYTES
#define NOISE_TAG PQLIZARD_AEAD_TAG_BYTES

PQLIZARD_DEFINE_TEXT(noise_name, "Noise_pqKK_" PQLIZARD_SUITE_NOISE_NAME "_ChaChaPoly_SHA256");
PQLIZARD_DEFINE_TEXT(noise_prologue, "pqlizard\x01" PQLIZARD_SUITE_SCHEME_NAME);
PQLIZARD_DEFINE_TEXT(noise_pair_label, "pair key");

typedef char noise_layout_holds
    [NOISE_CT + NOISE_PK + PQLIZARD_CHECK_KEY_BYTES + NOISE_TAG == PQLIZARD_HELLO_BYTES &&
             PQLIZARD_REPLY_BYTES + sizeof(pqlizard_noise_state) == PQLIZARD_HELLO_BYTES &&
             PQLIZARD_HELLO_BLOCKS == PQLIZARD_SET_BLOCKS && NOISE_CT % PQLIZARD_BLOCK_BYTES == 0 &&
             sizeof(pqlizard_session) <= offsetof(pqlizard_initiator, message)
         ? 1
         : -1];

/* While a device reads the reply, its state is in the bytes that the reply leaves free. Only the
 * key lies clear of e. */
static pqlizard_noise_state *noise_after_reply(pqlizard_initiator *handshake)
{
    return (pqlizard_noise_state *)(handshake->message + PQLIZARD_REPLY_BYTES);
}

PQLIZARD_NOINLINE static void noise_start(pqlizard_noise_state *noise,
                                          const pqlizard_pairing *pairing)
{
    pqlizard_sha256 state;

    pqlizard_copy(noise->hash, pairing->hash, sizeof noise->hash);
    pqlizard_sha256_start(&state);
    pqlizard_hash_text(&state, PQLIZARD_TEXT(noise_name));
    pqlizard_sha256_finish(noise->chain, &state);
}

static void noise_hash_on(pqlizard_sha256 *state, const uint8_t hash[32])
{
    pqlizard_sha256_start(state);
    pqlizard_sha256_update(state, hash, 32);
}

PQLIZARD_NOINLINE static void noise_mix_hash(pqlizard_noise_state *noise, const uint8_t *data,
                                             size_t length)
{
    pqlizard_sha256 state;

    noise_hash_on(&state, noise->hash);
    pqlizard_sha256_update(&state, data, length);
    pqlizard_sha256_finish(noise->hash, &state);
}

/* HMAC(key, data ‖ counter), with no counter if it is 0: each step of Noise's HKDF. */
PQLIZARD_NOINLINE static void noise_hmac(uint8_t out[32], const uint8_t key[32],
                                         const uint8_t *data, uint8_t counter)
{
    pqlizard_sha256 state;

    pqlizard_hmac_start(&state, key);
    pqlizard_sha256_update(&state, data, data ? 32 : 0);
    pqlizard_sha256_update(&state, &counter, counter ? 1 : 0);
    pqlizard_hmac_finish(out, &state, key);
}

/* MixKey, or MixKeyAndHash. The KEM leaves each shared key in noise->key, whose last use is past.
 */
static void noise_mix_key(pqlizard_noise_state *noise, bool and_hash)
{
    uint8_t temp_key[32];

    noise_hmac(temp_key, noise->chain, noise->key, 0);
    noise_hmac(noise->chain, temp_key, NULL, 1);
    noise_hmac(noise->key, temp_key, noise->chain, 2);
    if (and_hash) {
        noise_mix_hash(noise, noise->key, sizeof noise->key);
        noise_hmac(noise->key, temp_key, noise->key, 3);
    }
    pqlizard_wipe(temp_key, sizeof temp_key);
}

static void noise_split(uint8_t device_key[32], uint8_t gateway_key[32],
                        pqlizard_noise_state *noise)
{
    noise_hmac(noise->key, noise->chain, NULL, 0);
    noise_hmac(device_key, noise->key, NULL, 1);
    noise_hmac(gateway_key, noise->key, device_key, 2);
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
    noise_mix_key(noise, true);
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

    pqlizard_sha256_start(&state);
    pqlizard_hash_text(&state, PQLIZARD_TEXT(noise_name));
    pqlizard_sha256_finish(pairing->hash, &state);

    noise_hash_on(&state, pairing->hash);
    pqlizard_hash_text(&state, PQLIZARD_TEXT(noise_prologue));
    pqlizard_sha256_update(&state, &id_length, 1);
    pqlizard_sha256_update(&state, id, id_bytes);
    pqlizard_sha256_finish(pairing->hash, &state);

    for (unsigned i = 0; i < 2 && !status; i++) {
        noise_hash_on(&state, pairing->hash);
        status = pqlizard_suite_hash_key(&state, i == 0 ? device_key : gateway_key);
        pqlizard_sha256_finish(pairing->hash, &state);
    }

    noise_hash_on(&state, pairing->hash);
    pqlizard_hash_text(&state, PQLIZARD_TEXT(noise_pair_label));
    pqlizard_sha256_finish(digest, &state);
    pqlizard_copy(pairing->key, digest, sizeof pairing->key);

    pqlizard_sha256_start(&state);
    pqlizard_sha256_update(&state, id, id_bytes);
    pqlizard_sha256_finish(digest, &state);
    pqlizard_copy(pairing->address, digest, sizeof pairing->address);
    return status;
}

pqlizard_status pqlizard_noise_write_hello(const pqlizard_device_config *config,
                                           const pqlizard_pairing *pairing,
                                           pqlizard_initiator *handshake)
{
    pqlizard_noise_state *noise = &handshake->after_hello;
    uint8_t *hello = handshake->message;

    /* One draw gives the coins, the seed of e and the reply key. It waits where e will be. */
    uint8_t *coins = hello + NOISE_CT, *seed = coins + PQLIZARD_SUITE_COINS_BYTES;
    pqlizard_status status = pqlizard_suite_random(
        config->kem, coins,
        PQLIZARD_SUITE_COINS_BYTES + PQLIZARD_SEED_BYTES + PQLIZARD_CHECK_KEY_BYTES);
    pqlizard_copy(handshake->ephemeral_secret, seed, PQLIZARD_SEED_BYTES);
    pqlizard_copy(handshake->reply_key, seed + PQLIZARD_SEED_BYTES, PQLIZARD_CHECK_KEY_BYTES);

    if (!status)
        status = pqlizard_suite_encaps(config->kem, noise->key, hello, config->gateway_key, coins);
    if (!status)
        status = pqlizard_noise_make_ephemeral(config, handshake);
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
    pqlizard_noise_state *noise = noise_after_reply(handshake);
    const uint8_t *reply = handshake->message;
    pqlizard_status status = pqlizard_suite_ephemeral_decaps(
        config->kem, noise->key, reply, reply + NOISE_CT, handshake->ephemeral_secret);

    pqlizard_copy(noise, &handshake->after_hello, offsetof(pqlizard_noise_state, key));
    noise_mix_hash(noise, reply, NOISE_CT);
    noise_mix_key(noise, false);
    return status;
}

pqlizard_status pqlizard_noise_read_second_part(const pqlizard_device_config *config,
                                                pqlizard_initiator *handshake)
{
    pqlizard_noise_state *noise = noise_after_reply(handshake);
    uint8_t *part = handshake->message + NOISE_CT;

    /* This tag proves the gateway, so nobody else can choose what the device's key decapsulates. */
    pqlizard_status status = noise_decrypt_and_hash(noise, part, part, NOISE_CT);
    if (!status)
        status = pqlizard_suite_decaps(config->kem, noise->key, part, config->key);
    if (status)
        return status;
    noise_mix_key(noise, true);
    return noise_decrypt_and_hash(noise, part, part + NOISE_CT + NOISE_TAG, 0);
}

pqlizard_status pqlizard_noise_make_ephemeral(const pqlizard_device_config *config,
                                              pqlizard_initiator *handshake)
{
    return pqlizard_suite_ephemeral(config->kem, handshake->message + NOISE_CT,
                                    handshake->ephemeral_secret);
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
    noise_mix_key(noise, false);

    status = pqlizard_suite_encaps(kem, shared, part, device_key, NULL);
    if (status)
        return status;
    noise_encrypt_and_hash(noise, part, part, NOISE_CT);
    pqlizard_copy(noise->key, shared, sizeof shared);
    pqlizard_wipe(shared, sizeof shared);
    noise_mix_key(noise, true);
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
        noise_split(handshake->session.receive_key, handshake->session.send_key, &noise);
    }
    pqlizard_wipe(&noise, sizeof noise);
    return status;
}

void pqlizard_noise_split(pqlizard_session *session, pqlizard_initiator *handshake)
{
    noise_split(session->send_key, session->receive_key, noise_after_reply(handshake));
}

/* Single-shot HPKE. Section numbers are those of RFC 9180. */
#include "pqlizard/seal.h"

#include "base/call.h"
#include "channel/hmac.h"
#include "channel/suite.h"
#include "channel/text.h"

PQLIZARD_DEFINE_TEXT(seal_kem_suite, "HPKE-v1KEM" PQLIZARD_SUITE_HPKE_ID);
PQLIZARD_DEFINE_TEXT(seal_hpke_suite, "HPKE-v1HPKE" PQLIZARD_SUITE_HPKE_ID "\x00\x01\x00\x03");
PQLIZARD_DEFINE_TEXT(seal_psk_id_hash, "psk_id_hash");
PQLIZARD_DEFINE_TEXT(seal_info_hash, "info_hash");
PQLIZARD_DEFINE_TEXT(seal_secret, "secret");
PQLIZARD_DEFINE_TEXT(seal_base_nonce, "base_nonce");
PQLIZARD_DEFINE_TEXT(seal_key, "key");
PQLIZARD_DEFINE_TEXT(seal_dkp_prk, "dkp_prk");
PQLIZARD_DEFINE_TEXT(seal_sk, "sk");

typedef struct {
    pqlizard_sha256 state;
    const pqlizard_text *suite;
} seal_kdf;

/* The key schedule borrows the KEM's work area, which spares a small device's stack. */
typedef struct {
    seal_kdf kdf;
    uint8_t context[65];
    uint8_t secret[32];
    uint8_t key[32];
    uint8_t nonce[32];
} seal_schedule;

/* Section 4: LabeledExtract if `wanted` is 0, or else LabeledExpand to that many bytes, at most
 * 32. Either writes 32 bytes. */
static void seal_labeled(seal_kdf *kdf, uint8_t out[32], const uint8_t *key, uint8_t wanted,
                         const pqlizard_text *label, const uint8_t *data, size_t length)
{
    const uint8_t framing[3] = {0, wanted, 1}; /* the length before, and HKDF's counter after */
    pqlizard_sha256 *state = &kdf->state;

    pqlizard_hmac_start(state, key);
    pqlizard_sha256_update(state, framing, wanted ? 2 : 0);
    pqlizard_hash_text(state, kdf->suite);
    pqlizard_hash_text(state, label);
    pqlizard_sha256_update(state, data, length);
    pqlizard_sha256_update(state, framing + 2, wanted ? 1 : 0);
    pqlizard_hmac_finish(out, state, key);
}

/* Section 5.1. */
static void seal_key_schedule(seal_schedule *s, const uint8_t shared[32],
                              const pqlizard_seal_options *o)
{
    s->kdf.suite = PQLIZARD_TEXT(seal_hpke_suite);
    s->context[0] = o->psk_bytes != 0; /* the mode */
    seal_labeled(&s->kdf, s->context + 1, NULL, 0, PQLIZARD_TEXT(seal_psk_id_hash), o->psk_id,
                 o->psk_id_bytes);
    seal_labeled(&s->kdf, s->context + 33, NULL, 0, PQLIZARD_TEXT(seal_info_hash), o->info,
                 o->info_bytes);
    seal_labeled(&s->kdf, s->secret, shared, 0, PQLIZARD_TEXT(seal_secret), o->psk, o->psk_bytes);
    seal_labeled(&s->kdf, s->key, s->secret, PQLIZARD_AEAD_KEY_BYTES, PQLIZARD_TEXT(seal_key),
                 s->context, sizeof s->context);
    seal_labeled(&s->kdf, s->nonce, s->secret, PQLIZARD_AEAD_NONCE_BYTES,
                 PQLIZARD_TEXT(seal_base_nonce), s->context, sizeof s->context);
}

/* Encrypts, or decrypts, under the KEM's shared key, and wipes it. */
PQLIZARD_NOINLINE static pqlizard_status
seal_crypt(const pqlizard_kem *kem, uint8_t *out, uint8_t shared[32], const uint8_t *in,
           size_t length, const pqlizard_seal_options *options, bool decrypt)
{
    const pqlizard_seal_options none = {0};
    const pqlizard_seal_options *o = options ? options : &none;
    pqlizard_call call;

    pqlizard_begin(&call, kem);
    seal_schedule *s = pqlizard_take(&call, sizeof *s);
    if (s) {
        seal_key_schedule(s, shared, o);
        if (!decrypt)
            pqlizard_aead_encrypt(out, s->key, s->nonce, o->aad, o->aad_bytes, in, length);
        else if (!pqlizard_aead_decrypt(out, s->key, s->nonce, o->aad, o->aad_bytes, in, length))
            pqlizard_require(&call, 0, PQLIZARD_ERROR_AUTHENTICATION);
    }
    pqlizard_wipe(shared, 32);
    return pqlizard_end(&call);
}

static pqlizard_status seal_check_options(const pqlizard_seal_options *o)
{
    if ((!o->info && o->info_bytes) || (!o->aad && o->aad_bytes) || (!o->psk && o->psk_bytes) ||
        (!o->psk_id && o->psk_id_bytes))
        return PQLIZARD_ERROR_ARGUMENT;
    if (o->aad_bytes > PQLIZARD_SEAL_MAX_BYTES || o->info_bytes > PQLIZARD_SEAL_MAX_BYTES ||
        o->psk_bytes > PQLIZARD_SEAL_MAX_BYTES || o->psk_id_bytes > PQLIZARD_SEAL_MAX_BYTES)
        return PQLIZARD_ERROR_LIMIT;
    /* An empty PSK, as from an empty file, must not pass for the base mode. */
    if ((o->psk || o->psk_id_bytes) && (o->psk_bytes < PQLIZARD_PSK_MIN_BYTES || !o->psk_id_bytes))
        return PQLIZARD_ERROR_PSK;
    return PQLIZARD_OK;
}

/* `other` is whichever of the sealed message and the writer the call has. */
static pqlizard_status seal_check(const pqlizard_kem *kem, const void *other, bool lengths_agree,
                                  const uint8_t *message, size_t message_bytes,
                                  const pqlizard_public_key *key,
                                  const pqlizard_seal_options *options)
{
    if (!pqlizard_suite_accepts(kem, key) || !other || (!message && message_bytes))
        return PQLIZARD_ERROR_ARGUMENT;
    if (message_bytes > PQLIZARD_SEAL_MAX_BYTES)
        return PQLIZARD_ERROR_LIMIT;
    if (!lengths_agree)
        return PQLIZARD_ERROR_LENGTH;
    return options ? seal_check_options(options) : PQLIZARD_OK;
}

static pqlizard_status seal_buffer(const pqlizard_kem *kem, uint8_t *sealed, size_t sealed_bytes,
                                   const uint8_t *message, size_t message_bytes,
                                   const pqlizard_public_key *key,
                                   const pqlizard_seal_options *options, const uint8_t *coins)
{
    uint8_t shared[PQLIZARD_SUITE_SHARED_BYTES];
    pqlizard_status status =
        seal_check(kem, sealed, sealed_bytes == message_bytes + PQLIZARD_SEAL_OVERHEAD, message,
                   message_bytes, key, options);

    if (!status)
        status = pqlizard_suite_encaps(kem, shared, sealed, key, coins);
    if (status)
        return status;
    return seal_crypt(kem, sealed + PQLIZARD_SEAL_ENC_BYTES, shared, message, message_bytes,
                      options, false);
}

pqlizard_status pqlizard_seal(const pqlizard_kem *kem, uint8_t *sealed, size_t sealed_bytes,
                              const uint8_t *message, size_t message_bytes,
                              const pqlizard_public_key *key, const pqlizard_seal_options *options)
{
    return seal_buffer(kem, sealed, sealed_bytes, message, message_bytes, key, options, NULL);
}

pqlizard_status pqlizard_seal_from_coins(const pqlizard_kem *kem, uint8_t *sealed,
                                         size_t sealed_bytes, const uint8_t *message,
                                         size_t message_bytes, const pqlizard_public_key *key,
                                         const pqlizard_seal_options *options, const uint8_t *coins,
                                         size_t coins_bytes)
{
    if (!coins)
        return PQLIZARD_ERROR_ARGUMENT;
    if (coins_bytes != PQLIZARD_SUITE_COINS_BYTES)
        return PQLIZARD_ERROR_LENGTH;
    return seal_buffer(kem, sealed, sealed_bytes, message, message_bytes, key, options, coins);
}

pqlizard_status pqlizard_seal_to(const pqlizard_kem *kem, const pqlizard_writer *out,
                                 uint8_t *buffer, size_t buffer_bytes, size_t message_bytes,
                                 const pqlizard_public_key *key,
                                 const pqlizard_seal_options *options)
{
    const size_t body_bytes = message_bytes + PQLIZARD_SEAL_TAG_BYTES;
    uint8_t shared[PQLIZARD_SUITE_SHARED_BYTES];
    pqlizard_status status = seal_check(kem, buffer ? out : NULL, buffer_bytes >= body_bytes,
                                        buffer, message_bytes, key, options);

    if (!status)
        status = pqlizard_suite_encaps_to(kem, shared, out, key);
    if (!status)
        status = seal_crypt(kem, buffer, shared, buffer, message_bytes, options, false);
    if (status)
        return status;
    return out->write(out->state, buffer, body_bytes) ? PQLIZARD_ERROR_WRITE : PQLIZARD_OK;
}

pqlizard_status pqlizard_unseal(const pqlizard_kem *kem, uint8_t *message, size_t message_bytes,
                                const uint8_t *sealed, size_t sealed_bytes,
                                const pqlizard_private_key *key,
                                const pqlizard_seal_options *options)
{
    uint8_t shared[PQLIZARD_SUITE_SHARED_BYTES];
    pqlizard_status status =
        seal_check(kem, sealed, sealed_bytes == message_bytes + PQLIZARD_SEAL_OVERHEAD, message,
                   message_bytes, key ? &key->public_key : NULL, options);

    if (!status)
        status = pqlizard_suite_decaps(kem, shared, sealed, key);
    if (status)
        return status;
    return seal_crypt(kem, message, shared, sealed + PQLIZARD_SEAL_ENC_BYTES, message_bytes,
                      options, true);
}

/* Section 7.1.3, as for X25519. */
pqlizard_status pqlizard_seal_derive_seed(uint8_t seed[PQLIZARD_SEED_BYTES], const uint8_t *ikm,
                                          size_t ikm_bytes)
{
    seal_kdf kdf;
    uint8_t prk[32];

    if (!seed || !ikm)
        return PQLIZARD_ERROR_ARGUMENT;
    if (ikm_bytes < PQLIZARD_SEED_BYTES)
        return PQLIZARD_ERROR_LENGTH;
    kdf.suite = PQLIZARD_TEXT(seal_kem_suite);
    seal_labeled(&kdf, prk, NULL, 0, PQLIZARD_TEXT(seal_dkp_prk), ikm, ikm_bytes);
    seal_labeled(&kdf, seed, prk, PQLIZARD_SEED_BYTES, PQLIZARD_TEXT(seal_sk), NULL, 0);
    pqlizard_wipe(prk, sizeof prk);
    pqlizard_wipe_stack();
    return PQLIZARD_OK;
}

/* Sealed messages: single-shot HPKE (RFC 9180) with rlizard-turbo, HKDF-SHA256 and
 * ChaCha20-Poly1305. Any other scheme in `kem` is PQLIZARD_ERROR_ARGUMENT.
 *
 * Whoever records a sealed message can deliver it again, and whoever has the public key can make
 * one: only a PSK tells who sent it. session.h has neither limit. */
#ifndef PQLIZARD_SEAL_H
#define PQLIZARD_SEAL_H

#include "pqlizard/stream.h"

#define PQLIZARD_SEAL_KEM_ID    0xFF01u /* not registered with IANA */
#define PQLIZARD_SEAL_ENC_BYTES PQLIZARD_TURBO_CIPHERTEXT_BYTES
#define PQLIZARD_SEAL_TAG_BYTES 16u
#define PQLIZARD_SEAL_OVERHEAD  (PQLIZARD_SEAL_ENC_BYTES + PQLIZARD_SEAL_TAG_BYTES)
#define PQLIZARD_PSK_MIN_BYTES  32u

/* A longer message, or option, is PQLIZARD_ERROR_LIMIT. */
#if SIZE_MAX > 0xFFFFu
#define PQLIZARD_SEAL_MAX_BYTES ((size_t)1 << 30)
#else
#define PQLIZARD_SEAL_MAX_BYTES ((size_t)1 << 14)
#endif

/* What both sides must agree on; none of it is sent. Unused fields are zero, and a null pointer to
 * options means that all are. A `psk` that is not null must be random, and needs an id. */
typedef struct {
    const uint8_t *info;
    size_t info_bytes;
    const uint8_t *aad;
    size_t aad_bytes;
    const uint8_t *psk;
    size_t psk_bytes;
    const uint8_t *psk_id;
    size_t psk_id_bytes;
} pqlizard_seal_options;

/* In all of these, sealed_bytes = message_bytes + PQLIZARD_SEAL_OVERHEAD, and the message either
 * lies at sealed + PQLIZARD_SEAL_ENC_BYTES or does not overlap `sealed`. */
PQLIZARD_API pqlizard_status pqlizard_seal(const pqlizard_kem *kem, uint8_t *sealed,
                                           size_t sealed_bytes, const uint8_t *message,
                                           size_t message_bytes, const pqlizard_public_key *key,
                                           const pqlizard_seal_options *options);

/* The twin that takes its 32 bytes of randomness. Coins that serve twice give both messages away.
 */
PQLIZARD_API pqlizard_status pqlizard_seal_from_coins(const pqlizard_kem *kem, uint8_t *sealed,
                                                      size_t sealed_bytes, const uint8_t *message,
                                                      size_t message_bytes,
                                                      const pqlizard_public_key *key,
                                                      const pqlizard_seal_options *options,
                                                      const uint8_t *coins, size_t coins_bytes);

/* Sends the sealed message as it is made, for a device that could not hold it. The message is at
 * the start of `buffer`, which is overwritten and needs PQLIZARD_SEAL_TAG_BYTES more. */
PQLIZARD_API pqlizard_status pqlizard_seal_to(const pqlizard_kem *kem, const pqlizard_writer *out,
                                              uint8_t *buffer, size_t buffer_bytes,
                                              size_t message_bytes, const pqlizard_public_key *key,
                                              const pqlizard_seal_options *options);

/* Writes to `message` only once all of it is known to be authentic; otherwise the status is
 * PQLIZARD_ERROR_AUTHENTICATION. `sealed` must not change during the call. */
PQLIZARD_API pqlizard_status pqlizard_unseal(const pqlizard_kem *kem, uint8_t *message,
                                             size_t message_bytes, const uint8_t *sealed,
                                             size_t sealed_bytes, const pqlizard_private_key *key,
                                             const pqlizard_seal_options *options);

/* HPKE's DeriveKeyPair, from at least 32 secret bytes: the seed for pqlizard_keygen_from_seed(). */
PQLIZARD_API pqlizard_status pqlizard_seal_derive_seed(uint8_t seed[PQLIZARD_SEED_BYTES],
                                                       const uint8_t *ikm, size_t ikm_bytes);

#endif

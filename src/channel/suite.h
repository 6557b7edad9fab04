/* The KEM, as the channel sees it: another scheme would need another suite.h and suite.c. */
#ifndef PQLIZARD_CHANNEL_SUITE_H
#define PQLIZARD_CHANNEL_SUITE_H

#include "pqlizard/stream.h"
#include "pqlizard/symmetric.h"

#define PQLIZARD_SUITE_SCHEME_NAME                                                                 \
    "\x0D"                                                                                         \
    "rlizard-turbo" /* after its length */
#define PQLIZARD_SUITE_NOISE_NAME "RLizardTurbo"
#define PQLIZARD_SUITE_HPKE_ID    "\xFF\x01"

#define PQLIZARD_SUITE_PUBLIC_BYTES     PQLIZARD_TURBO_PUBLIC_BYTES
#define PQLIZARD_SUITE_CIPHERTEXT_BYTES PQLIZARD_TURBO_CIPHERTEXT_BYTES
#define PQLIZARD_SUITE_SECRET_BYTES     (PQLIZARD_TURBO_PRIVATE_BYTES - PQLIZARD_TURBO_PUBLIC_BYTES)
#define PQLIZARD_SUITE_COINS_BYTES      PQLIZARD_TURBO_COINS_BYTES
#define PQLIZARD_SUITE_SHARED_BYTES     PQLIZARD_SHARED_BYTES

/* Whether the context and the opened key are both of the suite's scheme. */
bool pqlizard_suite_accepts(const pqlizard_kem *kem, const pqlizard_public_key *key);

pqlizard_status pqlizard_suite_random(const pqlizard_kem *kem, uint8_t *out, size_t length);

/* Feeds a public key's bytes, wherever they are kept, to a hash. */
pqlizard_status pqlizard_suite_hash_key(pqlizard_sha256 *state, const pqlizard_public_key *key);

/* With null `coins`, they are drawn. */
pqlizard_status pqlizard_suite_encaps(const pqlizard_kem *kem, uint8_t *shared, uint8_t *ciphertext,
                                      const pqlizard_public_key *key, const uint8_t *coins);
pqlizard_status pqlizard_suite_encaps_to(const pqlizard_kem *kem, uint8_t *shared,
                                         const pqlizard_writer *out,
                                         const pqlizard_public_key *key);
pqlizard_status pqlizard_suite_decaps(const pqlizard_kem *kem, uint8_t *shared,
                                      const uint8_t *ciphertext, const pqlizard_private_key *key);

/* An ephemeral key, whose secret part is kept apart from its public key. This makes both from the
 * seed at the start of `secret`. */
pqlizard_status pqlizard_suite_ephemeral(const pqlizard_kem *kem, uint8_t *public_key,
                                         uint8_t *secret);
pqlizard_status pqlizard_suite_ephemeral_encaps(const pqlizard_kem *kem, uint8_t *shared,
                                                uint8_t *ciphertext, const uint8_t *public_key);
pqlizard_status pqlizard_suite_ephemeral_decaps(const pqlizard_kem *kem, uint8_t *shared,
                                                const uint8_t *ciphertext,
                                                const uint8_t *public_key, const uint8_t *secret);

#endif

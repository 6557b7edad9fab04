/* HMAC-SHA-256 with a 32-byte key, the only size that HKDF needs here. */
#ifndef PQLIZARD_CHANNEL_HMAC_H
#define PQLIZARD_CHANNEL_HMAC_H

#include "pqlizard/symmetric.h"

/* Feed the message with pqlizard_sha256_update, and give both calls the same key. NULL stands for
 * HKDF's empty salt. `mac` may be a buffer that was fed, but not the key. */
void pqlizard_hmac_start(pqlizard_sha256 *state, const uint8_t *key);
void pqlizard_hmac_finish(uint8_t mac[32], pqlizard_sha256 *state, const uint8_t *key);

#endif

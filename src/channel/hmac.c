#include "channel/hmac.h"

#include "base/memory.h"

static void hmac_start_padded(pqlizard_sha256 *state, const uint8_t *key, uint8_t pad)
{
    uint8_t half[32];

    pqlizard_sha256_start(state);
    pqlizard_fill(half, pad, 32);
    for (unsigned i = 0; key && i < 32; i++)
        half[i] ^= key[i];
    pqlizard_sha256_update(state, half, 32);
    pqlizard_fill(half, pad, 32);
    pqlizard_sha256_update(state, half, 32);
}

void pqlizard_hmac_start(pqlizard_sha256 *state, const uint8_t *key)
{
    hmac_start_padded(state, key, 0x36);
}

void pqlizard_hmac_finish(uint8_t mac[32], pqlizard_sha256 *state, const uint8_t *key)
{
    pqlizard_sha256_finish(mac, state);
    hmac_start_padded(state, key, 0x5C);
    pqlizard_sha256_update(state, mac, 32);
    pqlizard_sha256_finish(mac, state);
}

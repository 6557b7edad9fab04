/* A board's own primitives, as symmetric.h allows. test_external.py sets these pointers. */
#include "pqlizard/symmetric.h"

void (*external_start)(void *state);
void (*external_update)(void *state, const uint8_t *data, size_t length);
void (*external_finish)(uint8_t *digest, void *state);
bool (*external_aead)(bool decrypt, uint8_t *out, const uint8_t *key, const uint8_t *nonce,
                      const uint8_t *aad, size_t aad_length, const uint8_t *in, size_t length);

void pqlizard_sha256_start(pqlizard_sha256 *state)
{
    external_start(state);
}

void pqlizard_sha256_update(pqlizard_sha256 *state, const uint8_t *data, size_t length)
{
    external_update(state, data, length);
}

void pqlizard_sha256_finish(uint8_t digest[PQLIZARD_SHA256_BYTES], pqlizard_sha256 *state)
{
    external_finish(digest, state);
}

void pqlizard_aead_encrypt(uint8_t *out, const uint8_t key[PQLIZARD_AEAD_KEY_BYTES],
                           const uint8_t nonce[PQLIZARD_AEAD_NONCE_BYTES], const uint8_t *aad,
                           size_t aad_length, const uint8_t *plaintext, size_t length)
{
    external_aead(false, out, key, nonce, aad, aad_length, plaintext, length);
}

bool pqlizard_aead_decrypt(uint8_t *out, const uint8_t key[PQLIZARD_AEAD_KEY_BYTES],
                           const uint8_t nonce[PQLIZARD_AEAD_NONCE_BYTES], const uint8_t *aad,
                           size_t aad_length, const uint8_t *ciphertext, size_t length)
{
    return external_aead(true, out, key, nonce, aad, aad_length, ciphertext, length);
}

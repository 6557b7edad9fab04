/* ChaCha20-Poly1305 (RFC 8439, section 2.8). */
#include "pqlizard/symmetric.h"

#include "channel/bytes.h"
#include "channel/symmetric/chacha20.h"
#include "channel/symmetric/poly1305.h"

#ifndef PQLIZARD_EXTERNAL_AEAD

static void aead_absorb_padded(pqlizard_poly1305 *state, const uint8_t *data, size_t length)
{
    pqlizard_poly1305_blocks(state, data, length / 16);
    if (length % 16) {
        uint8_t last[16] = {0};
        pqlizard_copy(last, data + length / 16 * 16, length % 16);
        pqlizard_poly1305_blocks(state, last, 1);
    }
}

static void aead_store_length(uint8_t out[8], size_t length)
{
    for (unsigned i = 0; i < 8; i++, length >>= 8)
        out[i] = (uint8_t)length;
}

PQLIZARD_NOINLINE static void aead_tag(uint8_t *tag, const uint8_t *key, const uint8_t *nonce,
                                       const uint8_t *aad, size_t aad_length,
                                       const uint8_t *ciphertext, size_t length)
{
    pqlizard_poly1305 state;
    uint8_t r_and_s[32] = {0};
    uint8_t lengths[16];

    pqlizard_chacha20(r_and_s, key, nonce, 0, r_and_s, sizeof r_and_s);
    for (unsigned i = 0; i < 16; i += 4) {
        r_and_s[i] &= i ? 0xFC : 0xFF;
        r_and_s[i + 3] &= 0x0F;
    }
    aead_store_length(lengths, aad_length);
    aead_store_length(lengths + 8, length);

    pqlizard_poly1305_start(&state, r_and_s);
    aead_absorb_padded(&state, aad, aad_length);
    aead_absorb_padded(&state, ciphertext, length);
    pqlizard_poly1305_blocks(&state, lengths, 1);
    pqlizard_poly1305_finish(tag, &state);

    unsigned carry = 0;
    for (unsigned i = 0; i < 16; i++, carry >>= 8) {
        carry += (unsigned)tag[i] + r_and_s[16 + i];
        tag[i] = (uint8_t)carry;
    }
    pqlizard_wipe(&state, sizeof state);
    pqlizard_wipe(r_and_s, sizeof r_and_s);
}

void pqlizard_aead_encrypt(uint8_t *out, const uint8_t key[PQLIZARD_AEAD_KEY_BYTES],
                           const uint8_t nonce[PQLIZARD_AEAD_NONCE_BYTES], const uint8_t *aad,
                           size_t aad_length, const uint8_t *plaintext, size_t length)
{
    pqlizard_chacha20(out, key, nonce, 1, plaintext, length);
    aead_tag(out + length, key, nonce, aad, aad_length, out, length);
    pqlizard_wipe_stack();
}

bool pqlizard_aead_decrypt(uint8_t *out, const uint8_t key[PQLIZARD_AEAD_KEY_BYTES],
                           const uint8_t nonce[PQLIZARD_AEAD_NONCE_BYTES], const uint8_t *aad,
                           size_t aad_length, const uint8_t *ciphertext, size_t length)
{
    uint8_t tag[PQLIZARD_AEAD_TAG_BYTES];

    aead_tag(tag, key, nonce, aad, aad_length, ciphertext, length);
    bool authentic = pqlizard_same(tag, ciphertext + length, sizeof tag);
    if (authentic)
        pqlizard_chacha20(out, key, nonce, 1, ciphertext, length);
    pqlizard_wipe(tag, sizeof tag);
    pqlizard_wipe_stack();
    return authentic;
}

#endif

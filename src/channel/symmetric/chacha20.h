/* ChaCha20 (RFC 8439). */
#ifndef PQLIZARD_CHANNEL_CHACHA20_H
#define PQLIZARD_CHANNEL_CHACHA20_H

#include <stddef.h>
#include <stdint.h>

/* out = in xor the key stream from block `counter` on. `out` is `in` or does not overlap it. */
void pqlizard_chacha20(uint8_t *out, const uint8_t key[32], const uint8_t nonce[12],
                       uint32_t counter, const uint8_t *in, size_t length);

#endif

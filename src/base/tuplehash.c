#include "base/tuplehash.h"

#define PQLIZARD_DOMAIN_CSHAKE 0x04u

void pqlizard_tuplehash_start(pqlizard_tuplehash *hash, const pqlizard_backend *backend)
{
    /* bytepad(encode_string("TupleHash") || encode_string(""), 136), up to its zeros. */
    static const uint8_t name[] = {1, 136, 1, 72, 'T', 'u', 'p', 'l', 'e', 'H', 'a', 's', 'h', 1};
    pqlizard_sponge_start(&hash->named, backend, PQLIZARD_RATE_256, 24);
    backend->absorb(&hash->named.state, name, 0, sizeof name);
    backend->permute(&hash->named.state, 24);
}

void pqlizard_tuplehash_absorb(pqlizard_tuplehash *hash, const uint8_t *data, size_t length,
                               size_t out_length)
{
    /* left_encode and right_encode of the lengths in bits, which take two bytes each. */
    const uint8_t before[3] = {2, (uint8_t)(length >> 5), (uint8_t)(length << 3)};
    const uint8_t after[3] = {(uint8_t)(out_length >> 5), (uint8_t)(out_length << 3), 2};
    hash->sponge = hash->named;
    pqlizard_sponge_absorb(&hash->sponge, before, sizeof before);
    pqlizard_sponge_absorb(&hash->sponge, data, length);
    pqlizard_sponge_absorb(&hash->sponge, after, sizeof after);
    pqlizard_sponge_finish(&hash->sponge, PQLIZARD_DOMAIN_CSHAKE);
}

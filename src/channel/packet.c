#include "channel/packet.h"

#include "base/memory.h"
#include "channel/blocks.h"
#include "channel/bytes.h"
#include "pqlizard/symmetric.h"

#define FRAGMENT_OVERHEAD (PQLIZARD_AT_BLOCKS + PQLIZARD_CHECK_BYTES)

/* SHA-256 cut to 40 bits cannot be extended, so a key in front is enough. The key stands for the
 * address, and leaving that out makes the smallest fragment one compression. */
static void packet_digest(uint8_t digest[32], const uint8_t *packet, size_t length,
                          const uint8_t *key)
{
    pqlizard_sha256 state;

    pqlizard_sha256_start(&state);
    pqlizard_sha256_update(&state, key, PQLIZARD_CHECK_KEY_BYTES);
    pqlizard_sha256_update(&state, packet, 1);
    pqlizard_sha256_update(&state, packet + PQLIZARD_AT_ID, length - PQLIZARD_AT_ID);
    pqlizard_sha256_finish(digest, &state);
}

void pqlizard_packet_begin(uint8_t *packet, uint8_t type, const pqlizard_pairing *pairing,
                           const uint8_t *id)
{
    packet[0] = type;
    pqlizard_copy(packet + PQLIZARD_AT_ADDRESS, pairing->address, PQLIZARD_ADDRESS_BYTES);
    pqlizard_copy(packet + PQLIZARD_AT_ID, id, PQLIZARD_ID_BYTES);
}

void pqlizard_packet_request(uint8_t *packet, uint16_t number, uint32_t ticket,
                             const uint8_t *wanted)
{
    pqlizard_store_be16(packet + PQLIZARD_AT_NUMBER, number);
    pqlizard_store_be32(packet + PQLIZARD_AT_TICKET, ticket);
    pqlizard_copy(packet + PQLIZARD_AT_WANTED, wanted, PQLIZARD_BLOCK_SET_BYTES);
}

size_t pqlizard_packet_end(uint8_t *packet, size_t length, const uint8_t *key)
{
    uint8_t digest[32];

    packet_digest(digest, packet, length, key);
    pqlizard_copy(packet + length, digest, PQLIZARD_CHECK_BYTES);
    return length + PQLIZARD_CHECK_BYTES;
}

bool pqlizard_packet_is_checked(const uint8_t *packet, size_t length, const uint8_t *key)
{
    uint8_t digest[32];

    length -= PQLIZARD_CHECK_BYTES;
    packet_digest(digest, packet, length, key);
    return pqlizard_same(digest, packet + length, PQLIZARD_CHECK_BYTES);
}

size_t pqlizard_fragment_room(size_t packet_size)
{
    return (packet_size - FRAGMENT_OVERHEAD) / PQLIZARD_BLOCK_BYTES;
}

size_t pqlizard_fragment_write(uint8_t *packet, size_t packet_size, uint8_t *unsent,
                               const uint8_t *message, const uint8_t *key)
{
    unsigned first;
    size_t count = pqlizard_blocks_take(unsent, &first, pqlizard_fragment_room(packet_size));

    if (count == 0)
        return 0;
    packet[PQLIZARD_AT_INDEX] = (uint8_t)first;
    pqlizard_copy(packet + PQLIZARD_AT_BLOCKS, message + first * PQLIZARD_BLOCK_BYTES,
                  count * PQLIZARD_BLOCK_BYTES);
    return pqlizard_packet_end(packet, PQLIZARD_AT_BLOCKS + count * PQLIZARD_BLOCK_BYTES, key);
}

unsigned pqlizard_fragment_read(const uint8_t *packet, size_t length, unsigned total,
                                const uint8_t *key)
{
    if (length < PQLIZARD_MIN_PACKET_SIZE || (length - FRAGMENT_OVERHEAD) % PQLIZARD_BLOCK_BYTES)
        return 0;
    size_t count = pqlizard_fragment_room(length);
    if (packet[PQLIZARD_AT_INDEX] + count > total)
        return 0;
    return pqlizard_packet_is_checked(packet, length, key) ? (unsigned)count : 0;
}

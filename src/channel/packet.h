/* The layout and checks of handshake packets (docs/channel-formats.md). */
#ifndef PQLIZARD_CHANNEL_PACKET_H
#define PQLIZARD_CHANNEL_PACKET_H

#include "pqlizard/session.h"

enum {
    PQLIZARD_TYPE_HELLO = 0x11,
    PQLIZARD_TYPE_POLL = 0x12,
    PQLIZARD_TYPE_MISSING = 0x13,
    PQLIZARD_TYPE_REPLY = 0x14,
    PQLIZARD_TYPE_RECORD = 0x15,
    PQLIZARD_TYPE_ASKING_RECORD = 0x16
};

/* Where the fields begin. */
enum {
    PQLIZARD_AT_ADDRESS = 1,
    PQLIZARD_AT_ID = 9,
    PQLIZARD_AT_INDEX = 13, /* fragments */
    PQLIZARD_AT_BLOCKS = 14,
    PQLIZARD_AT_NUMBER = 13, /* POLL and MISSING */
    PQLIZARD_AT_TICKET = 15,
    PQLIZARD_AT_WANTED = 19,
    PQLIZARD_AT_PACKET_SIZE = 29, /* POLL */
    PQLIZARD_AT_PROOF = 31
};

enum {
    PQLIZARD_ID_BYTES = 4,
    PQLIZARD_CHECK_BYTES = 5,
    PQLIZARD_MISSING_BYTES = 34,
    PQLIZARD_POLL_BYTES = 41
};

void pqlizard_packet_begin(uint8_t *packet, uint8_t type, const pqlizard_pairing *pairing,
                           const uint8_t *id);

/* Fills in the fields that a POLL and a MISSING share. */
void pqlizard_packet_request(uint8_t *packet, uint16_t number, uint32_t ticket,
                             const uint8_t *wanted);

/* Appends the check to the first `length` bytes, and returns the new length. */
size_t pqlizard_packet_end(uint8_t *packet, size_t length, const uint8_t *key);

/* Whether the first `length` bytes end with their check. They must include the id. */
bool pqlizard_packet_is_checked(const uint8_t *packet, size_t length, const uint8_t *key);

/* How many blocks fit in a packet of a size that is at least PQLIZARD_MIN_PACKET_SIZE. */
size_t pqlizard_fragment_room(size_t packet_size);

/* Fills a begun packet with the next run of `unsent`, removes the run from that set, and ends the
 * packet. Returns 0 if the set is empty. */
size_t pqlizard_fragment_write(uint8_t *packet, size_t packet_size, uint8_t *unsent,
                               const uint8_t *message, const uint8_t *key);

/* The number of blocks in a fragment of a message that has `total`; 0 if it is not valid. */
unsigned pqlizard_fragment_read(const uint8_t *packet, size_t length, unsigned total,
                                const uint8_t *key);

#endif

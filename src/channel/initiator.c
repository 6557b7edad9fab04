#include "channel/initiator.h"

#include "channel/bytes.h"
#include "channel/noise.h"
#include "channel/packet.h"

/* Far more than the worst usable link needs. It ends a handshake that keeps moving but never
 * finishes, as when every copy of the hello is spoiled. */
#define INITIATOR_MAX_POLLS 1024u

#define INITIATOR_NO_BLOCK 0xFFu

pqlizard_status pqlizard_initiator_strike(pqlizard_device *device)
{
    if (++device->strikes >= device->config.patience)
        return PQLIZARD_ERROR_TIMEOUT;
    if (device->state == PQLIZARD_DEVICE_CONNECTING &&
        device->in.handshake.polls >= INITIATOR_MAX_POLLS)
        return PQLIZARD_ERROR_TIMEOUT;
    device->prompt_due = true;
    return PQLIZARD_OK;
}

static void initiator_await_reply(pqlizard_initiator *handshake)
{
    pqlizard_blocks_fill(handshake->lacking);
    pqlizard_blocks_remove(handshake->lacking, PQLIZARD_REPLY_BLOCKS, PQLIZARD_SET_BLOCKS);
    handshake->last_wanted = INITIATOR_NO_BLOCK;
}

pqlizard_status pqlizard_initiator_start(pqlizard_device *device)
{
    pqlizard_initiator *handshake = &device->in.handshake;

    pqlizard_blocks_fill(handshake->unsent);
    handshake->hello_missing = PQLIZARD_HELLO_BLOCKS + 1;
    initiator_await_reply(handshake);
    device->state = PQLIZARD_DEVICE_CONNECTING;
    device->prompt_due = true;
    return pqlizard_noise_write_hello(&device->config, &device->pairing, handshake);
}

/* No block of the second part is stored before the first is whole, so a count tells how much of
 * the first is still to come. */
static unsigned initiator_first_part_due(const pqlizard_initiator *handshake)
{
    const unsigned second_part = PQLIZARD_REPLY_BLOCKS - PQLIZARD_FIRST_PART_BLOCKS;
    const unsigned lacking = pqlizard_blocks_count(handshake->lacking);

    return lacking > second_part ? lacking - second_part : 0;
}

/* The blocks to ask for: as many as one burst carries, and only those that can be stored. A link
 * with a queue asks for all at first, since without loss they come in an order that works. */
static void initiator_choose_blocks(pqlizard_device *device, uint8_t *wanted)
{
    const pqlizard_device_config *config = &device->config;
    pqlizard_initiator *handshake = &device->in.handshake;
    const size_t room = config->burst ? pqlizard_fragment_room(config->packet_size) : SIZE_MAX;
    uint8_t rest[PQLIZARD_BLOCK_SET_BYTES];
    unsigned end = 0;

    pqlizard_copy(wanted, handshake->lacking, sizeof rest);
    if ((config->burst || handshake->replied) && initiator_first_part_due(handshake))
        pqlizard_blocks_remove(wanted, PQLIZARD_FIRST_PART_BLOCKS, PQLIZARD_SET_BLOCKS);
    pqlizard_copy(rest, wanted, sizeof rest);
    for (unsigned packets = 0; !config->burst || packets < config->burst; packets++) {
        unsigned first;
        unsigned count = pqlizard_blocks_take(rest, &first, room);
        if (count == 0)
            break;
        end = first + count;
    }
    pqlizard_blocks_remove(wanted, end, PQLIZARD_SET_BLOCKS);
    handshake->last_wanted = (uint8_t)(end - 1);
}

size_t pqlizard_initiator_next_packet(pqlizard_device *device, uint8_t *packet, size_t capacity)
{
    pqlizard_initiator *handshake = &device->in.handshake;
    uint8_t wanted[PQLIZARD_BLOCK_SET_BYTES];

    pqlizard_packet_begin(packet, PQLIZARD_TYPE_HELLO, &device->pairing, handshake->id);
    size_t length = pqlizard_fragment_write(packet, capacity, handshake->unsent, handshake->message,
                                            device->pairing.key);
    if (length)
        return length;

    device->prompt_due = false;
    initiator_choose_blocks(device, wanted);
    packet[0] = PQLIZARD_TYPE_POLL;
    pqlizard_packet_request(packet, ++handshake->polls, handshake->ticket, wanted);
    pqlizard_store_be16(packet + PQLIZARD_AT_PACKET_SIZE, device->config.packet_size);
    length = pqlizard_packet_end(packet, PQLIZARD_AT_PROOF, handshake->reply_key);
    return pqlizard_packet_end(packet, length, device->pairing.key);
}

/* Each poll buys one MISSING at most, so that copies of one cannot drain a battery. It replaces
 * what the last one said, so that a false one costs a round trip and no more. */
static pqlizard_status initiator_read_missing(pqlizard_device *device, const uint8_t *packet,
                                              size_t length)
{
    pqlizard_initiator *handshake = &device->in.handshake;

    if (handshake->replied || length != PQLIZARD_MISSING_BYTES ||
        !pqlizard_same(packet + PQLIZARD_AT_ID, handshake->id, PQLIZARD_ID_BYTES) ||
        !pqlizard_packet_is_checked(packet, length, device->pairing.key))
        return PQLIZARD_ERROR_PACKET;
    uint16_t number = pqlizard_load_be16(packet + PQLIZARD_AT_NUMBER);
    if (number <= handshake->answered_poll || number > handshake->polls)
        return PQLIZARD_ERROR_PACKET;

    handshake->answered_poll = number;
    handshake->ticket = pqlizard_load_be32(packet + PQLIZARD_AT_TICKET);
    pqlizard_copy(handshake->unsent, packet + PQLIZARD_AT_WANTED, sizeof handshake->unsent);
    uint8_t missing = (uint8_t)pqlizard_blocks_count(handshake->unsent);
    bool progress = missing < handshake->hello_missing;
    handshake->hello_missing = missing;
    if (!progress || handshake->polls >= INITIATOR_MAX_POLLS)
        return pqlizard_initiator_strike(device);
    device->strikes = 0;
    device->prompt_due = true;
    return PQLIZARD_OK;
}

/* The session takes the handshake's place in memory. */
static void initiator_open_session(pqlizard_device *device)
{
    pqlizard_session *session = &device->in.session;
    uint8_t route[sizeof session->route];

    pqlizard_copy(route, device->in.handshake.reply_id + 1, sizeof route);
    pqlizard_wipe(session, sizeof *session);
    pqlizard_noise_split(session, &device->in.handshake);
    pqlizard_wipe((uint8_t *)&device->in + sizeof *session, sizeof device->in - sizeof *session);
    pqlizard_copy(session->route, route, sizeof route);
    session->packet_size = device->config.packet_size;
    session->open = true;
    device->state = PQLIZARD_DEVICE_WAITING;
    device->prompt_due = true;
}

static pqlizard_status initiator_finish(pqlizard_device *device)
{
    pqlizard_initiator *handshake = &device->in.handshake;
    pqlizard_status status = pqlizard_noise_read_second_part(&device->config, handshake);

    if (!status)
        initiator_open_session(device);
    if (status != PQLIZARD_ERROR_AUTHENTICATION)
        return status;

    /* Every fragment had a good check, and yet the reply is spoiled: ask for all of it again. */
    initiator_await_reply(handshake);
    status = pqlizard_noise_make_ephemeral(&device->config, handshake);
    if (!status)
        status = pqlizard_initiator_strike(device);
    return status ? status : PQLIZARD_ERROR_AUTHENTICATION;
}

static pqlizard_status initiator_read_reply(pqlizard_device *device, const uint8_t *packet,
                                            size_t length)
{
    pqlizard_initiator *handshake = &device->in.handshake;
    unsigned count =
        pqlizard_fragment_read(packet, length, PQLIZARD_REPLY_BLOCKS, handshake->reply_key);

    /* A gateway that restarted may answer one hello twice, and the answers must not mix. */
    if (count == 0 ||
        (handshake->replied &&
         !pqlizard_same(packet + PQLIZARD_AT_ID, handshake->reply_id, PQLIZARD_ID_BYTES)))
        return PQLIZARD_ERROR_PACKET;
    handshake->replied = true;
    pqlizard_copy(handshake->reply_id, packet + PQLIZARD_AT_ID, PQLIZARD_ID_BYTES);
    pqlizard_fill(handshake->unsent, 0, sizeof handshake->unsent);

    const uint8_t *data = packet + PQLIZARD_AT_BLOCKS;
    unsigned first_part_due = initiator_first_part_due(handshake);
    pqlizard_status status = PQLIZARD_ERROR_PACKET; /* unless it brings something new */
    for (unsigned block = packet[PQLIZARD_AT_INDEX]; count > 0;
         count--, block++, data += PQLIZARD_BLOCK_BYTES) {
        if (block == handshake->last_wanted) { /* the burst is over */
            handshake->last_wanted = INITIATOR_NO_BLOCK;
            device->prompt_due = true;
        }
        if (!pqlizard_blocks_has(handshake->lacking, block) ||
            (block >= PQLIZARD_FIRST_PART_BLOCKS && first_part_due))
            continue;
        pqlizard_copy(handshake->message + block * PQLIZARD_BLOCK_BYTES, data,
                      PQLIZARD_BLOCK_BYTES);
        pqlizard_blocks_remove(handshake->lacking, block, block + 1);
        device->strikes = 0;
        status = PQLIZARD_OK;
        if (first_part_due && --first_part_due == 0) {
            status = pqlizard_noise_read_first_part(&device->config, handshake);
            if (status)
                return status;
            if (device->config.burst) /* no more was asked for, and the packet may be gone */
                break;
        }
    }
    return pqlizard_blocks_count(handshake->lacking) ? status : initiator_finish(device);
}

pqlizard_status pqlizard_initiator_receive(pqlizard_device *device, const uint8_t *packet,
                                           size_t length)
{
    if (length < PQLIZARD_MISSING_BYTES ||
        !pqlizard_same(packet + PQLIZARD_AT_ADDRESS, device->pairing.address,
                       PQLIZARD_ADDRESS_BYTES))
        return PQLIZARD_ERROR_PACKET;
    if (packet[0] == PQLIZARD_TYPE_MISSING)
        return initiator_read_missing(device, packet, length);
    if (packet[0] == PQLIZARD_TYPE_REPLY)
        return initiator_read_reply(device, packet, length);
    return PQLIZARD_ERROR_PACKET;
}

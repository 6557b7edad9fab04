#include "channel/responder.h"

#include "channel/bytes.h"
#include "channel/noise.h"
#include "channel/packet.h"
#include "channel/pool.h"

/* A poll is short and a reply is long. This bounds what one hello can have sent to a forged
 * address, and leaves room for a link that loses three packets in four. */
#define RESPONDER_ALLOWANCE (8 * PQLIZARD_REPLY_BLOCKS)

/* The latest copy of a block wins, and nothing is judged before a poll: so a forged fragment is
 * overwritten by the good one, whichever block it claims to be. */
static pqlizard_status responder_read_hello(pqlizard_gateway *gateway, pqlizard_peer *peer,
                                            uint32_t now, const uint8_t *packet, size_t length)
{
    const uint8_t *id = packet + PQLIZARD_AT_ID;
    const unsigned first = packet[PQLIZARD_AT_INDEX];
    const unsigned count =
        pqlizard_fragment_read(packet, length, PQLIZARD_HELLO_BLOCKS, peer->pairing.key);

    if (count == 0)
        return PQLIZARD_ERROR_AUTHENTICATION;
    pqlizard_handshake *handshake = pqlizard_pool_find(peer, id);
    if (!handshake)
        handshake = pqlizard_pool_open(gateway, peer, id, now);
    if (!handshake)
        return PQLIZARD_ERROR_LIMIT;
    if (handshake->answered)
        return PQLIZARD_ERROR_REPLAY;
    pqlizard_copy(handshake->message + first * PQLIZARD_BLOCK_BYTES, packet + PQLIZARD_AT_BLOCKS,
                  count * PQLIZARD_BLOCK_BYTES);
    pqlizard_blocks_remove(handshake->lacking, first, first + count);
    return PQLIZARD_OK;
}

/* Tickets count up from a random start and skip 0. One is fresh if it was given out after the last
 * that this peer spent, which no replayed poll's can have been. */
static bool responder_is_fresh(const pqlizard_gateway *gateway, const pqlizard_peer *peer,
                               uint32_t ticket)
{
    return ticket != 0 &&
           (uint32_t)(gateway->ticket - ticket) < (uint32_t)(gateway->ticket - peer->spent_ticket);
}

static void responder_send_missing(pqlizard_gateway *gateway, const pqlizard_peer *peer,
                                   const pqlizard_handshake *handshake, const uint8_t *poll)
{
    uint8_t all[PQLIZARD_BLOCK_SET_BYTES];

    pqlizard_blocks_fill(all);
    if (++gateway->ticket == 0)
        gateway->ticket = 1;
    pqlizard_packet_begin(gateway->notice, PQLIZARD_TYPE_MISSING, &peer->pairing,
                          poll + PQLIZARD_AT_ID);
    pqlizard_packet_request(gateway->notice, pqlizard_load_be16(poll + PQLIZARD_AT_NUMBER),
                            gateway->ticket, handshake ? handshake->lacking : all);
    gateway->notice_bytes = (uint8_t)pqlizard_packet_end(
        gateway->notice, PQLIZARD_MISSING_BYTES - PQLIZARD_CHECK_BYTES, peer->pairing.key);
}

static pqlizard_status responder_send_reply(pqlizard_gateway *gateway,
                                            pqlizard_handshake *handshake, const uint8_t *poll)
{
    const uint16_t number = pqlizard_load_be16(poll + PQLIZARD_AT_NUMBER);

    if (!pqlizard_packet_is_checked(poll, PQLIZARD_AT_PROOF + PQLIZARD_CHECK_BYTES,
                                    handshake->reply_key))
        return PQLIZARD_ERROR_AUTHENTICATION;
    if (number <= handshake->last_poll)
        return PQLIZARD_ERROR_REPLAY;
    pqlizard_copy(gateway->unsent, poll + PQLIZARD_AT_WANTED, sizeof gateway->unsent);
    pqlizard_blocks_remove(gateway->unsent, PQLIZARD_REPLY_BLOCKS, PQLIZARD_SET_BLOCKS);
    unsigned count = pqlizard_blocks_count(gateway->unsent);
    if (count > handshake->allowance)
        return PQLIZARD_ERROR_PACKET;

    handshake->allowance = (uint16_t)(handshake->allowance - count);
    handshake->last_poll = number;
    handshake->session.packet_size = pqlizard_load_be16(poll + PQLIZARD_AT_PACKET_SIZE);
    gateway->replying = handshake;
    return PQLIZARD_OK;
}

/* A hello is answered at once while nothing is amiss, which saves a round trip. Otherwise it needs
 * a ticket. So a peer has at most one answer outstanding, and replays cost the gateway at most one
 * answer between two of that peer's sessions. */
static bool responder_may_answer(const pqlizard_peer *peer, const pqlizard_handshake *handshake)
{
    return !handshake->answered && pqlizard_blocks_count(handshake->lacking) == 0 &&
           (handshake->proved || (!peer->current && !peer->wary));
}

static pqlizard_status responder_answer(pqlizard_gateway *gateway, pqlizard_handshake *handshake)
{
    pqlizard_status status = pqlizard_noise_answer(gateway, handshake);

    if (status) {
        pqlizard_blocks_fill(handshake->lacking);
        pqlizard_wipe(handshake->reply_key, sizeof handshake->reply_key);
        return status;
    }
    uint8_t route[4];
    pqlizard_store_be32(route, handshake->peer->route);
    pqlizard_copy(handshake->reply_id + 1, route + 1, 3);
    pqlizard_copy(handshake->session.route, route + 1, 3);
    handshake->session.packet_size = PQLIZARD_MIN_PACKET_SIZE;
    handshake->session.open = true;
    handshake->allowance = RESPONDER_ALLOWANCE;
    handshake->answered = true;
    pqlizard_pool_promote(gateway, handshake);
    return PQLIZARD_OK;
}

static pqlizard_status responder_read_poll(pqlizard_gateway *gateway, pqlizard_peer *peer,
                                           uint32_t now, const uint8_t *poll, size_t length)
{
    const uint8_t *id = poll + PQLIZARD_AT_ID;
    pqlizard_status status = PQLIZARD_OK;

    if (length != PQLIZARD_POLL_BYTES ||
        pqlizard_load_be16(poll + PQLIZARD_AT_PACKET_SIZE) < PQLIZARD_MIN_PACKET_SIZE)
        return PQLIZARD_ERROR_PACKET;
    if (!pqlizard_packet_is_checked(poll, length, peer->pairing.key))
        return PQLIZARD_ERROR_AUTHENTICATION;

    pqlizard_handshake *handshake = pqlizard_pool_find(peer, id);
    const uint32_t ticket = pqlizard_load_be32(poll + PQLIZARD_AT_TICKET);
    if (responder_is_fresh(gateway, peer, ticket)) {
        if (!handshake) {
            pqlizard_pool_drop(gateway, peer->current);
            handshake = pqlizard_pool_open(gateway, peer, id, now);
        }
        if (!handshake)
            return PQLIZARD_ERROR_LIMIT;
        peer->spent_ticket = ticket;
        pqlizard_pool_prove(gateway, handshake, now);
    }

    if (handshake && responder_may_answer(peer, handshake))
        status = responder_answer(gateway, handshake);
    if (handshake && handshake->answered)
        return responder_send_reply(gateway, handshake, poll);
    if (!status || status == PQLIZARD_ERROR_AUTHENTICATION)
        responder_send_missing(gateway, peer, handshake, poll);
    return status;
}

pqlizard_status pqlizard_responder_receive(pqlizard_gateway *gateway, pqlizard_peer *peer,
                                           uint32_t now, const uint8_t *packet, size_t length)
{
    if (!pqlizard_same(packet + PQLIZARD_AT_ADDRESS, peer->pairing.address, PQLIZARD_ADDRESS_BYTES))
        return PQLIZARD_ERROR_PACKET;
    if (peer->session.open &&
        pqlizard_same(packet + PQLIZARD_AT_ID, peer->session_id, PQLIZARD_ID_BYTES))
        return PQLIZARD_ERROR_REPLAY;
    if (packet[0] == PQLIZARD_TYPE_HELLO)
        return responder_read_hello(gateway, peer, now, packet, length);
    return responder_read_poll(gateway, peer, now, packet, length);
}

size_t pqlizard_responder_next_packet(pqlizard_gateway *gateway, uint8_t *packet, size_t capacity)
{
    const pqlizard_handshake *handshake = gateway->replying;

    if (!handshake)
        return 0;
    pqlizard_packet_begin(packet, PQLIZARD_TYPE_REPLY, &handshake->peer->pairing,
                          handshake->reply_id);
    return pqlizard_fragment_write(packet, pqlizard_min(capacity, handshake->session.packet_size),
                                   gateway->unsent, handshake->message, handshake->reply_key);
}

/* A gateway's public calls: enrolment, and the records of its sessions. */
#include "pqlizard/gateway.h"

#include "channel/bytes.h"
#include "channel/noise.h"
#include "channel/packet.h"
#include "channel/pool.h"
#include "channel/record.h"
#include "channel/responder.h"

pqlizard_status pqlizard_gateway_init(pqlizard_gateway *gateway, const pqlizard_kem *kem,
                                      const pqlizard_private_key *key,
                                      pqlizard_handshake *handshakes, size_t count,
                                      uint32_t lifetime)
{
    uint8_t ticket[4];

    if (!gateway)
        return PQLIZARD_ERROR_ARGUMENT;
    pqlizard_wipe(gateway, sizeof *gateway);
    if (!key || !pqlizard_suite_accepts(kem, &key->public_key) || !handshakes || !count ||
        !lifetime)
        return PQLIZARD_ERROR_ARGUMENT;
    if (pqlizard_suite_random(kem, ticket, sizeof ticket))
        return PQLIZARD_ERROR_RANDOM;
    PQLIZARD_DECLASSIFY(ticket, sizeof ticket);
    gateway->ticket = pqlizard_load_be32(ticket);
    gateway->kem = kem;
    gateway->key = key;
    gateway->lifetime = lifetime;
    pqlizard_pool_init(gateway, handshakes, count);
    return PQLIZARD_OK;
}

pqlizard_status pqlizard_gateway_add(pqlizard_gateway *gateway, pqlizard_peer *peer,
                                     const uint8_t *id, size_t id_bytes,
                                     const pqlizard_public_key *key, uint32_t route)
{
    if (!peer)
        return PQLIZARD_ERROR_ARGUMENT;
    pqlizard_wipe(peer, sizeof *peer);
    if (!gateway || !gateway->kem)
        return PQLIZARD_ERROR_ARGUMENT;
    if (route > PQLIZARD_MAX_ROUTE)
        return PQLIZARD_ERROR_LIMIT;
    pqlizard_status status = pqlizard_noise_pair(gateway->kem, &peer->pairing, id, id_bytes, key,
                                                 &gateway->key->public_key);
    if (status)
        return status;
    peer->key = key;
    peer->route = route;
    peer->spent_ticket = gateway->ticket;
    return PQLIZARD_OK;
}

void pqlizard_gateway_remove(pqlizard_gateway *gateway, pqlizard_peer *peer)
{
    if (!gateway || !peer)
        return;
    pqlizard_pool_drop(gateway, peer->candidate);
    pqlizard_pool_drop(gateway, peer->current);
    pqlizard_wipe(peer, sizeof *peer);
}

pqlizard_status pqlizard_gateway_lookup(pqlizard_lookup *lookup, const uint8_t *packet,
                                        size_t length)
{
    if (!lookup || (!packet && length))
        return PQLIZARD_ERROR_ARGUMENT;
    lookup->address = NULL;
    lookup->route = 0;
    if (length < PQLIZARD_RECORD_OVERHEAD)
        return PQLIZARD_ERROR_PACKET;
    if (packet[0] == PQLIZARD_TYPE_HELLO || packet[0] == PQLIZARD_TYPE_POLL)
        lookup->address = packet + PQLIZARD_AT_ADDRESS;
    else if (packet[0] == PQLIZARD_TYPE_RECORD || packet[0] == PQLIZARD_TYPE_ASKING_RECORD)
        lookup->route = pqlizard_load_be32(packet) & PQLIZARD_MAX_ROUTE;
    else
        return PQLIZARD_ERROR_PACKET;
    return PQLIZARD_OK;
}

/* A record under the new keys is the first proof of the device. Only now does its old session go.
 */
static void gateway_confirm(pqlizard_gateway *gateway, pqlizard_peer *peer)
{
    pqlizard_copy(&peer->session, &peer->current->session, sizeof peer->session);
    pqlizard_copy(peer->session_id, peer->current->id, sizeof peer->session_id);
    pqlizard_pool_drop(gateway, peer->current);
    peer->wary = false;
    peer->spent_ticket = gateway->ticket;
}

static pqlizard_status gateway_read_record(pqlizard_gateway *gateway, pqlizard_peer *peer,
                                           uint8_t *payload, size_t capacity, pqlizard_event *event,
                                           const uint8_t *packet, size_t length)
{
    const bool asking = packet[0] == PQLIZARD_TYPE_ASKING_RECORD;
    pqlizard_status status =
        pqlizard_record_read(&peer->session, payload, capacity, packet, length);

    if (status && peer->current && peer->current->answered) {
        pqlizard_status as_first =
            pqlizard_record_read(&peer->current->session, payload, capacity, packet, length);
        if (as_first)
            return peer->session.open ? status : as_first;
        gateway_confirm(gateway, peer);
        event->connected = true;
    } else if (status) {
        return status;
    }
    event->payload_bytes = length - PQLIZARD_RECORD_OVERHEAD;
    if (asking && !pqlizard_gateway_send(peer, gateway->notice, sizeof gateway->notice, NULL, 0))
        gateway->notice_bytes = PQLIZARD_RECORD_OVERHEAD;
    return PQLIZARD_OK;
}

pqlizard_status pqlizard_gateway_receive(pqlizard_gateway *gateway, pqlizard_peer *peer,
                                         uint32_t now, uint8_t *payload, size_t capacity,
                                         pqlizard_event *event, const uint8_t *packet,
                                         size_t length)
{
    pqlizard_lookup lookup;

    if (!gateway || !gateway->kem || !event)
        return PQLIZARD_ERROR_ARGUMENT;
    event->payload_bytes = 0;
    event->connected = false;
    gateway->notice_bytes = 0;
    gateway->replying = NULL;
    if (!peer || !peer->key || (!payload && capacity))
        return PQLIZARD_ERROR_ARGUMENT;
    pqlizard_gateway_expire(gateway, now);

    pqlizard_status status = pqlizard_gateway_lookup(&lookup, packet, length);
    if (status)
        return status;
    if (!lookup.address)
        return gateway_read_record(gateway, peer, payload, capacity, event, packet, length);
    status = pqlizard_responder_receive(gateway, peer, now, packet, length);
    pqlizard_wipe_stack();
    return status;
}

size_t pqlizard_gateway_next_packet(pqlizard_gateway *gateway, uint8_t *packet, size_t capacity)
{
    if (!gateway || !packet || capacity < PQLIZARD_MIN_PACKET_SIZE)
        return 0;
    size_t length = gateway->notice_bytes;
    if (length == 0)
        return pqlizard_responder_next_packet(gateway, packet, capacity);
    pqlizard_copy(packet, gateway->notice, length);
    gateway->notice_bytes = 0;
    return length;
}

pqlizard_status pqlizard_gateway_send(pqlizard_peer *peer, uint8_t *packet, size_t capacity,
                                      const uint8_t *payload, size_t payload_bytes)
{
    if (!peer || !packet || (!payload && payload_bytes))
        return PQLIZARD_ERROR_ARGUMENT;
    return pqlizard_record_write(&peer->session, packet, capacity, PQLIZARD_TYPE_RECORD, payload,
                                 payload_bytes);
}

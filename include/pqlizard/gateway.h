/* A gateway's side of the sessions of session.h, for any number of devices.
 *
 * For each packet: find its peer with pqlizard_gateway_lookup(), call pqlizard_gateway_receive(),
 * and send what pqlizard_gateway_next_packet() gives back to where the packet came from. A gateway
 * speaks only in answer, so it needs no timers. It does no I/O, and serves one thread at a time.
 * The gateway, its handshakes and its peers point to each other, and so must not move. */
#ifndef PQLIZARD_GATEWAY_H
#define PQLIZARD_GATEWAY_H

#include "pqlizard/session.h"

#define PQLIZARD_MAX_ROUTE 0xFFFFFFul

/* The fields of the next four types are the library's own. */

typedef struct pqlizard_ring_link {
    struct pqlizard_ring_link *previous, *next;
} pqlizard_ring_link;

/* Room for one unfinished handshake. */
typedef struct {
    pqlizard_ring_link link;
    struct pqlizard_peer *peer;
    uint32_t started;
    uint8_t id[4];
    uint8_t reply_id[4];
    bool proved;   /* its device has echoed a fresh ticket, so it is no replay */
    bool answered; /* `message` is the reply, and no longer the hello */
    uint16_t last_poll;
    uint16_t allowance; /* blocks of the reply that may still be sent */
    uint8_t lacking[PQLIZARD_BLOCK_SET_BYTES];
    uint8_t reply_key[PQLIZARD_CHECK_KEY_BYTES];
    pqlizard_session session;
    uint8_t message[PQLIZARD_HELLO_BYTES];
} pqlizard_handshake;

/* One enrolled device and its session. */
typedef struct pqlizard_peer {
    const pqlizard_public_key *key;
    pqlizard_handshake *candidate; /* gives way to any other hello */
    pqlizard_handshake *current;   /* gives way only to a fresh ticket */
    uint32_t route;
    uint32_t spent_ticket;
    bool wary;             /* an answer went unconfirmed, so the next one needs a ticket */
    uint8_t session_id[4]; /* of the handshake that made the session */
    pqlizard_pairing pairing;
    pqlizard_session session;
} pqlizard_peer;

typedef struct {
    const pqlizard_kem *kem;
    const pqlizard_private_key *key;
    uint32_t lifetime;
    uint32_t ticket;
    pqlizard_ring_link unused, unproved, proved; /* the handshakes, oldest first */

    /* The answer to the last packet: a short packet, or blocks of a reply. */
    uint8_t notice[PQLIZARD_MIN_PACKET_SIZE];
    uint8_t notice_bytes;
    const pqlizard_handshake *replying;
    uint8_t unsent[PQLIZARD_BLOCK_SET_BYTES];
} pqlizard_gateway;

/* Whom a packet claims to be from. Nothing in it is authenticated. */
typedef struct {
    const uint8_t *address; /* in the packet: SHA-256 of the device id, cut to 8 bytes; or null */
    uint32_t route;         /* if `address` is null */
} pqlizard_lookup;

typedef struct {
    size_t payload_bytes; /* 0 if there is nothing to deliver */
    bool connected;       /* this record proved the device, and its session replaced any other */
} pqlizard_event;

/* At most `count` handshakes are unfinished at once, each for at most `lifetime`, in the unit of
 * `now` below: allow for the slowest link. `kem` (rlizard-turbo, with a random source), `key` and
 * `handshakes` must outlive the gateway. */
PQLIZARD_API pqlizard_status pqlizard_gateway_init(pqlizard_gateway *gateway,
                                                   const pqlizard_kem *kem,
                                                   const pqlizard_private_key *key,
                                                   pqlizard_handshake *handshakes, size_t count,
                                                   uint32_t lifetime);

/* Enrols a device. `route` is a number up to PQLIZARD_MAX_ROUTE that no other peer has, by which
 * its records will name it. `key` must outlive the peer; `id` need not. */
PQLIZARD_API pqlizard_status pqlizard_gateway_add(pqlizard_gateway *gateway, pqlizard_peer *peer,
                                                  const uint8_t *id, size_t id_bytes,
                                                  const pqlizard_public_key *key, uint32_t route);

/* Revokes a device: wipes its session and handshakes, after which its memory may be freed. */
PQLIZARD_API void pqlizard_gateway_remove(pqlizard_gateway *gateway, pqlizard_peer *peer);

/* PQLIZARD_ERROR_PACKET if no device sends such a packet. */
PQLIZARD_API pqlizard_status pqlizard_gateway_lookup(pqlizard_lookup *lookup, const uint8_t *packet,
                                                     size_t length);

/* Takes any packet. `now` is a clock that may wrap but never goes back. A record's payload goes to
 * `payload`, which may be packet + PQLIZARD_RECORD_HEADER_BYTES. No error harms a session. Those
 * that pqlizard_device_receive() lists are the packet's fault; PQLIZARD_ERROR_LIMIT means that
 * there is no room for another handshake. */
PQLIZARD_API pqlizard_status pqlizard_gateway_receive(pqlizard_gateway *gateway,
                                                      pqlizard_peer *peer, uint32_t now,
                                                      uint8_t *payload, size_t capacity,
                                                      pqlizard_event *event, const uint8_t *packet,
                                                      size_t length);

/* Writes the next packet of the answer to the last one received, and returns its length, or 0 at
 * the end. `capacity`, at least PQLIZARD_MIN_PACKET_SIZE, is the most that the link carries. */
PQLIZARD_API size_t pqlizard_gateway_next_packet(pqlizard_gateway *gateway, uint8_t *packet,
                                                 size_t capacity);

/* Makes a record for a device, as pqlizard_device_send() does. */
PQLIZARD_API pqlizard_status pqlizard_gateway_send(pqlizard_peer *peer, uint8_t *packet,
                                                   size_t capacity, const uint8_t *payload,
                                                   size_t payload_bytes);

/* Wipes the handshakes that are out of time. Receiving does this too; call it on an idle link. */
PQLIZARD_API void pqlizard_gateway_expire(pqlizard_gateway *gateway, uint32_t now);

/* How many handshakes are unfinished, in time proportional to that number. */
PQLIZARD_API size_t pqlizard_gateway_unfinished(const pqlizard_gateway *gateway);

#endif

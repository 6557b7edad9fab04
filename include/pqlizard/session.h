/* A device's side of a session: mutually authenticated and forward-secret, over a link that loses,
 * repeats and reorders packets. gateway.h is the other side; docs/channel.md shows both at work.
 *
 * This is a state machine that does no I/O and reads no clock. After every call that changes it,
 * send what pqlizard_device_next_packet() gives until that is 0. Never save a device and restore
 * it, or copy it: its record numbers would repeat. After a reset, connect again. */
#ifndef PQLIZARD_SESSION_H
#define PQLIZARD_SESSION_H

#include <stdbool.h>

#include "pqlizard/stream.h"

#define PQLIZARD_MIN_PACKET_SIZE     51u
#define PQLIZARD_MAX_PACKET_SIZE     65535u
#define PQLIZARD_MAX_DEVICE_ID_BYTES 64u
#define PQLIZARD_RECORD_HEADER_BYTES 8u
#define PQLIZARD_RECORD_OVERHEAD     24u

typedef struct {
    /* These must outlive the device. The scheme is rlizard-turbo; the random source must never
     * repeat itself, not even after a reset. */
    const pqlizard_kem *kem;
    const pqlizard_private_key *key;
    const pqlizard_public_key *gateway_key;

    /* The name that the gateway has this device's public key under. Read only by init. */
    const uint8_t *id;
    size_t id_bytes;

    /* The longest packet that the link carries, in either direction. */
    uint16_t packet_size;

    /* How many packets the gateway may send in a row. Set it if packets that arrive while the
     * device computes are lost, as on a polled UART or most radios. 0 is for links with a queue.
     * With a burst, a packet to receive may lie in the KEM's work area, which saves its buffer. */
    uint8_t burst;

    /* Timeouts in a row before the device gives up. 0 means 12. */
    uint8_t patience;

    /* Every so many records ask the gateway for an answer, which is how a device learns that the
     * gateway has restarted. 0 means 1. */
    uint8_t ask_every;
} pqlizard_device_config;

typedef enum {
    PQLIZARD_DEVICE_CLOSED = 0, /* call pqlizard_device_connect() */
    PQLIZARD_DEVICE_CONNECTING, /* in a handshake */
    PQLIZARD_DEVICE_WAITING,    /* records may be sent, and an answer from the gateway is due */
    PQLIZARD_DEVICE_CONNECTED
} pqlizard_device_state;

/* From here to pqlizard_device, the fields are the library's own. */

#define PQLIZARD_ADDRESS_BYTES   8u
#define PQLIZARD_CHECK_KEY_BYTES 16u
#define PQLIZARD_BLOCK_SET_BYTES 10u
#define PQLIZARD_WINDOW_BYTES    16u
#define PQLIZARD_HELLO_BYTES     2560u

/* What a device and its gateway both know before any handshake. */
typedef struct {
    uint8_t address[PQLIZARD_ADDRESS_BYTES];
    uint8_t key[PQLIZARD_CHECK_KEY_BYTES];
    uint8_t hash[32];
} pqlizard_pairing;

/* Noise's h, ck and k. */
typedef struct {
    uint8_t hash[32];
    uint8_t chain[32];
    uint8_t key[32];
} pqlizard_noise_state;

typedef struct {
    uint8_t send_key[32];
    uint8_t receive_key[32];
    uint32_t sent;         /* the next record's number */
    uint32_t received_end; /* one past the highest number accepted */
    uint8_t window[PQLIZARD_WINDOW_BYTES];
    uint16_t packet_size;
    uint8_t route[3];
    bool open;
} pqlizard_session;

typedef struct {
    uint8_t id[4];
    uint8_t reply_id[4];
    bool replied; /* a fragment of the reply has come, so the hello is no longer needed */
    uint8_t last_wanted;
    uint8_t hello_missing; /* blocks, by the gateway's last word */
    uint16_t polls;
    uint16_t answered_poll;
    uint32_t ticket;
    uint8_t unsent[PQLIZARD_BLOCK_SET_BYTES];  /* of the hello */
    uint8_t lacking[PQLIZARD_BLOCK_SET_BYTES]; /* of the reply */
    uint8_t reply_key[PQLIZARD_CHECK_KEY_BYTES];
    uint8_t ephemeral_secret[PQLIZARD_SEED_BYTES + PQLIZARD_FINGERPRINT_BYTES];
    pqlizard_noise_state after_hello;
    uint8_t message[PQLIZARD_HELLO_BYTES]; /* the hello, and then the reply over it */
} pqlizard_initiator;

typedef struct {
    pqlizard_device_config config;
    uint8_t state;
    uint8_t strikes;
    uint8_t unasked;
    bool prompt_due; /* a POLL in a handshake, or else an empty asking record */
    pqlizard_pairing pairing;
    union {
        pqlizard_initiator handshake;
        pqlizard_session session;
    } in;
} pqlizard_device;

/* Reads both public keys once, so a key from pqlizard_open_prepared_image() is
 * PQLIZARD_ERROR_ARGUMENT. The device starts closed. */
PQLIZARD_API pqlizard_status pqlizard_device_init(pqlizard_device *device,
                                                  const pqlizard_device_config *config);

/* Ends any session and starts a handshake. */
PQLIZARD_API pqlizard_status pqlizard_device_connect(pqlizard_device *device);

/* Wipes the session or handshake. The gateway is not told. */
PQLIZARD_API void pqlizard_device_close(pqlizard_device *device);

PQLIZARD_API pqlizard_device_state pqlizard_device_get_state(const pqlizard_device *device);

/* Writes the next packet to send and returns its length, or 0 if there is none for now. The
 * capacity must be at least PQLIZARD_MIN_PACKET_SIZE. */
PQLIZARD_API size_t pqlizard_device_next_packet(pqlizard_device *device, uint8_t *packet,
                                                size_t capacity);

/* Takes any packet. A record's payload goes to `payload`, which may be
 * packet + PQLIZARD_RECORD_HEADER_BYTES, and its length to *payload_bytes, which is otherwise 0.
 *
 * PQLIZARD_ERROR_PACKET, _AUTHENTICATION, _REPLAY, _NO_SESSION and _LENGTH (`capacity` is too
 * small) say that the packet was dropped: carry on. After any other error the device is closed. */
PQLIZARD_API pqlizard_status pqlizard_device_receive(pqlizard_device *device, uint8_t *payload,
                                                     size_t capacity, size_t *payload_bytes,
                                                     const uint8_t *packet, size_t length);

/* Call this each time that the link's round trip passes with no packet accepted and none from
 * pqlizard_device_next_packet(). It does nothing unless the device is connecting or waiting. When
 * patience runs out it closes the device and returns PQLIZARD_ERROR_TIMEOUT. */
PQLIZARD_API pqlizard_status pqlizard_device_timeout(pqlizard_device *device);

/* Makes a record of payload_bytes + PQLIZARD_RECORD_OVERHEAD bytes, which must fit both `capacity`
 * and the packet size. `payload` may be packet + PQLIZARD_RECORD_HEADER_BYTES. A record arrives at
 * most once, and may be lost; an empty one is not delivered. A session has 2^32 - 1 of them. */
PQLIZARD_API pqlizard_status pqlizard_device_send(pqlizard_device *device, uint8_t *packet,
                                                  size_t capacity, const uint8_t *payload,
                                                  size_t payload_bytes);

#endif

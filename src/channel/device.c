/* A device's public calls: its life from closed, through a handshake, to a session. */
#include "pqlizard/session.h"

#include "base/memory.h"
#include "channel/initiator.h"
#include "channel/noise.h"
#include "channel/packet.h"
#include "channel/record.h"

#define DEVICE_DEFAULT_PATIENCE 12

static bool device_has_session(const pqlizard_device *device)
{
    return device->state >= PQLIZARD_DEVICE_WAITING;
}

static pqlizard_status device_close_on(pqlizard_device *device, pqlizard_status status)
{
    if (status)
        pqlizard_device_close(device);
    return status;
}

pqlizard_status pqlizard_device_init(pqlizard_device *device, const pqlizard_device_config *config)
{
    if (!device)
        return PQLIZARD_ERROR_ARGUMENT;
    pqlizard_wipe(device, sizeof *device);
    if (!config || !config->key)
        return PQLIZARD_ERROR_ARGUMENT;
    if (config->packet_size < PQLIZARD_MIN_PACKET_SIZE)
        return PQLIZARD_ERROR_LENGTH;
    pqlizard_status status =
        pqlizard_noise_pair(config->kem, &device->pairing, config->id, config->id_bytes,
                            &config->key->public_key, config->gateway_key);
    if (status)
        return status;
    pqlizard_copy(&device->config, config, sizeof *config);
    if (!config->patience)
        device->config.patience = DEVICE_DEFAULT_PATIENCE;
    return PQLIZARD_OK;
}

void pqlizard_device_close(pqlizard_device *device)
{
    if (!device)
        return;
    pqlizard_wipe(&device->in, sizeof device->in);
    device->state = PQLIZARD_DEVICE_CLOSED;
    device->strikes = device->unasked = 0;
    device->prompt_due = false;
}

pqlizard_status pqlizard_device_connect(pqlizard_device *device)
{
    if (!device || !device->config.kem)
        return PQLIZARD_ERROR_ARGUMENT;
    pqlizard_device_close(device);
    pqlizard_status status = pqlizard_initiator_start(device);
    pqlizard_wipe_stack();
    return device_close_on(device, status);
}

pqlizard_device_state pqlizard_device_get_state(const pqlizard_device *device)
{
    return device ? (pqlizard_device_state)device->state : PQLIZARD_DEVICE_CLOSED;
}

/* A session that has run out of record numbers is closed, so that the caller connects again. */
static pqlizard_status device_write_record(pqlizard_device *device, uint8_t *packet,
                                           size_t capacity, bool asking, const uint8_t *payload,
                                           size_t payload_bytes)
{
    pqlizard_status status = pqlizard_record_write(
        &device->in.session, packet, capacity,
        asking ? PQLIZARD_TYPE_ASKING_RECORD : PQLIZARD_TYPE_RECORD, payload, payload_bytes);

    if (status)
        return status == PQLIZARD_ERROR_NO_SESSION ? device_close_on(device, status) : status;
    if (asking) {
        device->state = PQLIZARD_DEVICE_WAITING;
        device->prompt_due = false;
    } else {
        device->unasked++;
    }
    return PQLIZARD_OK;
}

size_t pqlizard_device_next_packet(pqlizard_device *device, uint8_t *packet, size_t capacity)
{
    if (!device || !packet || capacity < PQLIZARD_MIN_PACKET_SIZE || !device->prompt_due)
        return 0;
    if (device->state == PQLIZARD_DEVICE_CONNECTING)
        return pqlizard_initiator_next_packet(device, packet,
                                              pqlizard_min(capacity, device->config.packet_size));
    /* A repeated prompt is a new record with a new number. */
    if (device_write_record(device, packet, capacity, true, NULL, 0))
        return 0;
    return PQLIZARD_RECORD_OVERHEAD;
}

pqlizard_status pqlizard_device_receive(pqlizard_device *device, uint8_t *payload, size_t capacity,
                                        size_t *payload_bytes, const uint8_t *packet, size_t length)
{
    pqlizard_status status;

    if (payload_bytes)
        *payload_bytes = 0;
    if (!device || !payload_bytes || (!payload && capacity) || (!packet && length))
        return device_close_on(device, PQLIZARD_ERROR_ARGUMENT);

    if (device->state == PQLIZARD_DEVICE_CONNECTING) {
        status = pqlizard_initiator_receive(device, packet, length);
        pqlizard_wipe_stack();
        bool dropped = status == PQLIZARD_ERROR_PACKET || status == PQLIZARD_ERROR_AUTHENTICATION;
        return dropped ? status : device_close_on(device, status);
    }
    if (!device_has_session(device))
        return PQLIZARD_ERROR_NO_SESSION;
    if (length == 0 || packet[0] != PQLIZARD_TYPE_RECORD)
        return PQLIZARD_ERROR_PACKET;
    status = pqlizard_record_read(&device->in.session, payload, capacity, packet, length);
    if (status)
        return status;
    *payload_bytes = length - PQLIZARD_RECORD_OVERHEAD;
    device->state = PQLIZARD_DEVICE_CONNECTED;
    device->strikes = device->unasked = 0;
    device->prompt_due = false;
    return PQLIZARD_OK;
}

pqlizard_status pqlizard_device_timeout(pqlizard_device *device)
{
    if (!device)
        return PQLIZARD_ERROR_ARGUMENT;
    if (device->state == PQLIZARD_DEVICE_CLOSED || device->state == PQLIZARD_DEVICE_CONNECTED)
        return PQLIZARD_OK;
    return device_close_on(device, pqlizard_initiator_strike(device));
}

pqlizard_status pqlizard_device_send(pqlizard_device *device, uint8_t *packet, size_t capacity,
                                     const uint8_t *payload, size_t payload_bytes)
{
    if (!device || !packet || (!payload && payload_bytes))
        return PQLIZARD_ERROR_ARGUMENT;
    if (!device_has_session(device))
        return PQLIZARD_ERROR_NO_SESSION;
    bool asking =
        device->state == PQLIZARD_DEVICE_WAITING || device->unasked + 1 >= device->config.ask_every;
    return device_write_record(device, packet, capacity, asking, payload, payload_bytes);
}

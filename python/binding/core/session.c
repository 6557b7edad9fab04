/* Packets between Python and either side of a session. */
#include "session.h"

static uint8_t work[PQLIZARD_TURBO_WORK_BYTES];
const pqlizard_kem session_kem = {
    &pqlizard_rlizard_turbo, work, sizeof work, {os_random, NULL}, NULL};

static uint8_t buffer[PQLIZARD_MAX_PACKET_SIZE];

PyObject *collect_packets(size_t (*next)(void *side, uint8_t *packet, size_t capacity), void *side)
{
    PyObject *packets = PyList_New(0);
    size_t length;
    while (packets && (length = next(side, buffer, sizeof buffer)) != 0) {
        PyObject *packet = copy_bytes(buffer, length);
        if (!packet || PyList_Append(packets, packet) < 0)
            Py_CLEAR(packets);
        Py_XDECREF(packet);
    }
    return packets;
}

/* Why a packet was dropped, or null if the status is not the packet's fault. */
static const char *reason_for(pqlizard_status status)
{
    switch (status) {
    case PQLIZARD_ERROR_AUTHENTICATION:
        return "the packet is damaged, or was made with other keys";
    case PQLIZARD_ERROR_LIMIT:
        return "there is no room for another handshake";
    case PQLIZARD_ERROR_PACKET:
    case PQLIZARD_ERROR_REPLAY:
    case PQLIZARD_ERROR_NO_SESSION:
        return pqlizard_status_text(status);
    default:
        return NULL;
    }
}

PyObject *receive_packet(receive_call *receive, void *side, PyObject *packet, const char **dropped)
{
    Py_buffer view;
    if (PyObject_GetBuffer(packet, &view, PyBUF_SIMPLE) < 0)
        return NULL;
    size_t length = (size_t)view.len, payload_bytes = 0;
    uint8_t *payload = buffer + PQLIZARD_RECORD_HEADER_BYTES;
    pqlizard_status status = PQLIZARD_ERROR_PACKET;
    if (length && length <= sizeof buffer) {
        memcpy(buffer, view.buf, length);
        status = receive(side, payload, sizeof buffer - PQLIZARD_RECORD_HEADER_BYTES,
                         &payload_bytes, buffer, length);
    }
    PyBuffer_Release(&view);
    *dropped = reason_for(status);
    if (status != PQLIZARD_OK && !*dropped)
        return raise_status(status);
    PyObject *result = copy_bytes(payload, payload_bytes);
    pqlizard_wipe(payload, payload_bytes);
    return result;
}

PyObject *send_record(send_call *send, void *side, PyObject *payload)
{
    Py_buffer view;
    if (PyObject_GetBuffer(payload, &view, PyBUF_SIMPLE) < 0)
        return NULL;
    size_t length = (size_t)view.len;
    pqlizard_status status = send(side, buffer, sizeof buffer, view.buf, length);
    PyBuffer_Release(&view);
    if (status == PQLIZARD_ERROR_LENGTH || status == PQLIZARD_ERROR_LIMIT)
        return raise_error("InputError",
                           "a payload of %zu bytes and its %u of overhead exceed the packet size",
                           length, PQLIZARD_RECORD_OVERHEAD);
    if (status != PQLIZARD_OK)
        return raise_status(status);
    return copy_bytes(buffer, length + PQLIZARD_RECORD_OVERHEAD);
}

/* What the two sides of a session share. Their calls never release the GIL, which therefore guards
 * each state machine, and the work area and packet buffer that they all use. */
#ifndef PQLIZARD_BINDING_SESSION_H
#define PQLIZARD_BINDING_SESSION_H

#include "core.h"

#include "pqlizard/session.h"

extern const pqlizard_kem session_kem;

/* Calls `next` until it gives no packet, and returns a list of those that it gave. */
PyObject *collect_packets(size_t (*next)(void *side, uint8_t *packet, size_t capacity), void *side);

/* Runs `receive` on a packet that cannot change meanwhile, and returns its payload. A bad packet
 * raises nothing: `dropped`, otherwise null, gives the reason. */
typedef pqlizard_status receive_call(void *side, uint8_t *payload, size_t capacity,
                                     size_t *payload_bytes, const uint8_t *packet, size_t length);
PyObject *receive_packet(receive_call *receive, void *side, PyObject *packet, const char **dropped);

/* Runs `send` on a payload, and returns the record. */
typedef pqlizard_status send_call(void *side, uint8_t *packet, size_t capacity,
                                  const uint8_t *payload, size_t payload_bytes);
PyObject *send_record(send_call *send, void *side, PyObject *payload);

#endif

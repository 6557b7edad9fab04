/* The handshake of a device that is connecting: what to send, and what each packet changes. */
#ifndef PQLIZARD_CHANNEL_INITIATOR_H
#define PQLIZARD_CHANNEL_INITIATOR_H

#include "pqlizard/session.h"

/* These leave it to the caller to close the device after an error that is not the packet's. */
pqlizard_status pqlizard_initiator_start(pqlizard_device *device);
pqlizard_status pqlizard_initiator_receive(pqlizard_device *device, const uint8_t *packet,
                                           size_t length);

/* While a prompt is due: the unsent fragments of the hello, and then the poll. */
size_t pqlizard_initiator_next_packet(pqlizard_device *device, uint8_t *packet, size_t capacity);

/* Counts a round trip that brought no progress, in a handshake or a session, and asks again. */
pqlizard_status pqlizard_initiator_strike(pqlizard_device *device);

#endif

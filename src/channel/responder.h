/* A gateway's half of the handshake: it collects a hello, and answers polls. */
#ifndef PQLIZARD_CHANNEL_RESPONDER_H
#define PQLIZARD_CHANNEL_RESPONDER_H

#include "pqlizard/gateway.h"

/* Takes a HELLO or a POLL that is long enough to have an id. */
pqlizard_status pqlizard_responder_receive(pqlizard_gateway *gateway, pqlizard_peer *peer,
                                           uint32_t now, const uint8_t *packet, size_t length);

/* The next fragment that the last poll asked for, or 0. */
size_t pqlizard_responder_next_packet(pqlizard_gateway *gateway, uint8_t *packet, size_t capacity);

#endif

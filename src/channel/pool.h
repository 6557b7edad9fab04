/* A gateway's unfinished handshakes: which peer holds each, and which gives way when room is short.
 *
 * Anyone can replay a hello, so having sent one earns little: it may be displaced by any other.
 * A device that echoes a fresh ticket is live, and its handshake then stays until it ends, runs out
 * of time, or gives way to a fresher ticket from the same device.
 */
#ifndef PQLIZARD_CHANNEL_POOL_H
#define PQLIZARD_CHANNEL_POOL_H

#include "pqlizard/gateway.h"

void pqlizard_pool_init(pqlizard_gateway *gateway, pqlizard_handshake *handshakes, size_t count);

pqlizard_handshake *pqlizard_pool_find(const pqlizard_peer *peer, const uint8_t *id);

/* Makes an empty handshake the peer's candidate. Null if all are held by proved devices. */
pqlizard_handshake *pqlizard_pool_open(pqlizard_gateway *gateway, pqlizard_peer *peer,
                                       const uint8_t *id, uint32_t now);

/* Makes a handshake its peer's current one, in place of any other. */
void pqlizard_pool_promote(pqlizard_gateway *gateway, pqlizard_handshake *handshake);

/* Promotes it, and shields it from other peers. Its time starts again, the first time only. */
void pqlizard_pool_prove(pqlizard_gateway *gateway, pqlizard_handshake *handshake, uint32_t now);

/* Wipes a handshake, which may be null, and frees its place. */
void pqlizard_pool_drop(pqlizard_gateway *gateway, pqlizard_handshake *handshake);

#endif

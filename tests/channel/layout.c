/* Tells parties.py the sizes and offsets of what it treats as plain memory. */
#include "parties.h"

#define LAYOUT(name, value) const size_t layout_##name = value

LAYOUT(party, sizeof(party));
LAYOUT(party_key, offsetof(party, key));
LAYOUT(party_public_key, offsetof(party, public_key));
LAYOUT(party_public_bytes, offsetof(party, public_bytes));
LAYOUT(party_draws, offsetof(party, draws));
LAYOUT(party_failing_draw, offsetof(party, failing_draw));
LAYOUT(device, sizeof(pqlizard_device));
LAYOUT(device_sent, offsetof(pqlizard_device, in.session.sent));
LAYOUT(gateway, sizeof(pqlizard_gateway));
LAYOUT(peer, sizeof(pqlizard_peer));
LAYOUT(handshake, sizeof(pqlizard_handshake));

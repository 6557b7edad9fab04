/* For valgrind: every secret is marked undefined, so that a branch or an address that depends on
 * one is an error. What goes onto the link is public. With an argument, this leaks on purpose. */
#include <valgrind/memcheck.h>

#include "parties.h"

#define SECRET(bytes, length) ((void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, length))
#define PUBLIC(bytes, length) ((void)VALGRIND_MAKE_MEM_DEFINED(bytes, length))

static couple both;
static uint8_t message[1100], opened[sizeof message], psk[32];
static uint8_t sealed[sizeof message + PQLIZARD_SEAL_OVERHEAD];

static void drawn(const uint8_t *bytes, size_t length)
{
    SECRET(bytes, length);
}

static void sent(uint8_t *packet, size_t length)
{
    PUBLIC(packet, length);
}

static void seal_and_open(party *owner)
{
    const pqlizard_seal_options options = {
        .psk = psk, .psk_bytes = sizeof psk, .psk_id = (const uint8_t *)"a", .psk_id_bytes = 1};
    uint8_t seed[PQLIZARD_SEED_BYTES];

    REQUIRE(!pqlizard_seal_derive_seed(seed, psk, sizeof psk));
    REQUIRE(!pqlizard_seal(&owner->kem, sealed, sizeof sealed, message, sizeof message,
                           &owner->public_key, &options));
    PUBLIC(sealed, sizeof sealed);
    for (int spoiled = 0; spoiled < 2; spoiled++, sealed[0] ^= 1) {
        pqlizard_status status = pqlizard_unseal(&owner->kem, opened, sizeof opened, sealed,
                                                 sizeof sealed, &owner->key, &options);
        REQUIRE(status == (spoiled ? PQLIZARD_ERROR_AUTHENTICATION : PQLIZARD_OK));
    }
}

static void connect_and_send(void)
{
    const size_t length = sizeof message + PQLIZARD_RECORD_OVERHEAD;
    pqlizard_event event;

    REQUIRE(!pqlizard_device_connect(&both.device));
    couple_settle(&both);
    REQUIRE(!pqlizard_device_send(&both.device, both.packet, length, message, sizeof message));
    PUBLIC(both.packet, length);
    REQUIRE(!pqlizard_gateway_receive(&both.gateway, &both.peer, 0, opened, sizeof opened, &event,
                                      both.packet, length));
}

int main(int argc, char **argv)
{
    (void)argv;
    couple_init(&both, 1280, 0);
    both.sent = sent;
    both.device_party.drawn = both.gateway_party.drawn = drawn;
    SECRET(both.device_party.private_bytes, PQLIZARD_SEED_BYTES);
    SECRET(both.gateway_party.private_bytes, PQLIZARD_SEED_BYTES);
    SECRET(message, sizeof message);
    SECRET(psk, sizeof psk);

    seal_and_open(&both.gateway_party);
    connect_and_send();
    if (argc > 1)
        opened[both.peer.session.send_key[0]] = 1;
    return 0;
}

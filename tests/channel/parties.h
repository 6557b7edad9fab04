/* A device and a gateway with all that they need, for the test programs and for ctypes. */
#ifndef PARTIES_H
#define PARTIES_H

#include "pqlizard/gateway.h"
#include "pqlizard/seal.h"

/* A context and a key pair. Random bytes come from `script` while it lasts, then from a counter. */
typedef struct {
    pqlizard_kem kem;
    pqlizard_private_key key;
    pqlizard_public_key public_key;
    uint8_t private_bytes[PQLIZARD_TURBO_PRIVATE_BYTES];
    uint8_t public_bytes[PQLIZARD_TURBO_PUBLIC_BYTES];
    uint8_t script[256];
    size_t script_used, script_bytes;
    uint64_t counter;
    unsigned draws, failing_draw; /* draws count from 1 */
    void (*drawn)(const uint8_t *bytes, size_t length);
    uint8_t work[PQLIZARD_TURBO_WORK_BYTES];
} party;

/* Ends the program if the condition is false. */
#define REQUIRE(condition) ((condition) ? (void)0 : party_fail(__FILE__, __LINE__, #condition))
__attribute__((noreturn)) void party_fail(const char *file, int line, const char *condition);

void party_init(party *self, const uint8_t seed[32], uint64_t counter);
void party_script(party *self, const uint8_t *bytes, size_t length);

/* One device, and a gateway that has enrolled it. */
typedef struct {
    party device_party, gateway_party;
    pqlizard_device device;
    pqlizard_gateway gateway;
    pqlizard_peer peer;
    pqlizard_handshake handshakes[2];
    uint32_t now;
    uint8_t packet[3000];
    void (*sent)(uint8_t *packet, size_t length); /* sees each packet on the link */
} couple;

#define COUPLE_LIFETIME 100

void couple_init(couple *self, uint16_t packet_size, uint8_t burst);

/* Closes the device and starts the gateway afresh, with the same keys. */
void couple_restart(couple *self);

/* Carries packets both ways, with no loss, until neither side has any. */
void couple_settle(couple *self);

#endif

#include "parties.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUPLE_ID ((const uint8_t *)"node7")

void party_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: %s\n", file, line, condition);
    abort();
}

static int party_fill(void *state, uint8_t *out, size_t length)
{
    party *self = state;

    if (++self->draws == self->failing_draw)
        return 1;
    for (size_t i = 0; i < length; i++) {
        self->counter = self->counter * 6364136223846793005u + 1442695040888963407u;
        bool scripted = self->script_used < self->script_bytes;
        out[i] = scripted ? self->script[self->script_used++] : (uint8_t)(self->counter >> 56);
    }
    if (self->drawn)
        self->drawn(out, length);
    return 0;
}

void party_init(party *self, const uint8_t seed[32], uint64_t counter)
{
    memset(self, 0, sizeof *self);
    self->kem = (pqlizard_kem){
        &pqlizard_rlizard_turbo, self->work, sizeof self->work, {party_fill, self}, NULL};
    self->counter = counter;
    REQUIRE(!pqlizard_keygen_from_seed(&self->kem, self->public_bytes, sizeof self->public_bytes,
                                       self->private_bytes, sizeof self->private_bytes, seed, 32));
    REQUIRE(!pqlizard_open_private(&self->kem, &self->key, self->private_bytes,
                                   sizeof self->private_bytes));
    REQUIRE(!pqlizard_open_public(&self->kem, &self->public_key, self->public_bytes,
                                  sizeof self->public_bytes));
}

void party_script(party *self, const uint8_t *bytes, size_t length)
{
    REQUIRE(length <= sizeof self->script);
    memcpy(self->script, bytes, length);
    self->script_used = 0;
    self->script_bytes = length;
}

void couple_init(couple *self, uint16_t packet_size, uint8_t burst)
{
    const uint8_t device_seed[32] = {1}, gateway_seed[32] = {2};
    const pqlizard_device_config config = {
        .kem = &self->device_party.kem,
        .key = &self->device_party.key,
        .gateway_key = &self->gateway_party.public_key,
        .id = COUPLE_ID,
        .id_bytes = 5,
        .packet_size = packet_size,
        .burst = burst,
    };

    party_init(&self->device_party, device_seed, 1);
    party_init(&self->gateway_party, gateway_seed, 2);
    REQUIRE(!pqlizard_device_init(&self->device, &config));
    self->sent = NULL;
    couple_restart(self);
}

void couple_restart(couple *self)
{
    pqlizard_device_close(&self->device);
    self->now = 0;
    REQUIRE(!pqlizard_gateway_init(&self->gateway, &self->gateway_party.kem,
                                   &self->gateway_party.key, self->handshakes, 2, COUPLE_LIFETIME));
    REQUIRE(!pqlizard_gateway_add(&self->gateway, &self->peer, COUPLE_ID, 5,
                                  &self->device_party.public_key, 7));
}

void couple_settle(couple *self)
{
    uint8_t *packet = self->packet;
    size_t length, delivered;
    pqlizard_event event;

    while ((length = pqlizard_device_next_packet(&self->device, packet, sizeof self->packet))) {
        if (self->sent)
            self->sent(packet, length);
        pqlizard_gateway_receive(&self->gateway, &self->peer, self->now, NULL, 0, &event, packet,
                                 length);
        while (
            (length = pqlizard_gateway_next_packet(&self->gateway, packet, sizeof self->packet))) {
            if (self->sent)
                self->sent(packet, length);
            pqlizard_device_receive(&self->device, NULL, 0, &delivered, packet, length);
        }
    }
}

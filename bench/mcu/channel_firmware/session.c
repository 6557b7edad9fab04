/* A device's whole session, against a recorded gateway. Each packet of the script follows its
 * 2-byte length, and a length of 0 ends one side's turn. */
#include "pqlizard/session.h"

#include "board.h"

static const pqlizard_kem kem = {
    &pqlizard_rlizard_turbo, work, sizeof work, {board_random, &store}, NULL};
static pqlizard_private_key key;
static pqlizard_public_key gateway_key;
static pqlizard_device device;
static uint8_t *const packet = work; /* BURST is not 0 */

__attribute__((noinline)) static void start(void)
{
    const pqlizard_source own = DEVICE_SOURCE, gateways = GATEWAY_SOURCE;
    const pqlizard_device_config config = {
        &kem, &key, &gateway_key, (const uint8_t *)"node7", 5, PACKET_SIZE, BURST, 0, 0};

    CHECK(!pqlizard_open_private_image(&kem, &key, &own));
    CHECK(!pqlizard_open_public_image(&kem, &gateway_key, &gateways));
    CHECK(!pqlizard_device_init(&device, &config));
}

static size_t script_length(void)
{
    size_t high = script_byte();
    return high << 8 | script_byte();
}

static void send(size_t length)
{
    CHECK(length == script_length() && !board_send(NULL, packet, length));
}

static void take_turns(void)
{
    size_t length, delivered;

    while (pqlizard_device_get_state(&device) != PQLIZARD_DEVICE_CONNECTED) {
        do
            send(length = pqlizard_device_next_packet(&device, packet, PACKET_SIZE));
        while (length);
        while ((length = script_length())) {
            bench_read_flash(packet, next_scripted, length);
            next_scripted += length;
            CHECK(!pqlizard_device_receive(&device, NULL, 0, &delivered, packet, length));
        }
    }
}

int main(void)
{
    uint8_t *reading = packet + PQLIZARD_RECORD_HEADER_BYTES;

    bench_begin("start");
    start();
    bench_end();

    bench_begin("handshake");
    CHECK(!pqlizard_device_connect(&device));
    take_turns();
    bench_end();

    memset(reading, 0, 16);
    bench_begin("record");
    CHECK(!pqlizard_device_send(&device, packet, PACKET_SIZE, reading, 16));
    send(16 + PQLIZARD_RECORD_OVERHEAD);
    take_turns();
    bench_end();
    return 0;
}

/* The input is a list of moves by whoever controls the link between a device and its gateway. That
 * includes giving an altered packet a good check, which takes the fuzzer past the checks.
 *
 * No record may be forged or delivered twice, and afterwards the device must still connect. */
#include <stdlib.h>
#include <string.h>

#include "channel/packet.h"
#include "parties.h"
#include "pqlizard/slip.h"

enum { KEPT = 256, LONGEST = 3000, MOST_MOVES = 200 };

static couple both;
static struct {
    uint8_t bytes[LONGEST];
    size_t length;
} kept[KEPT];
static size_t kept_count;
static uint8_t undelivered[2][MOST_MOVES + 1]; /* by direction and payload */
static const uint8_t *input, *input_end;

static unsigned take(void)
{
    return input < input_end ? *input++ : 0;
}

static void keep(uint8_t *packet, size_t length)
{
    memcpy(kept[kept_count % KEPT].bytes, packet, length);
    kept[kept_count++ % KEPT].length = length;
}

static void note_delivery(int direction, const uint8_t *payload, size_t length)
{
    if (length == 0)
        return;
    REQUIRE(length == 1 && payload[0] <= MOST_MOVES && undelivered[direction][payload[0]]);
    undelivered[direction][payload[0]] = 0;
}

/* Both sides hear every packet, from a buffer of exactly its size. */
static void broadcast(const uint8_t *bytes, size_t length)
{
    uint8_t *packet = length ? memcpy(malloc(length), bytes, length) : NULL;
    uint8_t payload[4];
    pqlizard_event event;
    size_t size;

    pqlizard_device_receive(&both.device, payload, sizeof payload, &size, packet, length);
    note_delivery(0, payload, size);
    pqlizard_gateway_receive(&both.gateway, &both.peer, both.now, payload, sizeof payload, &event,
                             packet, length);
    note_delivery(1, payload, event.payload_bytes);
    while ((size = pqlizard_gateway_next_packet(&both.gateway, both.packet, LONGEST)))
        keep(both.packet, size);
    free(packet);
}

static void replay(unsigned back, unsigned count)
{
    const size_t end = kept_count;

    for (size_t i = end - (end ? back % end + 1 : 0); count > 0 && i < end; count--, i++)
        broadcast(kept[i % KEPT].bytes, kept[i % KEPT].length);
}

static void forge(size_t which)
{
    uint8_t packet[LONGEST] = {0};
    size_t length = kept[which].length;

    memcpy(packet, kept[which].bytes, length);
    unsigned at = take();
    packet[at] ^= (uint8_t)take();
    unsigned new_length = take();
    length = new_length ? new_length : length;
    if (length >= PQLIZARD_AT_INDEX + PQLIZARD_CHECK_BYTES) {
        const uint8_t *reply_key = both.device.in.handshake.reply_key;
        if (packet[0] == PQLIZARD_TYPE_POLL && at % 2)
            pqlizard_packet_end(packet, PQLIZARD_AT_PROOF, reply_key);
        pqlizard_packet_end(packet, length - PQLIZARD_CHECK_BYTES,
                            packet[0] == PQLIZARD_TYPE_REPLY ? reply_key : both.peer.pairing.key);
    }
    broadcast(packet, length);
}

static void send_both_ways(uint8_t payload)
{
    undelivered[0][payload] = undelivered[1][payload] = 1;
    if (!pqlizard_device_send(&both.device, both.packet, LONGEST, &payload, 1))
        keep(both.packet, PQLIZARD_RECORD_OVERHEAD + 1);
    if (!pqlizard_gateway_send(&both.peer, both.packet, LONGEST, &payload, 1))
        keep(both.packet, PQLIZARD_RECORD_OVERHEAD + 1);
}

static void read_serial_line(unsigned count)
{
    uint8_t packet[60];
    pqlizard_slip_reader reader = {packet, sizeof packet, 0, false, false};

    while (count-- > 0) {
        size_t length = pqlizard_slip_read(&reader, (uint8_t)take());
        if (length)
            broadcast(packet, length);
    }
}

static void move(uint8_t number)
{
    const unsigned kind = take() % 12, argument = take();
    size_t length;

    if (kind == 0) {
        REQUIRE(!pqlizard_device_connect(&both.device));
    } else if (kind == 1) {
        pqlizard_device_timeout(&both.device);
    } else if (kind == 2) {
        couple_settle(&both);
    } else if (kind == 3) {
        send_both_ways(number);
    } else if (kind == 4) {
        both.now += argument;
    } else if (kind == 5) {
        read_serial_line(argument);
    } else if (kind == 6) {
        length = (size_t)(input_end - input);
        broadcast(input, argument < length ? argument : length);
    } else if (kind <= 8 && kept_count > 0) {
        forge((kept_count - 1 - argument % kept_count) % KEPT);
    } else {
        while ((length = pqlizard_device_next_packet(&both.device, both.packet, LONGEST)))
            keep(both.packet, length);
        replay(argument, take() + 1);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint16_t packet_sizes[4] = {51, 250, 1280, 2600};

    input = data;
    input_end = data + size;
    const unsigned link = take();
    couple_init(&both, packet_sizes[link % 4], (uint8_t)(link / 4 % 4));
    both.sent = keep;
    kept_count = 0;
    memset(undelivered, 0, sizeof undelivered);

    REQUIRE(!pqlizard_device_connect(&both.device));
    for (unsigned number = 1; number <= MOST_MOVES && input < input_end; number++)
        move((uint8_t)number);

    REQUIRE(!pqlizard_device_connect(&both.device));
    couple_settle(&both);
    REQUIRE(pqlizard_device_get_state(&both.device) == PQLIZARD_DEVICE_CONNECTED);
    return 0;
}

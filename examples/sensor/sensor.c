/* An ATmega2560 that keeps a session with its gateway over UART0, and reports its supply voltage
 * about once a second. Its EEPROM holds a seed, its own key and the gateway's: see docs/channel.md.
 */
#include <avr/io.h>
#include <avr/pgmspace.h>
#include <stdlib.h>
#include <string.h>

#include "pqlizard/avr.h"
#include "pqlizard/key_image.h"
#include "pqlizard/session.h"
#include "pqlizard/slip.h"

#ifndef SENSOR_ID
#define SENSOR_ID "node7" /* the gateway has this board's public key as node7.pub */
#endif

#define BAUD        115200ul
#define PACKET_SIZE 1280u

static uint8_t work[PQLIZARD_TURBO_WORK_BYTES];
static pqlizard_seed_store store;
static const pqlizard_kem kem = {
    &pqlizard_rlizard_turbo, work, sizeof work, {pqlizard_seed_store_fill, &store}, NULL};
static pqlizard_private_key key;
static pqlizard_public_key gateway_key;
static pqlizard_device device;

/* With a burst, packets can borrow the work area. */
static uint8_t *const packet = work;

static void start_peripherals(void)
{
    UBRR0 = (F_CPU + 4 * BAUD) / (8 * BAUD) - 1;
    UCSR0A = 1 << U2X0;
    UCSR0B = 1 << RXEN0 | 1 << TXEN0;
    TCCR1B = 1 << CS12;        /* overflows in 1.05 s at 16 MHz */
    ADMUX = 1 << REFS0 | 0x1E; /* the 1.1 V band gap, against the supply */
    ADCSRA = 1 << ADEN | 7;
}

/* Out of line, so that these locals are off the stack by the time of a handshake. */
__attribute__((noinline)) static pqlizard_status open_seed_store(void)
{
    const pqlizard_storage eeprom = {pqlizard_avr_read_eeprom, pqlizard_avr_write_eeprom_at, NULL};

    return pqlizard_seed_store_open(&store, &eeprom, NULL, 0);
}

__attribute__((noinline)) static pqlizard_status open_keys(void)
{
    pqlizard_source image = {NULL, {pqlizard_avr_read_eeprom, NULL}, PQLIZARD_FIRST_KEY_OFFSET};
    pqlizard_status status = pqlizard_open_private_image(&kem, &key, &image);

    image.offset = PQLIZARD_SECOND_KEY_OFFSET(PQLIZARD_TURBO_PRIVATE_BYTES);
    return status ? status : pqlizard_open_public_image(&kem, &gateway_key, &image);
}

__attribute__((noinline)) static pqlizard_status start_device(void)
{
    pqlizard_device_config config = {0};

    config.kem = &kem;
    config.key = &key;
    config.gateway_key = &gateway_key;
    config.id = (const uint8_t *)SENSOR_ID;
    config.id_bytes = sizeof SENSOR_ID - 1;
    config.packet_size = PACKET_SIZE;
    config.burst = 1; /* the UART is polled, so it hears nothing while the library computes */
    return pqlizard_device_init(&device, &config);
}

/* Lights the board's LED for good. */
static void halt(void)
{
    DDRB = PORTB = 1 << PB7;
    for (;;) {
    }
}

static void put_byte(void *state, uint8_t byte)
{
    (void)state;
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}

static void restart_timer(void)
{
    TCNT1 = 0;
    TIFR1 = 1 << TOV1;
}

/* The length of the next packet from the line, or 0 once the timer runs out. */
static size_t wait_for_packet(void)
{
    pqlizard_slip_reader line = {packet, PACKET_SIZE, 0, false, false};
    size_t length = 0;

    while (length == 0 && bit_is_clear(TIFR1, TOV1)) {
        if (bit_is_set(UCSR0A, RXC0))
            length = pqlizard_slip_read(&line, UDR0);
    }
    return length;
}

static void send_reading(void)
{
    static uint16_t count;
    char *text = (char *)packet + PQLIZARD_RECORD_HEADER_BYTES;

    ADCSRA |= 1 << ADSC;
    loop_until_bit_is_clear(ADCSRA, ADSC);
    strcpy_P(text, PSTR("reading "));
    utoa(++count, strchr(text, 0), 10);
    strcat_P(text, PSTR(": supply "));
    ultoa(ADC ? 1100ul * 1024 / ADC : 0, strchr(text, 0), 10);
    strcat_P(text, PSTR(" mV"));

    size_t length = strlen(text);
    if (pqlizard_device_send(&device, packet, PACKET_SIZE, (uint8_t *)text, length) == PQLIZARD_OK)
        pqlizard_slip_write(put_byte, NULL, packet, length + PQLIZARD_RECORD_OVERHEAD);
}

int main(void)
{
    size_t length, command_bytes;

    start_peripherals();
    if (open_seed_store() || open_keys() || start_device())
        halt();

    for (;;) {
        if (pqlizard_device_get_state(&device) == PQLIZARD_DEVICE_CLOSED &&
            pqlizard_device_connect(&device) != PQLIZARD_OK)
            halt();

        while ((length = pqlizard_device_next_packet(&device, packet, PACKET_SIZE))) {
            pqlizard_slip_write(put_byte, NULL, packet, length);
            restart_timer();
        }

        if ((length = wait_for_packet())) {
            /* A command from the gateway would be here, with its length in command_bytes. */
            uint8_t *command = packet + PQLIZARD_RECORD_HEADER_BYTES;
            pqlizard_device_receive(&device, command, PACKET_SIZE - PQLIZARD_RECORD_OVERHEAD,
                                    &command_bytes, packet, length);
            continue;
        }
        if (pqlizard_device_get_state(&device) == PQLIZARD_DEVICE_CONNECTED)
            send_reading();
        else
            pqlizard_device_timeout(&device);
        restart_timer();
    }
}

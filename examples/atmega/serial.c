#include "serial.h"

#include <avr/io.h>
#include <avr/pgmspace.h>
#include <ctype.h>

#include "pqlizard/symmetric.h"

#define BAUD 38400
#include <util/setbaud.h>

void serial_start(void)
{
    UBRR0 = UBRR_VALUE;
    UCSR0A = USE_2X << U2X0;
    UCSR0B = 1 << RXEN0 | 1 << TXEN0;
}

static void put(char c)
{
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = c;
}

void serial_print(const char *text)
{
    for (char c; (c = (char)pgm_read_byte(text)) != '\0'; text++)
        put(c);
}

static void put_digit(uint8_t value)
{
    put((char)(value < 10 ? '0' + value : 'a' + value - 10));
}

int serial_write_hex(void *unused, const uint8_t *data, size_t length)
{
    (void)unused;
    for (; length; length--, data++) {
        put_digit(*data >> 4);
        put_digit(*data & 15);
    }
    return 0;
}

int serial_read_hex(uint8_t *out, size_t length)
{
    for (size_t digits = 0; digits < 2 * length;) {
        loop_until_bit_is_set(UCSR0A, RXC0);
        int c = tolower(UDR0);
        if (isspace(c))
            continue;
        if (!isxdigit(c))
            return 1;
        uint8_t *byte = &out[digits++ / 2];
        *byte = (uint8_t)(*byte << 4 | (isdigit(c) ? c - '0' : c - 'a' + 10));
    }
    return 0;
}

int serial_report(pqlizard_status status, const uint8_t shared[PQLIZARD_SHARED_BYTES])
{
    uint8_t shown[PQLIZARD_SHA256_BYTES] = {(uint8_t)status};
    if (status == PQLIZARD_OK) {
        pqlizard_sha256 hash;
        pqlizard_sha256_start(&hash);
        pqlizard_sha256_update(&hash, shared, PQLIZARD_SHARED_BYTES);
        pqlizard_sha256_finish(shown, &hash);
    }
    serial_print(status == PQLIZARD_OK ? PSTR("sha256 ") : PSTR("error "));
    serial_write_hex(NULL, shown, status == PQLIZARD_OK ? sizeof shown : 1);
    serial_print(PSTR("\n"));
    return (int)status;
}

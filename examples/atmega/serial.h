/* Hexadecimal lines on UART0, at 38,400 baud. */
#ifndef SERIAL_H
#define SERIAL_H

#include "pqlizard/avr.h"

void serial_start(void);

/* Prints a PSTR(). */
void serial_print(const char *text);

/* Suits a pqlizard_writer, and needs no state. */
int serial_write_hex(void *unused, const uint8_t *data, size_t length);

/* Skips white space. Returns 0, or 1 at the first character that is no digit. */
int serial_read_hex(uint8_t *out, size_t length);

/* Prints "sha256" and the hash of the key, which can be compared without showing the key, or else
 * "error" and the status. Returns the status. */
int serial_report(pqlizard_status status, const uint8_t shared[PQLIZARD_SHARED_BYTES]);

#endif

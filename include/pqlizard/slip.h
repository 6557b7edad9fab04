/* SLIP (RFC 1055): packets over a serial line. */
#ifndef PQLIZARD_SLIP_H
#define PQLIZARD_SLIP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "pqlizard/config.h"

/* Sends one frame, a byte at a time. */
PQLIZARD_API void pqlizard_slip_write(void (*put)(void *state, uint8_t byte), void *state,
                                      const uint8_t *packet, size_t length);

/* Set `packet` and `capacity`, and zero the rest. */
typedef struct pqlizard_slip_reader {
    uint8_t *packet;
    size_t capacity;
    size_t length;
    bool escaped;
    bool overflowed;
} pqlizard_slip_reader;

/* Takes the line's next byte. Returns the length of the packet that it completes, or 0. A frame
 * longer than the capacity is dropped whole. */
PQLIZARD_API size_t pqlizard_slip_read(pqlizard_slip_reader *reader, uint8_t byte);

#endif

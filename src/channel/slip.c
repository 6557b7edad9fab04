#include "pqlizard/slip.h"

enum { SLIP_END = 0xC0, SLIP_ESC = 0xDB, SLIP_ESC_END = 0xDC, SLIP_ESC_ESC = 0xDD };

void pqlizard_slip_write(void (*put)(void *state, uint8_t byte), void *state, const uint8_t *packet,
                         size_t length)
{
    put(state, SLIP_END); /* ends whatever noise came before */
    for (size_t i = 0; i < length; i++) {
        if (packet[i] == SLIP_END || packet[i] == SLIP_ESC) {
            put(state, SLIP_ESC);
            put(state, packet[i] == SLIP_END ? SLIP_ESC_END : SLIP_ESC_ESC);
        } else {
            put(state, packet[i]);
        }
    }
    put(state, SLIP_END);
}

size_t pqlizard_slip_read(pqlizard_slip_reader *reader, uint8_t byte)
{
    const bool escaped = reader->escaped;

    reader->escaped = byte == SLIP_ESC;
    if (byte == SLIP_ESC)
        return 0;
    if (byte == SLIP_END) {
        size_t length = reader->overflowed ? 0 : reader->length;
        reader->length = 0;
        reader->overflowed = false;
        return length;
    }
    if (escaped && (byte == SLIP_ESC_END || byte == SLIP_ESC_ESC))
        byte = byte == SLIP_ESC_END ? SLIP_END : SLIP_ESC;
    if (reader->length < reader->capacity)
        reader->packet[reader->length++] = byte;
    else
        reader->overflowed = true;
    return 0;
}

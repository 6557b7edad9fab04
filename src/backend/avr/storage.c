/* Readers and writers for an AVR's EEPROM and flash. */
#include "pqlizard/config.h"

#ifdef __AVR__
#include <avr/eeprom.h>
#include <avr/pgmspace.h>

#include "pqlizard/avr.h"

/* Whether `length` bytes, `offset` after `base`, end at or before the address `last`. */
static int avr_fits(const void *base, size_t offset, size_t length, uint32_t last)
{
    return (uint32_t)(uintptr_t)base + offset + length <= last + 1u;
}

int pqlizard_avr_read_flash(void *base, uint8_t *out, size_t offset, size_t length)
{
    if (!avr_fits(base, offset, length, FLASHEND < 0xFFFFu ? FLASHEND : 0xFFFFu))
        return 1;
    memcpy_P(out, (const uint8_t *)base + offset, length);
    return 0;
}

int pqlizard_avr_read_eeprom(void *base, uint8_t *out, size_t offset, size_t length)
{
    if (!avr_fits(base, offset, length, E2END))
        return 1;
    eeprom_read_block(out, (const uint8_t *)base + offset, length);
    return 0;
}

int pqlizard_avr_write_eeprom_at(void *base, const uint8_t *data, size_t offset, size_t length)
{
    uint8_t wrong = 0;
    if (!avr_fits(base, offset, length, E2END))
        return 1;
    for (uint8_t *cell = (uint8_t *)base + offset; length; length--, cell++, data++) {
        eeprom_write_byte(cell, *data);
        wrong |= eeprom_read_byte(cell) ^ *data; /* which waits for the write to end */
    }
    return wrong != 0;
}

int pqlizard_avr_write_eeprom(void *cursor, const uint8_t *data, size_t length)
{
    size_t *next = cursor;
    if (pqlizard_avr_write_eeprom_at(NULL, data, *next, length))
        return 1;
    *next += length;
    return 0;
}

#endif

/* Keys in an AVR's EEPROM and flash. */
#ifndef PQLIZARD_AVR_H
#define PQLIZARD_AVR_H

#include "pqlizard/stream.h"

/* Functions for a pqlizard_reader or a pqlizard_storage. `base` is their state: the address that
 * offset 0 stands for, such as NULL for the start of the EEPROM, or a PROGMEM array. They fail if
 * the bytes lie past the end of the EEPROM, or of the first 64 KB of flash. */
PQLIZARD_API int pqlizard_avr_read_flash(void *base, uint8_t *out, size_t offset, size_t length);
PQLIZARD_API int pqlizard_avr_read_eeprom(void *base, uint8_t *out, size_t offset, size_t length);

/* Takes 3.4 ms a byte, and returns once the last is stored. It fails if a cell does not read back
 * what was written. It writes every cell, so that its time does not depend on the data. */
PQLIZARD_API int pqlizard_avr_write_eeprom_at(void *base, const uint8_t *data, size_t offset,
                                              size_t length);

/* The same for a pqlizard_writer, whose state points to a size_t: the next address to write. */
PQLIZARD_API int pqlizard_avr_write_eeprom(void *cursor, const uint8_t *data, size_t length);

#ifdef PQLIZARD_BACKEND_AVR

/* The back end for pqlizard_kem.backend that multiplies straight from a prepared key in flash. It
 * holds no polynomial in RAM, so it can only encapsulate, and only to such a key. */
PQLIZARD_API const pqlizard_backend pqlizard_backend_avr_flash;

/* Its work area, for a set with weight h and messages of m bytes: the message and r, then room to
 * hash the one or to sort the other. A set that hashes its ciphertext adds a digest's leaves. */
#define PQLIZARD_AVR_FLASH_WORK_BYTES(h, m, leaves)                                                \
    ((m) + PQLIZARD_TERNARY_BYTES(0, h) + (2u * (h) > 247u + (m) ? 2u * (h) : 247u + (m)) +        \
     ((leaves) ? 215u + 32u * (leaves) : 0u))
#define PQLIZARD_TURBO_FLASH_WORK_BYTES PQLIZARD_AVR_FLASH_WORK_BYTES(128u, 32u, 0u)
#define PQLIZARD_104_FLASH_WORK_BYTES   PQLIZARD_AVR_FLASH_WORK_BYTES(172u, 64u, 3u)
#define PQLIZARD_128_FLASH_WORK_BYTES   PQLIZARD_AVR_FLASH_WORK_BYTES(128u, 128u, 5u)

#endif

#endif

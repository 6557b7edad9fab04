/* An ATmega2560 takes a ciphertext from the serial port and recovers its key. The private key stays
 * in EEPROM, and is read as it is needed. */
#include <avr/pgmspace.h>

#include "pqlizard/key_image.h"
#include "serial.h"

static uint8_t work[PQLIZARD_TURBO_WORK_BYTES];
static uint8_t ciphertext[PQLIZARD_TURBO_CIPHERTEXT_BYTES];

static const pqlizard_source eeprom = {
    .reader = {pqlizard_avr_read_eeprom, NULL},
    .offset = PQLIZARD_FIRST_KEY_OFFSET,
};
static const pqlizard_kem kem = {
    .scheme = &pqlizard_rlizard_turbo,
    .work = work,
    .work_bytes = sizeof work,
};

int main(void)
{
    pqlizard_private_key key;
    uint8_t shared[PQLIZARD_SHARED_BYTES];
    serial_start();

    pqlizard_status status = pqlizard_open_private_image(&kem, &key, &eeprom);
    if (status == PQLIZARD_OK) {
        serial_print(PSTR("ready\n"));
        status = serial_read_hex(ciphertext, sizeof ciphertext)
                     ? PQLIZARD_ERROR_READ
                     : pqlizard_decaps_opened(&kem, shared, sizeof shared, ciphertext,
                                              sizeof ciphertext, &key);
    }

    int result = serial_report(status, shared);
    pqlizard_wipe(shared, sizeof shared);
    return result;
}

/* An ATmega328P makes a key for its gateway. The gateway's public key is in flash, randomness comes
 * from the seed in EEPROM, and the ciphertext goes out as it is made: none of them fits in RAM. */
#include <avr/pgmspace.h>

#include "gateway_key.h"
#include "pqlizard/seed_store.h"
#include "serial.h"

static uint8_t work[PQLIZARD_TURBO_FLASH_WORK_BYTES];
static pqlizard_seed_store seed;

static const pqlizard_storage eeprom = {pqlizard_avr_read_eeprom, pqlizard_avr_write_eeprom_at,
                                        NULL};
static const pqlizard_writer uart = {serial_write_hex, NULL};
static const pqlizard_kem kem = {
    .scheme = GATEWAY_SCHEME,
    .work = work,
    .work_bytes = sizeof work,
    .random = {pqlizard_seed_store_fill, &seed},
    .backend = GATEWAY_BACKEND,
};

int main(void)
{
    pqlizard_public_key gateway;
    uint8_t shared[PQLIZARD_SHARED_BYTES];
    serial_start();

    pqlizard_status status = pqlizard_open_prepared_image(&kem, &gateway, gateway_prepared);
    if (status == PQLIZARD_OK)
        status = pqlizard_seed_store_open(&seed, &eeprom, NULL, 0);
    if (status == PQLIZARD_OK) {
        serial_print(PSTR("ciphertext "));
        status = pqlizard_encaps_to(&kem, shared, sizeof shared, &uart, &gateway, NULL, 0);
        serial_print(PSTR("\n"));
    }

    int result = serial_report(status, shared);
    pqlizard_wipe(shared, sizeof shared);
    return result;
}

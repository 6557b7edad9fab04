/* Calls that must fail. It prints each one's result as a byte. */
#include <avr/io.h>

#include "pqlizard/avr.h"
#include "rig.h"

static uint8_t work[PQLIZARD_TURBO_WORK_BYTES], bytes[PQLIZARD_TURBO_CIPHERTEXT_BYTES];

static void show(const char *label, int result)
{
    uint8_t byte = (uint8_t)result;
    bench_put_hex(label, &byte, 1);
}

static int discard(void *state, const uint8_t *data, size_t length)
{
    (void)state, (void)data, (void)length;
    return 0;
}

static void storage(void)
{
    size_t cursor = E2END;
    show("fits", pqlizard_avr_read_eeprom((void *)E2END, bytes, 0, 1));
    show("fits", pqlizard_avr_read_flash(NULL, bytes, 0xFFFF, 1));
    show("fits", pqlizard_avr_write_eeprom(&cursor, bytes, 1));
    show("past", pqlizard_avr_write_eeprom(&cursor, bytes, 1));
    show("past", pqlizard_avr_write_eeprom_at(NULL, bytes, E2END, 2));
    show("past", pqlizard_avr_read_eeprom((void *)E2END, bytes, 0, 2));
    show("past", pqlizard_avr_read_eeprom((void *)2, bytes, 0xFFFF, 1));
    show("past", pqlizard_avr_read_flash((void *)1, bytes, 0xFFFF, 1));
}

/* The EEPROM holds a good private key. */
static void flash_back_end(void)
{
    pqlizard_kem kem = {
        &pqlizard_rlizard_turbo, work, sizeof work, {NULL, NULL}, &pqlizard_backend_avr_flash};
    pqlizard_reader eeprom = {pqlizard_avr_read_eeprom, NULL};
    pqlizard_writer out = {discard, NULL};
    pqlizard_private_key key;
    uint8_t shared[PQLIZARD_SHARED_BYTES];
    show("fits", pqlizard_open_private_from(&kem, &key, &eeprom));
    show("unprepared", pqlizard_keygen_to(&kem, &out, &out, bytes, PQLIZARD_SEED_BYTES));
    show("unprepared", pqlizard_encaps_to(&kem, shared, sizeof shared, &out, &key.public_key, bytes,
                                          PQLIZARD_TURBO_COINS_BYTES));
    show("unprepared",
         pqlizard_decaps_opened(&kem, shared, sizeof shared, bytes, sizeof bytes, &key));
}

int main(void)
{
    storage();
    flash_back_end();
    return 0;
}

/* The AVR paper's configuration: rlizard-r1-cat1 on an ATmega2560, with its key generated into the
 * EEPROM, packed, and read from there. It sends the ciphertext, both copies of the shared key, and
 * the key that an altered ciphertext gives. */
#include <string.h>

#include "../avr_firmware/harness.h"
#include "pqlizard/round1.h"
#include "pqlizard/seed_store.h"

#define SECRET_BYTES (PQLIZARD_R1_CAT1_PRIVATE_BYTES - PQLIZARD_R1_CAT1_PUBLIC_BYTES)
#define KEY_AT       PQLIZARD_SEED_STORE_BYTES

static uint8_t work[PQLIZARD_R1_CAT1_WORK_BYTES];
static const pqlizard_kem kem = {
    &pqlizard_rlizard_r1_cat1, work, sizeof work, {harness_draw, NULL}, NULL};
static pqlizard_round1_unpacker unpacker = {{NULL, {pqlizard_avr_read_eeprom, NULL}, KEY_AT},
                                            SECRET_BYTES};
static pqlizard_private_key key;

static int keep(void *cursor, const uint8_t *data, size_t length)
{
    uint8_t **next = cursor;
    memcpy(*next, data, length);
    *next += length;
    return harness_send(NULL, data, length);
}

int main(void)
{
    uint8_t ciphertext[PQLIZARD_R1_CAT1_CIPHERTEXT_BYTES], *next = ciphertext;
    uint8_t shared[PQLIZARD_R1_CAT1_SHARED_BYTES];
    size_t secret_at = KEY_AT, public_at = KEY_AT + SECRET_BYTES;
    pqlizard_round1_packer packer = {.packed = {pqlizard_avr_write_eeprom, &public_at}};
    pqlizard_writer secret_out = {pqlizard_avr_write_eeprom, &secret_at};
    pqlizard_writer public_out = {pqlizard_round1_pack, &packer}, out = {keep, &next};
    pqlizard_reader eeprom = {pqlizard_round1_unpack, &unpacker};

    MEASURE("keygen", pqlizard_keygen_to(&kem, &public_out, &secret_out, NULL, 0));
    MEASURE("open", pqlizard_open_private_from(&kem, &key, &eeprom));
    MEASURE("encaps",
            pqlizard_encaps_to(&kem, shared, sizeof shared, &out, &key.public_key, NULL, 0));
    harness_send(NULL, shared, sizeof shared);
    MEASURE("decaps", pqlizard_decaps_opened(&kem, shared, sizeof shared, ciphertext,
                                             sizeof ciphertext, &key));
    harness_send(NULL, shared, sizeof shared);
    ciphertext[0] ^= 0x80;
    MEASURE("decaps-invalid", pqlizard_decaps_opened(&kem, shared, sizeof shared, ciphertext,
                                                     sizeof ciphertext, &key));
    harness_send(NULL, shared, sizeof shared);
    return 0;
}

/* rlizard-turbo with its key generated into the EEPROM and read from there. It sends the ciphertext
 * and both copies of the shared key. */
#include <string.h>

#include "harness.h"

static uint8_t work[PQLIZARD_TURBO_WORK_BYTES];
static const pqlizard_kem kem = {
    &pqlizard_rlizard_turbo, work, sizeof work, {harness_draw, NULL}, NULL};
static pqlizard_private_key key;

static int collect(void *cursor, const uint8_t *data, size_t length)
{
    uint8_t **next = cursor;
    *next = (uint8_t *)memcpy(*next, data, length) + length;
    return 0;
}

int main(void)
{
    uint8_t ciphertext[PQLIZARD_TURBO_CIPHERTEXT_BYTES], *next = ciphertext;
    uint8_t sent[PQLIZARD_SHARED_BYTES], received[PQLIZARD_SHARED_BYTES];
    size_t secret_at = 0, public_at = PQLIZARD_TURBO_PRIVATE_BYTES - PQLIZARD_TURBO_PUBLIC_BYTES;
    pqlizard_writer secret_out = {pqlizard_avr_write_eeprom, &secret_at};
    pqlizard_writer public_out = {pqlizard_avr_write_eeprom, &public_at};
    pqlizard_writer out = {collect, &next};
    pqlizard_reader eeprom = {pqlizard_avr_read_eeprom, NULL};

    MEASURE("keygen", pqlizard_keygen_to(&kem, &public_out, &secret_out, NULL, 0));
    MEASURE("open", pqlizard_open_private_from(&kem, &key, &eeprom));
    MEASURE("encaps", pqlizard_encaps_to(&kem, sent, sizeof sent, &out, &key.public_key, NULL, 0));
    MEASURE("decaps", pqlizard_decaps_opened(&kem, received, sizeof received, ciphertext,
                                             sizeof ciphertext, &key));
    harness_send(NULL, ciphertext, sizeof ciphertext);
    harness_send(NULL, sent, sizeof sent);
    harness_send(NULL, received, sizeof received);
    return 0;
}

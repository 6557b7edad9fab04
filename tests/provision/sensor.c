/* A board with its own private key and its gateway's public key in the EEPROM, beside its seed. It
 * encapsulates to the gateway, and then opens that ciphertext as if it were its own. */
#include "pqlizard/avr.h"
#include "pqlizard/key_image.h"
#include "rig.h"

static uint8_t work[PQLIZARD_TURBO_WORK_BYTES], ciphertext[PQLIZARD_TURBO_CIPHERTEXT_BYTES];
static pqlizard_seed_store store;

int main(void)
{
    const pqlizard_storage eeprom = {pqlizard_avr_read_eeprom, pqlizard_avr_write_eeprom_at, NULL};
    const pqlizard_kem kem = {
        &pqlizard_rlizard_turbo, work, sizeof work, {pqlizard_seed_store_fill, &store}, NULL};
    pqlizard_source at = {NULL, {pqlizard_avr_read_eeprom, NULL}, PQLIZARD_FIRST_KEY_OFFSET};
    pqlizard_private_key own;
    pqlizard_public_key gateway;
    uint8_t shared[PQLIZARD_SHARED_BYTES];

    pqlizard_status status = pqlizard_seed_store_open(&store, &eeprom, NULL, 0);
    if (status == PQLIZARD_OK)
        status = pqlizard_open_private_image(&kem, &own, &at);
    at.offset = PQLIZARD_SECOND_KEY_OFFSET(PQLIZARD_TURBO_PRIVATE_BYTES);
    if (status == PQLIZARD_OK)
        status = pqlizard_open_public_image(&kem, &gateway, &at);
    if (status == PQLIZARD_OK)
        status = pqlizard_encaps_opened(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext,
                                        &gateway, NULL, 0);
    if (status != PQLIZARD_OK)
        return (int)status;
    bench_put_hex("ciphertext", ciphertext, sizeof ciphertext);
    bench_put_hex("sent", shared, sizeof shared);
    status =
        pqlizard_decaps_opened(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext, &own);
    bench_put_hex("opened", shared, sizeof shared);
    return (int)status;
}

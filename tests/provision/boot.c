/* One boot of a provisioned ATmega: opens the seed store in its EEPROM and prints some output. */
#include "pqlizard/avr.h"
#include "pqlizard/seed_store.h"
#include "rig.h"

int main(void)
{
    const pqlizard_storage eeprom = {pqlizard_avr_read_eeprom, pqlizard_avr_write_eeprom_at, NULL};
    static pqlizard_seed_store store;
    uint8_t output[32];

    pqlizard_status status = pqlizard_seed_store_open(&store, &eeprom, NULL, 0);
    if (status != PQLIZARD_OK || pqlizard_seed_store_fill(&store, output, sizeof output) != 0)
        return (int)status;
    bench_put_hex("output", output, sizeof output);
    return 0;
}

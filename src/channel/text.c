#include "channel/text.h"

#include "pqlizard/avr.h"

void pqlizard_hash_text(pqlizard_sha256 *state, const pqlizard_text *text)
{
#ifdef __AVR__
    uint8_t length = 0, byte = 0;

    pqlizard_avr_read_flash((void *)text, &length, 0, 1);
    for (size_t at = 1; at <= length; at++) {
        pqlizard_avr_read_flash((void *)text, &byte, at, 1);
        pqlizard_sha256_update(state, &byte, 1);
    }
#else
    const uint8_t *bytes = (const uint8_t *)text;

    pqlizard_sha256_update(state, bytes + 1, bytes[0]);
#endif
}

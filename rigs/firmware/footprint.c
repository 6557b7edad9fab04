/* The three operations of one set and nothing else, to be linked and sized. Its only static data
 * is what they need; the caller's buffers are behind a pointer. With EMPTY, the program around
 * them.
 */
#include "device.h"

uint8_t *volatile buffer;

int main(void)
{
#ifdef EMPTY
    return *buffer;
#else
    static uint8_t work[SIZE(WORK)] __attribute__((aligned(PQLIZARD_ALIGNMENT)));
    static pqlizard_private_key key;
    const pqlizard_kem kem = {&SCHEME, work, sizeof work, {NULL, buffer}, NULL};
#ifdef __AVR__
    const pqlizard_reader reader = {device_read, buffer};
    const pqlizard_writer writer = {device_write, buffer};
    pqlizard_keygen_to(&kem, &writer, &writer, NULL, 0);
    pqlizard_open_public_from(&kem, &key.public_key, &reader);
    pqlizard_encaps_to(&kem, buffer, PQLIZARD_SHARED_BYTES, &writer, &key.public_key, NULL, 0);
    pqlizard_open_private_from(&kem, &key, &reader);
#else
    pqlizard_keygen(&kem, buffer, SIZE(PUBLIC), buffer, SIZE(PRIVATE));
    pqlizard_encaps(&kem, buffer, PQLIZARD_SHARED_BYTES, buffer, SIZE(CIPHERTEXT), buffer,
                    SIZE(PUBLIC));
    pqlizard_open_private(&kem, &key, buffer, SIZE(PRIVATE));
#endif
    return pqlizard_decaps_opened(&kem, buffer, PQLIZARD_SHARED_BYTES, buffer, SIZE(CIPHERTEXT),
                                  &key);
#endif
}

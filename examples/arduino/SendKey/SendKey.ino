// An Uno or a Mega makes a key for its gateway, and sends the ciphertext over the serial port.
//
//   pqlizard keygen gateway
//   pqlizard export gateway.pub --prepared --name gateway -o gateway_key.h    (beside this sketch)
//
// Upload the sketch, and then give this one board its secret seed:
//
//   pqlizard export --eeprom --program "avrdude -c usbasp -p atmega328p -U eeprom:w:{}:i"
#include <pqlizard.h>

#include "gateway_key.h"

static uint8_t work[PQLIZARD_TURBO_FLASH_WORK_BYTES];
static pqlizard_seed_store seed;

static const pqlizard_storage eeprom = {pqlizard_avr_read_eeprom, pqlizard_avr_write_eeprom_at,
                                        NULL};
static const pqlizard_kem kem = {
    GATEWAY_SCHEME, work, sizeof work, {pqlizard_seed_store_fill, &seed}, GATEWAY_BACKEND};

static int printHex(void *, const uint8_t *data, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        Serial.print(data[i] >> 4, HEX);
        Serial.print(data[i] & 15, HEX);
    }
    return 0;
}

// The ciphertext goes out as it is made, since an Uno has no room for it.
static pqlizard_status sendKey(uint8_t *shared)
{
    const pqlizard_writer serial = {printHex, NULL};
    pqlizard_public_key gateway;
    pqlizard_status status = pqlizard_open_prepared_image(&kem, &gateway, gateway_prepared);
    if (status != PQLIZARD_OK)
        return status;

    Serial.print(F("ciphertext="));
    status = pqlizard_encaps_to(&kem, shared, PQLIZARD_SHARED_BYTES, &serial, &gateway, NULL, 0);
    Serial.println();
    return status;
}

// Put your use of the key here. This shows its hash, to compare with the gateway's. Kept out of
// line, its variables are not on the stack while the key is made.
__attribute__((noinline)) static void useKey(const uint8_t *shared)
{
    uint8_t digest[PQLIZARD_SHA256_BYTES];
    pqlizard_sha256 hash;
    pqlizard_sha256_start(&hash);
    pqlizard_sha256_update(&hash, shared, PQLIZARD_SHARED_BYTES);
    pqlizard_sha256_finish(digest, &hash);
    Serial.print(F("sha256="));
    printHex(NULL, digest, sizeof digest);
    Serial.println();
}

void setup()
{
    uint8_t shared[PQLIZARD_SHARED_BYTES];
    Serial.begin(115200);

    pqlizard_status status = pqlizard_seed_store_open(&seed, &eeprom, NULL, 0);
    if (status == PQLIZARD_OK)
        status = sendKey(shared);
    if (status == PQLIZARD_OK) {
        useKey(shared);
    } else if (status == PQLIZARD_ERROR_SEED) {
        Serial.println(F("This board has no seed: see the top of the sketch."));
    } else {
        Serial.print(F("Failed with status "));
        Serial.println(status);
    }
    pqlizard_wipe(shared, sizeof shared);
}

void loop()
{
}

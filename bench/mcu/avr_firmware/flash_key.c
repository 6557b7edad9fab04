/* Encapsulation to a prepared key in flash. It sends the ciphertext, the shared key, and then all
 * of RAM below its own stack frame, in which a test looks for secrets. */
#include "gateway_key.h"
#include "harness.h"

#ifndef WORK_BYTES
#define WORK_BYTES PQLIZARD_TURBO_FLASH_WORK_BYTES
#endif

static uint8_t work[WORK_BYTES];
static const pqlizard_kem kem = {
    GATEWAY_SCHEME, work, sizeof work, {harness_draw, NULL}, GATEWAY_BACKEND};
static pqlizard_public_key key;

int main(void)
{
    uint8_t shared[PQLIZARD_SHARED_BYTES];
    pqlizard_writer out;
    out.write = harness_send;
    MEASURE("open", pqlizard_open_prepared_image(&kem, &key, gateway_prepared));
    MEASURE("encaps-prepared",
            pqlizard_encaps_to(&kem, shared, sizeof shared, &out, &key, NULL, 0));
    harness_send(NULL, shared, sizeof shared);
    harness_send(NULL, (const uint8_t *)RAMSTART, SP - RAMSTART);
    return 0;
}

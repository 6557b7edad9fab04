/* Offers a session the prepared key in an exported header, which the test provides. */
#include "pqlizard/key_image.h"
#include "pqlizard/session.h"
#include "rig.h"

#ifdef WORK_BYTES
#include "gateway_key.h"

static uint8_t work[WORK_BYTES], pk[PQLIZARD_TURBO_PUBLIC_BYTES], sk[PQLIZARD_TURBO_PRIVATE_BYTES];
static pqlizard_device device;

int main(void)
{
    const pqlizard_kem kem = {GATEWAY_SCHEME, work, sizeof work, {NULL, NULL}, GATEWAY_BACKEND};
    const uint8_t seed[PQLIZARD_SEED_BYTES] = {1};
    pqlizard_private_key own;
    pqlizard_public_key gateway;
    const pqlizard_device_config config = {
        &kem, &own, &gateway, (const uint8_t *)"node7", 5, PQLIZARD_MIN_PACKET_SIZE, 0, 0, 0};

    if (pqlizard_keygen_from_seed(&kem, pk, sizeof pk, sk, sizeof sk, seed, sizeof seed) ||
        pqlizard_open_private(&kem, &own, sk, sizeof sk) ||
        pqlizard_open_prepared_image(&kem, &gateway, gateway_prepared))
        return PQLIZARD_ERROR_IMAGE;
    return (int)pqlizard_device_init(&device, &config);
}
#endif

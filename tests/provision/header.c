/* Encapsulates, with zero coins, to the key in an exported header, which the test provides. */
#include "pqlizard/packed_key_image.h"
#include "rig.h"

#ifdef WORK_BYTES
#include "gateway_key.h"

static uint8_t work[WORK_BYTES];

static int print(void *state, const uint8_t *data, size_t length)
{
    (void)state;
    bench_put_hex("ciphertext", data, length);
    return 0;
}

int main(void)
{
    pqlizard_kem kem = {GATEWAY_SCHEME, work, sizeof work, {NULL, NULL}, NULL};
    const pqlizard_writer out = {print, NULL};
    uint8_t shared[PQLIZARD_SHARED_BYTES], coins[128] = {0};
    pqlizard_public_key key;

#ifdef GATEWAY_BACKEND
    kem.backend = GATEWAY_BACKEND;
    pqlizard_status status = pqlizard_open_prepared_image(&kem, &key, gateway_prepared);
#else
    const pqlizard_source image = GATEWAY_SOURCE;
    pqlizard_round1_unpacker unpacker;
    pqlizard_status status = kem.scheme == &pqlizard_rlizard_r1_cat1
                                 ? pqlizard_open_packed_public_image(&kem, &key, &unpacker, &image)
                                 : pqlizard_open_public_image(&kem, &key, &image);
#endif
    if (status == PQLIZARD_OK)
        status = pqlizard_encaps_to(&kem, shared, sizeof shared, &out, &key, coins,
                                    kem.scheme->coins_bytes);
    if (status == PQLIZARD_OK)
        bench_put_hex("shared", shared, sizeof shared);
    return (int)status;
}
#endif

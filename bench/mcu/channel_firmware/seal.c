/* One reading of 16 bytes, sealed in PSK mode to a prepared key in flash and streamed out. */
#include "pqlizard/seal.h"

#include "board.h"

static const pqlizard_kem kem = {
    &pqlizard_rlizard_turbo, work, sizeof work, {board_random, &store}, GATEWAY_BACKEND};
static pqlizard_public_key gateway_key;
static uint8_t psk[PQLIZARD_PSK_MIN_BYTES];
static uint8_t reading[16 + PQLIZARD_SEAL_TAG_BYTES];

int main(void)
{
    static const pqlizard_writer radio = {board_send, NULL};
    static const pqlizard_seal_options options = {
        .psk = psk, .psk_bytes = sizeof psk, .psk_id = (const uint8_t *)"node7", .psk_id_bytes = 5};

    bench_begin("start");
    CHECK(!pqlizard_open_prepared_image(&kem, &gateway_key, gateway_prepared));
    bench_end();

    bench_begin("seal");
    CHECK(!pqlizard_seal_to(&kem, &radio, reading, sizeof reading, 16, &gateway_key, &options));
    bench_end();
    return 0;
}

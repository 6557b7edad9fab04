/* A BBC micro:bit (nRF51822, Cortex-M0) makes a key for its gateway, whose public key is in flash,
 * and sends the ciphertext on its serial port. Any byte received starts it again. */
#include "board.h"
#include "gateway_key.h"
#include "pqlizard/symmetric.h"

static uint8_t work[PQLIZARD_TURBO_WORK_BYTES];

static const pqlizard_kem kem = {
    .scheme = GATEWAY_SCHEME,
    .work = work,
    .work_bytes = sizeof work,
    .random = {board_random, NULL},
};

static int send_hex(void *state, const uint8_t *data, size_t length)
{
    static const char digits[] = "0123456789abcdef";
    (void)state;
    for (size_t i = 0; i < length; i++) {
        const char text[3] = {digits[data[i] >> 4], digits[data[i] & 15u], 0};
        board_print(text);
    }
    return 0;
}

/* Shows that both sides agree without showing the key. Real firmware would use the key here. */
static void print_hash(const uint8_t shared[PQLIZARD_SHARED_BYTES])
{
    uint8_t digest[PQLIZARD_SHA256_BYTES];
    pqlizard_sha256 hash;
    pqlizard_sha256_start(&hash);
    pqlizard_sha256_update(&hash, shared, PQLIZARD_SHARED_BYTES);
    pqlizard_sha256_finish(digest, &hash);
    board_print("sha256 ");
    send_hex(NULL, digest, sizeof digest);
}

int main(void)
{
    const pqlizard_source image = GATEWAY_SOURCE;
    const pqlizard_writer serial = {send_hex, NULL};
    pqlizard_public_key gateway;
    uint8_t shared[PQLIZARD_SHARED_BYTES];

    pqlizard_status status = pqlizard_open_public_image(&kem, &gateway, &image);
    if (status == PQLIZARD_OK) {
        board_print("ciphertext ");
        status = pqlizard_encaps_to(&kem, shared, sizeof shared, &serial, &gateway, NULL, 0);
        board_print("\n");
    }
    if (status == PQLIZARD_OK) {
        print_hash(shared);
    } else {
        board_print("error ");
        board_print(pqlizard_status_text(status));
    }
    board_print("\n");
    pqlizard_wipe(shared, sizeof shared);
    return 0;
}

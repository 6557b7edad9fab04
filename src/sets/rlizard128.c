#include "kem/format.h"
#include "pke/ring.h"

/* A discrete Gaussian with parameter 2.68. */
static const uint16_t rlizard128_noise[] = {190, 437, 504};

const pqlizard_scheme pqlizard_rlizard128 = {
    .format = &pqlizard_native_format,
    .pke = &pqlizard_ring_pke,

    .public_bytes = PQLIZARD_128_PUBLIC_BYTES,
    .private_bytes = PQLIZARD_128_PRIVATE_BYTES,
    .ciphertext_bytes = PQLIZARD_128_CIPHERTEXT_BYTES,
    .work_bytes = PQLIZARD_128_WORK_BYTES,
    .prepared_public_bytes = PQLIZARD_128_PREPARED_PUBLIC_BYTES,
    .prepared_private_bytes = PQLIZARD_128_PREPARED_PRIVATE_BYTES,
    .coins_bytes = PQLIZARD_128_COINS_BYTES,
    .shared_bytes = PQLIZARD_SHARED_BYTES,
    .tag_bytes = 32,

    .n = 1024,
    .weight_s = 128,
    .weight_r = 128,
    .log_q = 10,
    .log_p = 8,
    .log_p2 = 5,
    .centred = 1,
    .noise = {.table = rlizard128_noise, .entries = 3, .bits = 10},

    .id = 3,
    .rounds = 24,
    .uniform_rate = 136,
    .binds_ciphertext = 1,
};

#include "kem/format.h"
#include "pke/ring.h"

/* The centred binomial distribution with eta = 2. */
static const uint16_t rlizard_turbo_noise[] = {2, 6};

const pqlizard_scheme pqlizard_rlizard_turbo = {
    .format = &pqlizard_native_format,
    .pke = &pqlizard_ring_pke,

    .public_bytes = PQLIZARD_TURBO_PUBLIC_BYTES,
    .private_bytes = PQLIZARD_TURBO_PRIVATE_BYTES,
    .ciphertext_bytes = PQLIZARD_TURBO_CIPHERTEXT_BYTES,
    .work_bytes = PQLIZARD_TURBO_WORK_BYTES,
    .prepared_public_bytes = PQLIZARD_TURBO_PREPARED_PUBLIC_BYTES,
    .prepared_private_bytes = PQLIZARD_TURBO_PREPARED_PRIVATE_BYTES,
    .coins_bytes = PQLIZARD_TURBO_COINS_BYTES,
    .shared_bytes = PQLIZARD_SHARED_BYTES,
    .tag_bytes = 0,

    .n = 1024,
    .weight_s = 128,
    .weight_r = 128,
    .log_q = 10,
    .log_p = 8,
    .log_p2 = 6,
    .centred = 1,
    .noise = {.table = rlizard_turbo_noise, .entries = 2, .bits = 4},

    .id = 1,
    .rounds = 12,
    .uniform_rate = 168,
    .binds_ciphertext = 0,
};

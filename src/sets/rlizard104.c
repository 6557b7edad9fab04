#include "kem/format.h"
#include "pke/ring.h"

/* A discrete Gaussian with parameter 2.68. */
static const uint16_t rlizard104_noise[] = {190, 437, 504};

const pqlizard_scheme pqlizard_rlizard104 = {
    .format = &pqlizard_native_format,
    .pke = &pqlizard_ring_pke,

    .public_bytes = PQLIZARD_104_PUBLIC_BYTES,
    .private_bytes = PQLIZARD_104_PRIVATE_BYTES,
    .ciphertext_bytes = PQLIZARD_104_CIPHERTEXT_BYTES,
    .work_bytes = PQLIZARD_104_WORK_BYTES,
    .prepared_public_bytes = PQLIZARD_104_PREPARED_PUBLIC_BYTES,
    .prepared_private_bytes = PQLIZARD_104_PREPARED_PRIVATE_BYTES,
    .coins_bytes = PQLIZARD_104_COINS_BYTES,
    .shared_bytes = PQLIZARD_SHARED_BYTES,
    .tag_bytes = 32,

    .n = 512,
    .weight_s = 168,
    .weight_r = 172,
    .log_q = 10,
    .log_p = 8,
    .log_p2 = 5,
    .centred = 1,
    .noise = {.table = rlizard104_noise, .entries = 3, .bits = 10},

    .id = 2,
    .rounds = 24,
    .uniform_rate = 136,
    .binds_ciphertext = 1,
};

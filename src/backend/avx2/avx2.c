/* The AVX2 back end: the code in lanes/ at 16 lanes, with four-way Keccak and vector packing. */
#include "backend/avx2/ternary.h"
#include "base/mask.h"

#ifdef PQLIZARD_BACKEND_AVX2
PQLIZARD_AVX2_BEGIN

#define PQLIZARD_LANES 16
#include "backend/lanes/ring.h"
#include "backend/lanes/sampling.h"

static void avx2_add_noise(uint16_t *sum, const uint8_t *draws, unsigned count,
                           const pqlizard_noise *noise)
{
    lanes_add_noise(sum, draws, count, noise, pqlizard_avx2_unpack);
}

PQLIZARD_AVX2_END

static const pqlizard_ring avx2_ring = {
    .chunk = 2048,
    .prepares_operands = 1,
    .ternary_bytes = lanes_ternary_bytes,
    .dense_bytes = lanes_dense_bytes,
    .place = pqlizard_avx2_place,
    .load = lanes_load_dense,
    .multiply = lanes_multiply_ring,
    .sums = pqlizard_avx2_sums,
};

const pqlizard_backend pqlizard_backend_avx2 = {
    .name = "avx2",
    .ring = &avx2_ring,
    .permute = pqlizard_avx2_permute,
    .absorb = pqlizard_portable_absorb,
    .squeeze = pqlizard_portable_squeeze,
    .hash_many = pqlizard_avx2_hash_many,
    .floyd = lanes_floyd,
    .unpack = pqlizard_avx2_unpack,
    .pack = pqlizard_avx2_pack,
    .add_noise = avx2_add_noise,
};
#endif

/* The back end for a Cortex-M without a data cache. */
#include "backend/sparse/sparse.h"

#ifdef PQLIZARD_ARM

static size_t arm_ternary_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return PQLIZARD_TERNARY_BYTES(product->n, product->weight);
}

static size_t arm_dense_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return PQLIZARD_DENSE_BYTES(product->n);
}

static const pqlizard_ring arm_ring = {
    .chunk = PQLIZARD_CHUNK(0),
    .prepares_operands = 0,
    .ternary_bytes = arm_ternary_bytes,
    .dense_bytes = arm_dense_bytes,
    .place = pqlizard_sparse_place,
    .load = pqlizard_sparse_load,
    .multiply = pqlizard_sparse_multiply,
    .sums = pqlizard_sparse_sums,
};

const pqlizard_backend pqlizard_backend_arm = {
#ifdef PQLIZARD_BACKEND_ARMV6M
    .name = "armv6m",
#else
    .name = "armv7m",
#endif
    .ring = &arm_ring,
    .permute = pqlizard_arm_permute,
    .absorb = pqlizard_arm_absorb,
    .squeeze = pqlizard_arm_squeeze,
    .floyd = pqlizard_sparse_floyd,
    .unpack = pqlizard_arm_unpack,
    .pack = pqlizard_arm_pack,
    .add_noise = pqlizard_arm_add_noise,
};

#endif

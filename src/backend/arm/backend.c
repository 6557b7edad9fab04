/* The back end for a Cortex-M without a data cache. */
#include "backend/armv7m/fourier.h"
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

#ifdef PQLIZARD_ARM_DSP
static void arm_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                     const uint8_t *packed, unsigned offset, unsigned count)
{
    if (pqlizard_fourier_takes(product))
        pqlizard_fourier_load(v, packed, offset);
    else
        pqlizard_sparse_load(call, product, v, packed, offset, count);
}

static void arm_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                         unsigned offset, unsigned count)
{
    if (pqlizard_fourier_takes(product))
        pqlizard_fourier_multiply(product, out, offset);
    else
        pqlizard_sparse_multiply(call, product, out, offset, count);
}
#else
#define arm_load     pqlizard_sparse_load
#define arm_multiply pqlizard_sparse_multiply
#endif

static const pqlizard_ring arm_ring = {
    .chunk = PQLIZARD_CHUNK(0),
    .prepares_operands = 0,
    .ternary_bytes = arm_ternary_bytes,
    .dense_bytes = arm_dense_bytes,
    .place = pqlizard_sparse_place,
    .load = arm_load,
    .multiply = arm_multiply,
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

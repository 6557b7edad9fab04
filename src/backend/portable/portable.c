/* The portable back end. No secret steers an address, so it is safe behind any cache. */
#include "backend/lanes/ring.h"
#include "backend/lanes/sampling.h"
#include "backend/lanes/sums.h"
#include "backend/portable/planes.h"

static void portable_place(pqlizard_call *call, const pqlizard_product *product, void *u)
{
    ternary_planes *planes = (ternary_planes *)((uint16_t *)u + 2u * product->n);
    nussbaumer_scratch *scratch = pqlizard_take(call, sizeof *scratch);
    if (!scratch)
        return;
    planes_from_terms(planes, u, product->n, product->weight);
    planes_expand(u, planes, product->n);
    nussbaumer_forward(u, u, product->n, scratch);
}

static void portable_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                          unsigned offset, unsigned count)
{
    (void)call;
    (void)offset;
    planes_expand(out, (const ternary_planes *)((const uint16_t *)product->u + 2u * product->n),
                  count);
    lanes_running_sums(out, product->u, count);
}

/* The transform is linear. */
static void portable_add(const pqlizard_product *product, void *sum, const void *u0, const void *u1)
{
    for (size_t i = 0; i < 2u * product->n; i += PQLIZARD_LANES)
        lanes_store((uint16_t *)sum + i,
                    lanes_load((const uint16_t *)u0 + i) + lanes_load((const uint16_t *)u1 + i));
}

static const pqlizard_ring portable_ring = {
    .chunk = 2048,
    .prepares_operands = 1,
    .ternary_bytes = lanes_ternary_bytes,
    .dense_bytes = lanes_dense_bytes,
    .place = portable_place,
    .load = lanes_load_dense,
    .multiply = lanes_multiply_ring,
    .sums = portable_sums,
    .add = portable_add,
};

void pqlizard_portable_floyd(pqlizard_call *call, void *terms, unsigned n, unsigned weight)
{
    lanes_floyd(call, terms, n, weight);
}

void pqlizard_portable_add_noise(uint16_t *sum, const uint8_t *draws, unsigned count,
                                 const pqlizard_noise *noise)
{
    lanes_add_noise(sum, draws, count, noise, pqlizard_portable_unpack);
}

const pqlizard_backend pqlizard_backend_portable = {
    .name = "portable",
    .ring = &portable_ring,
    .permute = pqlizard_portable_permute,
    .absorb = pqlizard_portable_absorb,
    .squeeze = pqlizard_portable_squeeze,
    .floyd = pqlizard_portable_floyd,
    .unpack = pqlizard_portable_unpack,
    .pack = pqlizard_portable_pack,
    .add_noise = pqlizard_portable_add_noise,
};

/* The portable back end: schoolbook multiplication with no secret address. */
#include "backend/backend.h"
#include "base/mask.h"

void pqlizard_portable_floyd(pqlizard_call *call, void *terms, unsigned n, unsigned weight)
{
    const uint8_t *draws = terms, *signs = draws + 2u * weight;
    uint16_t *out = terms;
    (void)call;
    for (unsigned k = 0; k < weight; k++) {
        uint16_t top = (uint16_t)(n - weight + k), taken = 0;
        uint16_t t = (uint16_t)((uint32_t)pqlizard_load16(draws + 2u * k) * (top + 1u) >> 16);
        for (unsigned j = 0; j < k; j++)
            taken |= (uint16_t)(((out[j] ^ t) & 0x7FFFu) - 1u);
        t ^= (uint16_t)((t ^ top) & pqlizard_hide(0u - (taken >> 15)));
        out[k] = (uint16_t)(t | (unsigned)(signs[k / 8] >> k % 8) << 15);
    }
}

static size_t portable_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return 4u * product->n;
}

static void portable_place(pqlizard_call *call, const pqlizard_product *product, void *u)
{
    uint16_t *dense = pqlizard_take(call, 2u * product->n), *terms = u;
    if (!dense)
        return;
    pqlizard_fill(dense, 0, 2u * product->n);
    for (unsigned k = 0; k < product->weight; k++) {
        uint16_t position = terms[k] & 0x7FFFu, value = (uint16_t)(1u - 2u * (terms[k] >> 15));
        for (uint16_t i = 0; i < product->n; i++)
            dense[i] += (uint16_t)(value * (unsigned)((uint16_t)((i ^ position) - 1u) >> 15));
    }
    pqlizard_copy(u, dense, 2u * product->n);
}

static void portable_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                          const uint8_t *packed, unsigned offset, unsigned count)
{
    uint16_t *extended = v;
    (void)offset;
    call->backend->unpack(extended + count, packed, count, product->bits);
    for (unsigned i = 0; i < count; i++)
        extended[i] = (uint16_t)(0u - extended[count + i]);
}

static void portable_multiply(pqlizard_call *call, pqlizard_product *product,
                              uint16_t *restrict out, unsigned offset, unsigned count)
{
    const uint16_t *u = product->u, *v = (const uint16_t *)product->v + product->n;
    (void)call;
    (void)offset;
    pqlizard_fill(out, 0, 2u * count);
    for (unsigned j = 0; j < product->n; j++)
        for (size_t k = 0; k < (count & ~31u); k++)
            out[k] += (uint16_t)((unsigned)u[j] * (v - j)[k]);
}

static void portable_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                          unsigned offset, unsigned count)
{
    const uint16_t *u = product->u;
    uint16_t sum = 0;
    (void)call;
    (void)offset;
    for (unsigned j = 0; j < product->n; j++)
        sum -= u[j];
    sum >>= 1;
    for (unsigned k = 0; k < count; k++)
        out[k] = sum += u[k];
}

static void portable_add(const pqlizard_product *product, void *sum, const void *u0, const void *u1)
{
    for (unsigned i = 0; i < product->n; i++)
        ((uint16_t *)sum)[i] = (uint16_t)(((const uint16_t *)u0)[i] + ((const uint16_t *)u1)[i]);
}

static const pqlizard_ring portable_ring = {
    .chunk = 2048,
    .prepares_operands = 1,
    .ternary_bytes = portable_bytes,
    .dense_bytes = portable_bytes,
    .place = portable_place,
    .load = portable_load,
    .multiply = portable_multiply,
    .sums = portable_sums,
    .add = portable_add,
};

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

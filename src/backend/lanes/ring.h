/* The ring of the portable and AVX2 back ends. A dense operand is its transform, of 2n values. A
 * ternary operand is its transform and then its n coefficients. */
#ifndef PQLIZARD_BACKEND_LANES_RING_H
#define PQLIZARD_BACKEND_LANES_RING_H

#include "backend/lanes/nussbaumer.h"
#include "backend/lanes/sampling.h"

static size_t lanes_ternary_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return 3 * sizeof(uint16_t) * product->n;
}

static size_t lanes_dense_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return 2 * sizeof(uint16_t) * product->n;
}

static void lanes_place(pqlizard_call *call, const pqlizard_product *product, void *u)
{
    uint16_t *coefficients = (uint16_t *)u + 2u * product->n;
    nussbaumer_scratch *scratch = pqlizard_take(call, sizeof *scratch);
    if (!scratch)
        return;
    lanes_densify(coefficients, u, product->n, product->weight);
    nussbaumer_forward(u, coefficients, product->n, scratch);
}

static void lanes_load_dense(pqlizard_call *call, const pqlizard_product *product, void *v,
                             const uint8_t *packed, unsigned offset, unsigned count)
{
    nussbaumer_scratch *scratch = pqlizard_take(call, sizeof *scratch);
    (void)offset;
    if (!scratch)
        return;
    call->backend->unpack(v, packed, count, product->bits);
    nussbaumer_forward(v, v, product->n, scratch);
}

static void lanes_multiply_ring(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                                unsigned offset, unsigned count)
{
    size_t mark = call->used;
    nussbaumer_scratch *scratch = pqlizard_take(call, sizeof *scratch);
    (void)offset;
    if (scratch)
        nussbaumer_multiply(out, product->u, product->v, product->n, count, scratch);
    call->used = mark;
}

static void lanes_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                       unsigned offset, unsigned count)
{
    const uint16_t *coefficients = (const uint16_t *)product->u + 2u * product->n;
    lanes totals = lanes_all(0);
    uint16_t each[PQLIZARD_LANES], sum = 0;
    (void)call;
    (void)offset;
    for (unsigned k = 0; k < product->n; k += PQLIZARD_LANES)
        totals += lanes_load(coefficients + k);
    lanes_store(each, totals);
    for (unsigned i = 0; i < PQLIZARD_LANES; i++)
        sum -= each[i];
    sum >>= 1; /* exact modulo 2^15, as the weight is even */
    for (unsigned k = 0; k < count; k++) {
        sum += coefficients[k];
        out[k] = sum;
    }
}

/* The transform is linear. */
static void lanes_add(const pqlizard_product *product, void *sum, const void *u0, const void *u1)
{
    for (size_t i = 0; i < 2u * product->n; i += PQLIZARD_LANES)
        lanes_store((uint16_t *)sum + i,
                    lanes_load((const uint16_t *)u0 + i) + lanes_load((const uint16_t *)u1 + i));
}

static const pqlizard_ring lanes_ring = {
    .chunk = 2048,
    .prepares_operands = 1,
    .ternary_bytes = lanes_ternary_bytes,
    .dense_bytes = lanes_dense_bytes,
    .place = lanes_place,
    .load = lanes_load_dense,
    .multiply = lanes_multiply_ring,
    .sums = lanes_sums,
    .add = lanes_add,
};

#endif

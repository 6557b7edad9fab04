/* The ring of the portable and AVX2 back ends. A dense operand is its transform, of 2n values. A
 * ternary operand is its transform and then its bit planes. */
#ifndef PQLIZARD_BACKEND_LANES_RING_H
#define PQLIZARD_BACKEND_LANES_RING_H

#include "backend/lanes/nussbaumer.h"
#include "backend/lanes/planes.h"
#include "backend/lanes/sampling.h"

static size_t lanes_ternary_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return 2 * sizeof(uint16_t) * product->n + sizeof(ternary_planes);
}

static size_t lanes_dense_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return 2 * sizeof(uint16_t) * product->n;
}

static void lanes_place(pqlizard_call *call, const pqlizard_product *product, void *u)
{
    ternary_planes *planes = (ternary_planes *)((uint16_t *)u + 2u * product->n);
    nussbaumer_scratch *scratch = pqlizard_take(call, sizeof *scratch);
    if (!scratch)
        return;
    planes_from_terms(planes, u, product->n, product->weight);
    planes_expand(u, planes, product->n);
    nussbaumer_forward(u, u, product->n, scratch);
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
    (void)call;
    (void)offset;
    planes_sums(out, (const ternary_planes *)((const uint16_t *)product->u + 2u * product->n),
                count);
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

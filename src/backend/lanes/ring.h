/* What the rings of the portable and AVX2 back ends share. A dense operand is its transform, of 2n
 * values. A ternary operand is its transform and then two bit planes, in its back end's order. */
#ifndef PQLIZARD_BACKEND_LANES_RING_H
#define PQLIZARD_BACKEND_LANES_RING_H

#include "backend/lanes/nussbaumer.h"

enum { lanes_planes_bytes = 2 * 1024 / 8 };

static size_t lanes_ternary_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return 2 * sizeof(uint16_t) * product->n + lanes_planes_bytes;
}

static size_t lanes_dense_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return 2 * sizeof(uint16_t) * product->n;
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

#endif

/* One ring product through the default back end, from a list of terms and packed coefficients. */
#ifndef RIG_PRODUCT_H
#define RIG_PRODUCT_H

#include "pke/ring.h"

/* `product` gives the shape, and `u` holds its terms in room for a ternary operand. */
static inline pqlizard_status product_run(pqlizard_call *call, pqlizard_product *product,
                                          uint16_t *out, uint16_t *u, const uint8_t *packed)
{
    const pqlizard_ring *ring = call->backend->ring;
    pqlizard_source source = {packed, {NULL, NULL}, 0};
    unsigned count = (unsigned)pqlizard_min(ring->chunk, product->outputs);
    if (ring->place)
        ring->place(call, product, u);
    call->used = 0;
    void *v = pqlizard_take(call, ring->dense_bytes(call, product));
    product->u = u;
    pqlizard_ring_load(call, product, v, &source);
    product->v = v;
    for (unsigned offset = 0; offset < product->outputs && !call->failure; offset += count)
        ring->multiply(call, product, out + offset, offset, count);
    call->used = 0;
    return (pqlizard_status)call->failure;
}

#endif

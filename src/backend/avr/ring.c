/* The AVR back end, with its dense operand in RAM.
 *
 * There is no room for the whole table of v and -v, so it holds n + SPAN entries and slides along
 * after every SPAN outputs. No term then wraps or changes sign, and u never changes. */
#include "pqlizard/config.h"

#ifdef PQLIZARD_BACKEND_AVR
#include "backend/avr/kernels.h"

static size_t avr_dense_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return pqlizard_avr_table_bytes(product->n + PQLIZARD_AVR_SPAN);
}

static void avr_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                     const uint8_t *packed, unsigned offset, unsigned count)
{
    uint8_t *table = (uint8_t *)v + pqlizard_avr_table_bytes(offset);
    (void)call;
    if (product->bits == 8)
        pqlizard_avr_load8(table, packed, (uint8_t)count);
    else
        pqlizard_avr_load10(table, packed, (uint8_t)count);
}

static void avr_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                         unsigned offset, unsigned count)
{
    uint8_t *table = (uint8_t *)product->v; /* always in the work area */
    unsigned ring_bytes = pqlizard_avr_table_bytes(product->n);
    unsigned span_bytes = pqlizard_avr_table_bytes(PQLIZARD_AVR_SPAN);
    unsigned in_span = offset % PQLIZARD_AVR_SPAN;
    pqlizard_avr_slots slots; /* on the stack, since the work area is at its fullest */
    if (offset == 0)
        product->scratch = pqlizard_take(call, sizeof(uint16_t));
    if (!product->scratch)
        return;
    if (in_span == 0) {
        if (offset != 0)
            pqlizard_avr_move_down(table, table + span_bytes, ring_bytes);
        pqlizard_avr_negate(table + ring_bytes, table, span_bytes);
    }
    pqlizard_avr_multiply(pqlizard_avr_block_from_ram, out, product->u,
                          table + pqlizard_avr_table_bytes(in_span), offset, count,
                          product->scratch, &slots);
}

static const pqlizard_ring avr_ring = {
    .chunk = PQLIZARD_CHUNK(0),
    .ternary_bytes = pqlizard_avr_ternary_bytes,
    .dense_bytes = avr_dense_bytes,
    .place = pqlizard_avr_place,
    .load = avr_load,
    .multiply = avr_multiply,
    .sums = pqlizard_avr_sums,
};

const pqlizard_backend pqlizard_backend_avr = {"avr", &avr_ring, PQLIZARD_AVR_KERNELS};

#endif

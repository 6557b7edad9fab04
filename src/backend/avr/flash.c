/* The AVR back end that multiplies straight from a prepared key in flash, where each table is long
 * enough for all its outputs. An AVR's flash has no cache, so secrets may steer addresses there. */
#include "pqlizard/config.h"

#ifdef PQLIZARD_BACKEND_AVR
#include "backend/avr/kernels.h"
#include "pqlizard/avr.h"

static size_t avr_flash_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return pqlizard_avr_table_bytes(product->n + product->outputs);
}

static void avr_flash_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                           const uint8_t *packed, unsigned offset, unsigned count)
{
    (void)product, (void)v, (void)packed, (void)offset, (void)count;
    pqlizard_require(call, 0, PQLIZARD_ERROR_ARGUMENT);
}

static void avr_flash_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                               unsigned offset, unsigned count)
{
    /* In the work area, where a hash has left room. */
    struct {
        uint16_t ahead;
        pqlizard_avr_slots slots;
    } *sums = offset == 0 ? pqlizard_take(call, sizeof *sums) : product->scratch;
    product->scratch = sums;
    if (sums)
        pqlizard_avr_multiply(pqlizard_avr_block_from_flash, out, product->u,
                              (const uint8_t *)product->v + pqlizard_avr_table_bytes(offset),
                              offset, count, &sums->ahead, &sums->slots);
}

static const pqlizard_ring avr_flash_ring = {
    .chunk = PQLIZARD_CHUNK(0),
    .prepares_operands = 1,
    .ternary_bytes = pqlizard_avr_ternary_bytes,
    .dense_bytes = avr_flash_bytes,
    .place = pqlizard_avr_place,
    .load = avr_flash_load,
    .multiply = avr_flash_multiply,
};

const pqlizard_backend pqlizard_backend_avr_flash = {"flash", &avr_flash_ring,
                                                     PQLIZARD_AVR_KERNELS};

#endif

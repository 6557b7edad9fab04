#include "pke/round1/values.h"

#include "base/mask.h"

void pqlizard_round1_decode_key(pqlizard_call *call, uint16_t *values, const uint8_t *stored,
                                size_t count, size_t rows, size_t stride)
{
    unsigned found = pqlizard_round1_kernels_of(call)->decode(values, stored, count,
                                                              call->scheme->log_q, rows, stride);
    pqlizard_require(call, !(found & PQLIZARD_FOUND_BLANK), PQLIZARD_ERROR_BLANK_KEY);
    pqlizard_require(call, !(found & PQLIZARD_FOUND_PADDING), PQLIZARD_ERROR_PADDING);
}

void pqlizard_round1_read_key(pqlizard_call *call, uint16_t *values, pqlizard_source *source,
                              size_t count)
{
    pqlizard_round1_decode_key(
        call, values, pqlizard_next(call, source, (uint8_t *)values, 2 * count), count, 1, 0);
}

void pqlizard_round1_read_ciphertext(const pqlizard_call *call, uint16_t *values,
                                     const uint8_t *ciphertext, size_t first, size_t count)
{
    unsigned width = call->scheme->log_p;
    if (width == 8)
        call->backend->unpack(values, ciphertext + first, (unsigned)count, 8);
    else
        pqlizard_round1_kernels_of(call)->decode(values, ciphertext + 2 * first, count, width, 1,
                                                 0);
}

void pqlizard_round1_write(pqlizard_call *call, const pqlizard_writer *out, const uint16_t *values,
                           unsigned count, unsigned width)
{
    unsigned whole = (count + 31u) & ~31u, drop = call->scheme->log_q - width;
    size_t mark = call->used, each = width == 8 ? 1 : 2;

    /* A key goes straight into memory where it can: it has megabytes. */
    uint8_t *memory = whole == count ? pqlizard_writer_memory(out) : NULL;
    uint8_t *stored = memory ? memory : pqlizard_take(call, each * whole);
    if (call->failure)
        return;
    if (width == 8)
        call->backend->pack(stored, values, whole, 8, drop);
    else
        pqlizard_round1_kernels_of(call)->encode(stored, values, whole, width, drop);
    if (memory)
        *(uint8_t **)out->state += each * count;
    else
        pqlizard_write(call, out, stored, each * count);
    call->used = mark;
}

uint8_t pqlizard_round1_exceeds_noise(const pqlizard_scheme *set, const uint16_t *b,
                                      const uint16_t *product, size_t count)
{
    unsigned largest = set->noise.entries, below_q = (1u << set->log_q) - 1u;
    uint16_t exceeds = 0;
    for (size_t i = 0; i < count; i++)
        exceeds |= (uint16_t)(2u * largest - (((unsigned)b[i] - product[i] + largest) & below_q));
    return pqlizard_mask_nonzero((uint8_t)(exceeds >> 15));
}

PQLIZARD_NOINLINE void pqlizard_round1_wipe_stack(void)
{
    uint8_t dead[PQLIZARD_STACK_WIPE_BYTES + (sizeof(void *) > 4 ? 6144u : 1024u)];
    pqlizard_wipe(dead, sizeof dead);
}

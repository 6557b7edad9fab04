/* Chooses the multiplier of a wide ring, and adds the centred decoder's sums. For those, a ternary
 * operand is the multiplier's own and then a copy of the terms. */
#include "pke/round1/wide.h"

#include "backend/round1.h"

static const pqlizard_ring *wide_multiplier(const pqlizard_call *call)
{
    const pqlizard_ring *own = pqlizard_round1_kernels_of(call)->wide;
    return own ? own : &pqlizard_limb_ring;
}

/* Counted in terms. */
static size_t wide_copy_at(const pqlizard_call *call, const pqlizard_product *product)
{
    return wide_multiplier(call)->ternary_bytes(call, product) / sizeof(uint16_t);
}

static size_t wide_ternary_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    return (wide_copy_at(call, product) + product->weight) * sizeof(uint16_t);
}

static size_t wide_dense_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    return wide_multiplier(call)->dense_bytes(call, product);
}

static void wide_place(pqlizard_call *call, const pqlizard_product *product, void *u)
{
    pqlizard_copy((uint16_t *)u + wide_copy_at(call, product), u,
                  product->weight * sizeof(uint16_t));
    wide_multiplier(call)->place(call, product, u);
}

static void wide_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                      const uint8_t *packed, unsigned offset, unsigned count)
{
    wide_multiplier(call)->load(call, product, v, packed, offset, count);
}

static void wide_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                          unsigned offset, unsigned count)
{
    wide_multiplier(call)->multiply(call, product, out, offset, count);
}

static void wide_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                      unsigned offset, unsigned count)
{
    const uint16_t *terms = (const uint16_t *)product->u + wide_copy_at(call, product);
    uint16_t *entries = pqlizard_take(call, count / 8u * sizeof *entries);
    unsigned sum = 0u - product->weight / 2u;
    (void)offset;
    if (!entries)
        return;
    pqlizard_round1_kernels_of(call)->scatter(entries, count / 8u, terms, product->weight);
    for (unsigned k = 0; k < product->weight; k++)
        sum += terms[k] >> 15;
    for (unsigned word = 0; word < count / 8u; word++, out += 8) {
        unsigned raised = entries[word] ^ 0xAAAAu; /* each entry plus 2 */
        PQLIZARD_UNROLL
        for (unsigned i = 0; i < 8; i++) {
            sum += (raised >> 2 * i & 3u) - 2u;
            out[i] = (uint16_t)sum;
        }
    }
}

const pqlizard_ring pqlizard_wide_ring = {
    .chunk = 2048,
    .prepares_operands = 1,
    .ternary_bytes = wide_ternary_bytes,
    .dense_bytes = wide_dense_bytes,
    .place = wide_place,
    .load = wide_load,
    .multiply = wide_multiply,
    .sums = wide_sums,
};

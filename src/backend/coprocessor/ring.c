/* Ring products on the coprocessor. u stays a list of terms, and v goes straight to the device.
 * No secret steers an address here, so the host may have a cache. */
#include "backend/coprocessor/device.h"
#include "base/mask.h"

#define PQLIZARD_DEVICE_CHUNK 32u

/* 32 coefficients of a ternary polynomial, one to a bit. */
typedef struct {
    uint32_t nonzero, negative;
} coprocessor_group;

static size_t coprocessor_packed_bytes(unsigned coefficients)
{
    return (size_t)(coefficients / 8u) * 10u;
}

/* All ones if bit 15 of x is set, and otherwise zero. */
static uint32_t coprocessor_mask(unsigned x)
{
    return 0u - (uint32_t)pqlizard_hide(x >> 15 & 1u);
}

/* 1 << (position mod 32). Small soft cores shift one bit a cycle, so no distance is secret. */
static uint32_t coprocessor_bit(unsigned position)
{
    return (0x55555555ul ^ coprocessor_mask(position << 15)) &
           (0x33333333ul ^ coprocessor_mask(position << 14)) &
           (0x0F0F0F0Ful ^ coprocessor_mask(position << 13)) &
           (0x00FF00FFul ^ coprocessor_mask(position << 12)) &
           (0x0000FFFFul ^ coprocessor_mask(position << 11));
}

/* Spreads u's terms over `count` groups, from coefficient `offset` on. */
static void coprocessor_spread(coprocessor_group *groups, const pqlizard_product *product,
                               unsigned offset, unsigned count)
{
    const uint16_t *terms = product->u;
    pqlizard_fill(groups, 0, count * sizeof *groups);
    for (unsigned k = 0; k < product->weight; k++) {
        uint32_t bit = coprocessor_bit(terms[k]), negative = coprocessor_mask(terms[k]);
        unsigned home = (terms[k] & ~PQLIZARD_TERM_NEGATIVE) >> 5;
        for (unsigned g = 0; g < count; g++) {
            uint32_t here = bit & coprocessor_mask((home ^ (offset / 32u + g)) - 1u);
            groups[g].nonzero |= here;
            groups[g].negative |= here & negative;
        }
    }
}

/* Removes a group's lowest coefficient, and returns it modulo 2^16. */
static uint16_t coprocessor_next(coprocessor_group *group)
{
    uint16_t coefficient = (uint16_t)((group->nonzero & 1u) - ((group->negative & 1u) << 1));
    group->nonzero >>= 1;
    group->negative >>= 1;
    return coefficient;
}

/* Writes u as two shares modulo 2^10. They take turns 16 words at a time, so that the two shares of
 * a coefficient never follow one another on the bus. */
static void coprocessor_write_shares(pqlizard_call *call, const pqlizard_product *product)
{
    const pqlizard_coprocessor *device = pqlizard_device_of(call);
    const size_t draw_bytes = coprocessor_packed_bytes(PQLIZARD_DEVICE_CHUNK);
    coprocessor_group *groups = pqlizard_take(call, product->n / 32u * sizeof *groups);
    uint16_t *share = pqlizard_take(call, PQLIZARD_DEVICE_CHUNK * sizeof *share);
    uint8_t *draws = pqlizard_take(call, draw_bytes);
    if (!draws)
        return;
    coprocessor_spread(groups, product, 0, product->n / 32u);

    for (unsigned offset = 0; offset < product->n; offset += PQLIZARD_DEVICE_CHUNK) {
        unsigned address = PQLIZARD_DEVICE_SECRET + 2u * offset;
        if (!pqlizard_require(call, !device->random.fill(device->random.state, draws, draw_bytes),
                              PQLIZARD_ERROR_RANDOM))
            return;
        call->backend->unpack(share, draws, PQLIZARD_DEVICE_CHUNK, 10);
        pqlizard_device_write_pairs(device, address, share, PQLIZARD_DEVICE_CHUNK);
        /* The borrow into the spare bits would depend on u, so it is cut off. */
        for (unsigned i = 0; i < PQLIZARD_DEVICE_CHUNK; i++)
            share[i] = (uint16_t)(coprocessor_next(&groups[offset / 32u]) - share[i]) & 0x3FFu;
        pqlizard_device_write_pairs(device, address + PQLIZARD_DEVICE_NEXT_SHARE, share,
                                    PQLIZARD_DEVICE_CHUNK);
    }
}

/* The device keeps a term's sign in bit 10. */
static void coprocessor_write_terms(const pqlizard_coprocessor *device,
                                    const pqlizard_product *product)
{
    const uint16_t *terms = product->u;
    device->write32(device->bus, PQLIZARD_DEVICE_WEIGHT, product->weight);
    for (unsigned k = 0; k < product->weight; k += 2) {
        uint32_t pair = terms[k] | (uint32_t)terms[k + 1] << 16;
        device->write32(device->bus, PQLIZARD_DEVICE_SECRET + 2u * k,
                        (pair & 0x03FF03FFul) | (pair >> 5 & 0x04000400ul));
    }
}

/* A product modulo 256 on one of the paper's cores is a DECRYPT with c2 = 0, which RLZDx4 runs
 * twice as fast and which gives -u*v. Every other is an ENCRYPT1, which gives u*v + 2. */
static int coprocessor_decrypts(const pqlizard_coprocessor *device, const pqlizard_product *product)
{
    return product->bits == 8 && device->core != PQLIZARD_DEVICE_MASKED &&
           device->core != PQLIZARD_DEVICE_WIDE;
}

/* Adds up the shares of the product, and packs it at 10 bits a coefficient. */
static void coprocessor_read_product(pqlizard_call *call, const pqlizard_product *product,
                                     uint8_t *packed)
{
    const pqlizard_coprocessor *device = pqlizard_device_of(call);
    int decrypts = coprocessor_decrypts(device, product);
    unsigned shares = device->core == PQLIZARD_DEVICE_MASKED ? 2 : 1;
    uint16_t *sum = pqlizard_take(call, PQLIZARD_DEVICE_CHUNK * sizeof *sum);
    for (unsigned offset = 0; sum && offset < product->outputs; offset += PQLIZARD_DEVICE_CHUNK) {
        unsigned address = PQLIZARD_DEVICE_RESULT + 2u * offset;
        pqlizard_fill(sum, 0, PQLIZARD_DEVICE_CHUNK * sizeof *sum);
        for (unsigned share = 0; share < shares; share++, address += PQLIZARD_DEVICE_NEXT_SHARE) {
            for (unsigned i = 0; i < PQLIZARD_DEVICE_CHUNK; i += 2) {
                uint32_t pair = device->read32(device->bus, address + 2u * i);
                sum[i] += (uint16_t)pair;
                sum[i + 1] += (uint16_t)(pair >> 16);
            }
        }
        for (unsigned i = 0; i < PQLIZARD_DEVICE_CHUNK; i++)
            sum[i] = (uint16_t)(decrypts ? 0u - sum[i] : sum[i] - 2u);
        call->backend->pack(packed + coprocessor_packed_bytes(offset), sum, PQLIZARD_DEVICE_CHUNK,
                            10, 0);
    }
}

/* Computes the whole product into the work area. No secret is left in the device afterwards,
 * whatever becomes of the call. */
static uint8_t *coprocessor_compute(pqlizard_call *call, const pqlizard_product *product)
{
    const pqlizard_coprocessor *device = pqlizard_device_of(call);
    uint32_t command =
        coprocessor_decrypts(device, product) ? PQLIZARD_DEVICE_DECRYPT : PQLIZARD_DEVICE_ENCRYPT1;
    size_t mark = call->used;

    device->write32(device->bus, PQLIZARD_DEVICE_DEGREE, product->n);
    device->write32(device->bus, PQLIZARD_DEVICE_LENGTH, product->outputs);
    if (device->core == PQLIZARD_DEVICE_MASKED)
        coprocessor_write_shares(call, product);
    else
        coprocessor_write_terms(device, product);
    call->used = mark;

    uint8_t *result = pqlizard_take(call, coprocessor_packed_bytes(product->outputs));
    mark = call->used;
    if (result &&
        pqlizard_require(call, pqlizard_device_run(device, command), PQLIZARD_ERROR_DEVICE)) {
        coprocessor_read_product(call, product, result);
        pqlizard_require(call, pqlizard_device_sound(device), PQLIZARD_ERROR_DEVICE);
    }
    pqlizard_require(call, pqlizard_device_wipe(device), PQLIZARD_ERROR_DEVICE);
    call->used = mark;
    return result;
}

static size_t coprocessor_ternary_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return 2u * product->weight + (product->weight + 7u) / 8u;
}

static size_t coprocessor_dense_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    (void)product;
    return 0;
}

static void coprocessor_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                             const uint8_t *packed, unsigned offset, unsigned count)
{
    const pqlizard_coprocessor *device = pqlizard_device_of(call);
    uint16_t *fields = pqlizard_take(call, count * sizeof *fields);
    (void)v;
    if (!fields || (offset == 0 &&
                    !pqlizard_require(call, pqlizard_device_claim(device), PQLIZARD_ERROR_DEVICE)))
        return;

    if (coprocessor_decrypts(device, product)) {
        for (unsigned i = 0; i < count; i += 4) {
            device->write32(device->bus, PQLIZARD_DEVICE_OPERAND + offset + i,
                            pqlizard_load32(packed + i));
            device->write32(device->bus, PQLIZARD_DEVICE_C2 + offset + i, 0);
        }
    } else {
        call->backend->unpack(fields, packed, count, product->bits);
        pqlizard_device_write_pairs(device, PQLIZARD_DEVICE_OPERAND + 2u * offset, fields, count);
    }
}

static void coprocessor_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                                 unsigned offset, unsigned count)
{
    if (offset == 0)
        product->scratch = coprocessor_compute(call, product);
    if (!call->failure)
        call->backend->unpack(
            out, (const uint8_t *)product->scratch + coprocessor_packed_bytes(offset), count, 10);
}

static void coprocessor_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                             unsigned offset, unsigned count)
{
    const uint16_t *terms = product->u;
    coprocessor_group group;
    uint16_t sum = 0;
    (void)call;

    /* Terms below this chunk count +1/2 each, and the others -1/2. */
    for (unsigned k = 0; k < product->weight; k++) {
        unsigned below = (terms[k] & ~PQLIZARD_TERM_NEGATIVE) - offset;
        sum += (uint16_t)(((below ^ terms[k]) >> 14 & 2u) - 1u);
    }
    sum >>= 1;
    coprocessor_spread(&group, product, offset, 1);
    for (unsigned i = 0; i < count; i++)
        out[i] = sum += coprocessor_next(&group);
}

const pqlizard_ring pqlizard_coprocessor_ring = {
    .chunk = PQLIZARD_DEVICE_CHUNK,
    .ternary_bytes = coprocessor_ternary_bytes,
    .dense_bytes = coprocessor_dense_bytes,
    .load = coprocessor_load,
    .multiply = coprocessor_multiply,
    .sums = coprocessor_sums,
};

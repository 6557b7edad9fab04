/* A back end multiplies modulo 2^10 and X^1024 + 1. Two steps widen that.
 *
 * Limbs. With k extra bits, v = 2^k high + low, where -2^(k-1) <= low < 2^(k-1). Ten bits of
 * u * high are enough, and u * low is so small that its ten bits give it exactly.
 *
 * Karatsuba. With Y = X^2, u = u0(Y) + X u1(Y), and v likewise. The even coefficients of u v are
 * u0 v0 + Y u1 v1, and the odd ones are (u0 + u1)(v0 + v1) - u0 v0 - u1 v1.
 *
 * A ternary operand is its pieces (u, or u0, u1 and u0 + u1) and then one of its terms. A dense
 * operand is the pieces of each limb, packed, so a back end holds only one at a time. */
#include "pke/round1/values.h"
#include "pke/round1/wide.h"

#define PQLIZARD_PIECE        1024u
#define PQLIZARD_PIECE_BITS   10u
#define PQLIZARD_PIECE_PACKED ((size_t)PQLIZARD_PIECE / 8 * PQLIZARD_PIECE_BITS)

extern const pqlizard_backend pqlizard_backend_portable;

static unsigned limbs_pieces(const pqlizard_product *product)
{
    return product->n == PQLIZARD_PIECE ? 1 : 3;
}

static unsigned limbs_extra_bits(const pqlizard_product *product)
{
    return product->bits > PQLIZARD_PIECE_BITS ? product->bits - PQLIZARD_PIECE_BITS : 0;
}

/* The ring underneath, and the shape of its products. The weights of u0 and u1 are secret, so a
 * sparse multiplier, whose time shows the weight, cannot serve Karatsuba's method. */
static const pqlizard_ring *limbs_inner(const pqlizard_call *call, const pqlizard_product *product,
                                        pqlizard_product *piece)
{
    const pqlizard_ring *own = call->backend->ring;
    *piece = *product;
    piece->n = piece->outputs = PQLIZARD_PIECE;
    piece->bits = PQLIZARD_PIECE_BITS;
    return limbs_pieces(product) == 1 || own->add ? own : pqlizard_backend_portable.ring;
}

/* From one piece of a ternary operand to the next. */
static size_t limbs_stride(const pqlizard_call *call, const pqlizard_product *product)
{
    pqlizard_product piece;
    const pqlizard_ring *inner = limbs_inner(call, product, &piece);
    return pqlizard_aligned(inner->ternary_bytes(call, &piece));
}

static size_t limbs_ternary_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    return limbs_pieces(product) * limbs_stride(call, product) + sizeof(uint16_t);
}

static size_t limbs_dense_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return (limbs_extra_bits(product) ? 2 : 1) * PQLIZARD_PIECE_PACKED * limbs_pieces(product);
}

static void limbs_place(pqlizard_call *call, const pqlizard_product *product, void *u)
{
    pqlizard_product piece;
    const pqlizard_ring *inner = limbs_inner(call, product, &piece);
    size_t stride = limbs_stride(call, product) / sizeof(uint16_t), mark = call->used;
    uint16_t *even = u;
    even[limbs_pieces(product) * stride] = even[0];
    if (limbs_pieces(product) == 1) {
        if (inner->place)
            inner->place(call, &piece, u);
        return;
    }

    /* Both halves get every term; in the wrong half, it lies past the end and counts for nothing.
     */
    uint16_t *odd = even + stride;
    for (unsigned k = 0; k < product->weight; k++) {
        unsigned term = even[k], sign = term & PQLIZARD_TERM_NEGATIVE;
        even[k] = (uint16_t)(sign | (term & 1u) * PQLIZARD_PIECE | (term ^ sign) >> 1);
        odd[k] = even[k] ^ PQLIZARD_PIECE;
    }
    inner->place(call, &piece, even);
    call->used = mark;
    inner->place(call, &piece, odd);
    inner->add(&piece, odd + stride, even, odd);
    if (inner != call->backend->ring)
        pqlizard_round1_wipe_stack();
}

/* Cuts a limb into pieces, and packs them. Returns where they end. */
static uint8_t *limbs_store(const pqlizard_call *call, uint8_t *packed,
                            const uint16_t *restrict limb, uint16_t *restrict pieces,
                            unsigned count)
{
    if (count == 3) {
        for (size_t i = 0; i < PQLIZARD_PIECE; i++) {
            pieces[i] = limb[2 * i];
            pieces[PQLIZARD_PIECE + i] = limb[2 * i + 1];
            pieces[2 * PQLIZARD_PIECE + i] = (uint16_t)(limb[2 * i] + limb[2 * i + 1]);
        }
    }
    call->backend->pack(packed, count == 3 ? pieces : limb, count * PQLIZARD_PIECE,
                        PQLIZARD_PIECE_BITS, 0);
    return packed + count * PQLIZARD_PIECE_PACKED;
}

static void limbs_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                       const uint8_t *packed, unsigned offset, unsigned count)
{
    unsigned extra = limbs_extra_bits(product), pieces = limbs_pieces(product);
    uint16_t *restrict high = pqlizard_take(call, count * sizeof *high);
    uint16_t *restrict low = pqlizard_take(call, count * sizeof *low);
    uint16_t *scratch = pqlizard_take(call, (size_t)pieces * PQLIZARD_PIECE * sizeof *scratch);
    (void)offset;
    if (!scratch)
        return;
    call->backend->unpack(high, packed, count, product->bits);
    if (extra) {
        /* Scaled to two extra bits, so that the shift is by a constant. */
        uint16_t scale = (uint16_t)(4u >> extra), unit = (uint16_t)(1u << extra);
        for (size_t i = 0; i < (count & ~31u); i++) {
            uint16_t rounded = (uint16_t)((unsigned)high[i] * scale + 2u) >> 2;
            low[i] = (uint16_t)(high[i] - (unsigned)rounded * unit);
            high[i] = rounded;
        }
    }
    uint8_t *next = limbs_store(call, v, high, scratch, pieces);
    if (extra)
        limbs_store(call, next, low, scratch, pieces);
}

/* One product of the back end. */
static void limbs_multiply_piece(pqlizard_call *call, const pqlizard_product *product,
                                 uint16_t *out, const void *u, const uint8_t *packed)
{
    pqlizard_product piece;
    const pqlizard_ring *inner = limbs_inner(call, product, &piece);
    unsigned chunk = (unsigned)pqlizard_min(inner->chunk, PQLIZARD_PIECE);
    size_t mark = call->used;
    void *v = pqlizard_take(call, inner->dense_bytes(call, &piece));
    size_t step_mark = call->used;
    piece.u = u;
    for (unsigned at = 0; at < PQLIZARD_PIECE && !call->failure; at += chunk) {
        inner->load(call, &piece, v, packed + at / 8 * PQLIZARD_PIECE_BITS, at, chunk);
        call->used = step_mark;
    }
    piece.v = v;
    piece.scratch = NULL;
    for (unsigned at = 0; at < PQLIZARD_PIECE && !call->failure; at += chunk)
        inner->multiply(call, &piece, out + at, at, chunk);
    if (inner != call->backend->ring)
        pqlizard_round1_wipe_stack();
    call->used = mark;
}

/* u times one limb, modulo 2^10. */
static void limbs_multiply_one(pqlizard_call *call, const pqlizard_product *product,
                               uint16_t *restrict out, const uint8_t *packed)
{
    if (limbs_pieces(product) == 1) {
        limbs_multiply_piece(call, product, out, product->u, packed);
        return;
    }
    size_t mark = call->used, stride = limbs_stride(call, product);
    uint16_t *p = pqlizard_take(call, 3 * sizeof *p * PQLIZARD_PIECE);
    if (!p)
        return;
    for (size_t k = 0; k < 3; k++)
        limbs_multiply_piece(call, product, p + k * PQLIZARD_PIECE,
                             (const uint8_t *)product->u + k * stride,
                             packed + k * PQLIZARD_PIECE_PACKED);
    const uint16_t *p1 = p + PQLIZARD_PIECE, *both = p1 + PQLIZARD_PIECE;
    const uint16_t *p1_times_y = p1 - 1; /* but for its first coefficient, which wraps around */
    for (size_t i = 0; i < PQLIZARD_PIECE; i++) {
        out[2 * i] = (uint16_t)(p[i] + p1_times_y[i]);
        out[2 * i + 1] = (uint16_t)(both[i] - p[i] - p1[i]);
    }
    out[0] = (uint16_t)(p[0] - p1[PQLIZARD_PIECE - 1]);
    call->used = mark;
}

static void limbs_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *restrict out,
                           unsigned offset, unsigned count)
{
    const uint8_t *v = product->v;
    unsigned pieces = limbs_pieces(product);
    size_t mark = call->used;
    (void)offset;
    limbs_multiply_one(call, product, out, v);
    if (!limbs_extra_bits(product))
        return;
    uint16_t *low = pqlizard_take(call, count * sizeof *low);
    if (!low)
        return;
    limbs_multiply_one(call, product, low, v + pieces * PQLIZARD_PIECE_PACKED);

    /* At worst, 256 terms each add from -2 to 1, or subtract it: 1025 sums, one too many for ten
     * bits. But 512 needs every term to subtract and -512 needs none to, so any one term tells
     * them apart. A term subtracts if it is negative, or else if it has wrapped around. */
    uint16_t term = ((const uint16_t *)product->u)[pieces * limbs_stride(call, product) / 2];
    uint16_t unit = (uint16_t)(1u << limbs_extra_bits(product)), distance = (uint16_t)(0u - term);
    for (size_t i = 0; i < (count & ~31u); i++, distance++) {
        uint16_t bias = (uint16_t)(512u - (distance >> 15));
        out[i] = (uint16_t)((unsigned)out[i] * unit + ((low[i] + bias) & 1023u) - bias);
    }
    call->used = mark;
}

const pqlizard_ring pqlizard_limb_ring = {
    .chunk = 2 * PQLIZARD_PIECE,
    .prepares_operands = 1,
    .ternary_bytes = limbs_ternary_bytes,
    .dense_bytes = limbs_dense_bytes,
    .place = limbs_place,
    .load = limbs_load,
    .multiply = limbs_multiply,
};

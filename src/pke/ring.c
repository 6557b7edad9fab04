#include "pke/ring.h"

#include "backend/combine.h"

void pqlizard_ring_shape(const pqlizard_call *call, pqlizard_product *product, unsigned which)
{
    const pqlizard_scheme *set = call->scheme;
    int carries_message = which == PQLIZARD_B_R || which == PQLIZARD_C1_S;
    product->n = set->n;
    product->weight = which <= PQLIZARD_B_R ? set->weight_r : set->weight_s;
    product->outputs = carries_message ? (uint16_t)(8u * set->coins_bytes) : set->n;
    product->bits = which == PQLIZARD_C1_S ? set->log_p : set->log_q;
    product->u = product->v = product->scratch = NULL;
}

uint16_t *pqlizard_ring_take_terms(pqlizard_call *call, unsigned which)
{
    pqlizard_product product;
    pqlizard_ring_shape(call, &product, which);
    return pqlizard_take(call, pqlizard_ring_of(call)->ternary_bytes(call, &product));
}

void pqlizard_ring_place(pqlizard_call *call, uint16_t *terms, unsigned which)
{
    const pqlizard_ring *ring = pqlizard_ring_of(call);
    size_t mark = call->used;
    pqlizard_product product;
    pqlizard_ring_shape(call, &product, which);
    if (ring->place && !call->failure)
        ring->place(call, &product, terms);
    call->used = mark;
}

static unsigned ring_chunk(const pqlizard_call *call, unsigned total)
{
    return (unsigned)pqlizard_min(pqlizard_ring_of(call)->chunk, total);
}

void pqlizard_ring_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                        pqlizard_source *source)
{
    unsigned count = ring_chunk(call, product->n);
    size_t bytes = (size_t)(count / 8) * product->bits, mark = call->used;
    uint8_t *scratch = pqlizard_take(call, source->bytes ? 0 : bytes);
    size_t step_mark = call->used;
    for (unsigned offset = 0; offset < product->n && !call->failure; offset += count) {
        const uint8_t *packed = pqlizard_next(call, source, scratch, bytes);
        pqlizard_ring_of(call)->load(call, product, v, packed, offset, count);
        call->used = step_mark;
    }
    call->used = mark;
}

size_t pqlizard_ring_prepared_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    const pqlizard_ring *ring = pqlizard_ring_of(call);
    return ring->prepares_operands ? pqlizard_aligned(ring->dense_bytes(call, product))
                                   : (size_t)(product->n / 8u) * product->bits;
}

/* The next chunk of a product, or false after the last one or an error. */
static int ring_next(pqlizard_call *call, pqlizard_product *product, uint16_t *out, unsigned offset,
                     unsigned count)
{
    if (offset >= product->outputs || call->failure)
        return 0;
    pqlizard_ring_of(call)->multiply(call, product, out, offset, count);
    return !call->failure;
}

void pqlizard_ring_generate(pqlizard_call *call, const pqlizard_encoding *encoding,
                            const pqlizard_writer *out, pqlizard_product *product,
                            pqlizard_source *noise)
{
    const pqlizard_scheme *set = call->scheme;
    unsigned count = ring_chunk(call, set->n);
    size_t draw_bytes = (size_t)(count / 8) * set->noise.bits;
    uint16_t *b = pqlizard_take(call, count * sizeof *b);
    for (unsigned offset = 0; ring_next(call, product, b, offset, count); offset += count) {
        size_t mark = call->used;
        uint8_t *draws = pqlizard_take(call, draw_bytes);
        if (!draws)
            return;
        call->backend->add_noise(b, pqlizard_next(call, noise, draws, draw_bytes), count,
                                 &set->noise);
        call->used = mark;
        encoding->write(call, out, b, count, set->log_q);
    }
}

/* Sets the product's dense operand to a or b. `prepared` is that polynomial's prepared form. */
static void ring_use_key(pqlizard_call *call, const pqlizard_encoding *encoding,
                         pqlizard_product *product, const pqlizard_public_key *key, unsigned part,
                         const uint8_t *prepared)
{
    const pqlizard_ring *ring = pqlizard_ring_of(call);
    if (prepared && ring->prepares_operands) {
        product->v = prepared;
        return;
    }
    void *v = pqlizard_take(call, ring->dense_bytes(call, product));
    size_t mark = call->used;
    pqlizard_source source = {prepared, {NULL, NULL}, 0};
    if (!prepared)
        encoding->key_source(call, &source, key, part);
    pqlizard_ring_load(call, product, v, &source);
    product->v = v;
    call->used = mark;
}

/* Adds q/2 to each coefficient whose message bit is set. */
static void ring_add_message(pqlizard_call *call, uint16_t *restrict sum, const uint8_t *message,
                             unsigned count)
{
    size_t mark = call->used;
    uint16_t *restrict bits = pqlizard_take(call, count * sizeof *bits);
    uint16_t half_q = (uint16_t)(1u << (call->scheme->log_q - 1));
    if (!bits)
        return;
    call->backend->unpack(bits, message, count, 1);
    pqlizard_combine(sum, 1, bits, half_q, 0, count);
    call->used = mark;
}

static void ring_encrypt(pqlizard_call *call, const pqlizard_encoding *encoding,
                         const pqlizard_writer *out, const pqlizard_public_key *key, const void *r,
                         const uint8_t *message)
{
    const pqlizard_scheme *set = call->scheme;
    const uint8_t *prepared = key->prepared;
    size_t mark = call->used;
    for (unsigned part = PQLIZARD_FIRST; part <= PQLIZARD_SECOND; part++) {
        pqlizard_product product;
        pqlizard_ring_shape(call, &product, part == PQLIZARD_FIRST ? PQLIZARD_A_R : PQLIZARD_B_R);
        product.u = r;
        ring_use_key(call, encoding, &product, key, part, prepared);

        unsigned count = ring_chunk(call, product.outputs);
        uint16_t *c = pqlizard_take(call, count * sizeof *c);
        for (unsigned offset = 0; ring_next(call, &product, c, offset, count); offset += count) {
            if (part == PQLIZARD_SECOND)
                ring_add_message(call, c, message + offset / 8, count);
            encoding->write(call, out, c, count, part == PQLIZARD_FIRST ? set->log_p : set->log_p2);
        }
        if (prepared)
            prepared += pqlizard_ring_prepared_bytes(call, &product);
        call->used = mark;
    }
}

/* Turns a chunk of c1 s into message bits. With x = (q/p') c2 - (q/p) c1 s, the plain decoder gives
 * 1 when q/4 <= x < 3q/4, which is x rounded to one bit.
 *
 * The centred decoder tests q/2 <= w < 3q/2 for the odd number w = 2x - 1 + J s. As J s is even,
 * that is the same rounding of x + (J s)/2 - 1. */
static void ring_decode(pqlizard_call *call, const pqlizard_product *product, uint8_t *message,
                        uint16_t *restrict x, pqlizard_source *c2, unsigned offset, unsigned count)
{
    const pqlizard_scheme *set = call->scheme;
    size_t mark = call->used, c2_bytes = (size_t)(count / 8) * set->log_p2;
    uint16_t *restrict term = pqlizard_take(call, count * sizeof *term);
    uint8_t *scratch = pqlizard_take(call, c2->bytes ? 0 : c2_bytes);
    uint16_t scale1 = (uint16_t)(1u << (set->log_q - set->log_p));
    uint16_t scale2 = (uint16_t)(1u << (set->log_q - set->log_p2));
    if (!scratch)
        return;
    call->backend->unpack(term, pqlizard_next(call, c2, scratch, c2_bytes), count, set->log_p2);
    pqlizard_combine(x, -(int)scale1, term, scale2, 0, count);
    if (set->centred) {
        pqlizard_ring_of(call)->sums(call, product, term, offset, count);
        pqlizard_combine(x, 1, term, 1, -1, count);
    }
    call->backend->pack(message + offset / 8, x, count, 1, set->log_q - 1u);
    call->used = mark;
}

static void ring_decrypt(pqlizard_call *call, const pqlizard_encoding *encoding, uint8_t *message,
                         const void *s, const uint8_t *ciphertext)
{
    pqlizard_product product;
    pqlizard_source source;
    pqlizard_ring_shape(call, &product, PQLIZARD_C1_S);
    void *c1 = pqlizard_take(call, pqlizard_ring_of(call)->dense_bytes(call, &product));
    encoding->ciphertext_source(call, &source, ciphertext, PQLIZARD_FIRST);
    product.u = s;
    pqlizard_ring_load(call, &product, c1, &source);
    product.v = c1;

    unsigned count = ring_chunk(call, product.outputs);
    uint16_t *x = pqlizard_take(call, count * sizeof *x);
    encoding->ciphertext_source(call, &source, ciphertext, PQLIZARD_SECOND);
    for (unsigned offset = 0; ring_next(call, &product, x, offset, count); offset += count)
        ring_decode(call, &product, message, x, &source, offset, count);
}

const pqlizard_pke pqlizard_ring_pke = {.encrypt = ring_encrypt, .decrypt = ring_decrypt};

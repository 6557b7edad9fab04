/* RLizard.KEM's keys. The format has b = e - a s, so ring encryption is given -s. */
#include "pke/ring.h"
#include "base/mask.h"
#include "kem/round1/round1.h"
#include "pke/round1/values.h"
#include "sample/expand.h"

/* A bitonic sort of 2^bits keys, with room for as many after them. Returns where they end up. Every
 * step has one shape, and rotates the bits of an index. Phase p compares in its last p steps. */
static uint16_t *round1_sort(const pqlizard_call *call, uint16_t *keys, unsigned bits)
{
    uint16_t *other = keys + (1u << bits), half = (uint16_t)(1u << bits >> 1);
    for (unsigned phase = 1; phase <= bits; phase++) {
        for (unsigned step = phase; step < phase + bits; step++) {
            uint16_t *in = keys, active = step >= bits ? 0xFFFFu : 0;
            pqlizard_round1_kernels_of(call)->sort_step(
                other, in, half, active,
                (uint16_t)(active && phase < bits ? 1u << (step - bits) : 0));
            keys = other;
            other = in;
        }
    }
    return keys;
}

/* Writes the positions of +1 in ascending order, then those of -1 in descending order. Returns the
 * number of the former, modulo 256. */
static uint8_t round1_write_positions(pqlizard_call *call, const pqlizard_writer *out,
                                      const uint16_t *terms)
{
    enum { flipped = 0x1FFF }; /* sorts a position after all others, and in reverse */
    unsigned weight = call->scheme->weight_s, bits = weight <= 128 ? 7 : 8, minus = 0;
    size_t mark = call->used;
    uint16_t *keys = pqlizard_take(call, 2 * sizeof *keys << bits);
    if (!keys)
        return 0;
    pqlizard_fill(keys, 0x7F, sizeof *keys << bits);
    for (unsigned k = 0; k < weight; k++) {
        minus += terms[k] >> 15;
        keys[k] = (terms[k] ^ pqlizard_hide(0u - (terms[k] >> 15))) & flipped;
    }
    keys = round1_sort(call, keys, bits);
    uint8_t *stored = (uint8_t *)keys;
    for (size_t k = 0; k < weight; k++) {
        unsigned position = (keys[k] ^ pqlizard_hide(0u - (keys[k] >> 12))) & flipped;
        stored[2 * k] = (uint8_t)(position >> 8);
        stored[2 * k + 1] = (uint8_t)position;
    }
    pqlizard_write(call, out, stored, 2 * (size_t)weight);
    call->used = mark;
    return (uint8_t)(weight - minus);
}

/* Writes a, and loads it as the dense operand. */
static void round1_make_a(pqlizard_call *call, const pqlizard_writer *out,
                          const pqlizard_product *product, void *a, pqlizard_source *uniform)
{
    const pqlizard_ring *ring = pqlizard_ring_of(call);
    unsigned count = (unsigned)pqlizard_min(ring->chunk, product->n);
    size_t bytes = (size_t)(count / 8) * product->bits;
    uint8_t *packed = pqlizard_take(call, bytes);
    size_t mark = call->used;
    for (unsigned offset = 0; offset < product->n; offset += count) {
        uint16_t *values = pqlizard_take(call, count * sizeof *values);
        if (!values)
            return;
        pqlizard_read(call, uniform, packed, bytes);
        call->backend->unpack(values, packed, count, product->bits);
        pqlizard_round1_write(call, out, values, count, product->bits);
        call->used = mark;
        ring->load(call, product, a, packed, offset, count);
        call->used = mark;
    }
}

void pqlizard_round1_ring_keygen(pqlizard_call *call, const pqlizard_writer *public_out,
                                 const pqlizard_writer *secret_out, const uint8_t *seed)
{
    pqlizard_product product;
    pqlizard_source stream;
    pqlizard_ring_shape(call, &product, PQLIZARD_A_S);
    uint16_t *s = pqlizard_ring_take_terms(call, PQLIZARD_A_S);
    pqlizard_sparse_secret(call, s, seed, pqlizard_round1_bounds(call));
    if (call->failure)
        return;
    uint8_t plus = round1_write_positions(call, secret_out, s);
    for (unsigned k = 0; k < product.weight; k++)
        s[k] ^= PQLIZARD_TERM_NEGATIVE;
    pqlizard_ring_place(call, s, PQLIZARD_A_S);

    void *a = pqlizard_take(call, pqlizard_ring_of(call)->dense_bytes(call, &product));
    size_t mark = call->used;
    pqlizard_expand_source(call, &stream, call->scheme->uniform_rate, PQLIZARD_PURPOSE_UNIFORM,
                           pqlizard_round1_start_key(call, secret_out, seed),
                           PQLIZARD_ROUND1_RHO_BYTES);
    pqlizard_write(call, secret_out, &plus, 1);
    product.u = s;
    round1_make_a(call, public_out, &product, a, &stream);
    call->used = mark;

    product.v = a;
    pqlizard_expand_source(call, &stream, PQLIZARD_RATE_256, PQLIZARD_PURPOSE_NOISE, seed,
                           PQLIZARD_SEED_BYTES);
    pqlizard_ring_generate(call, &call->scheme->format->encoding, public_out, &product, &stream);
}

/* Makes the terms of -s. Returns the secret mask that says whether the count is too large, or a
 * position is out of range, out of order or repeated. */
static uint8_t round1_parse_positions(pqlizard_call *call, uint16_t *terms, const uint8_t *stored,
                                      unsigned plus)
{
    unsigned weight = call->scheme->weight_s, last = call->scheme->n - 1u, previous = 0;
    unsigned wrong = weight - plus; /* in bit 15, as all the comparisons here */
    uint16_t *repeats = pqlizard_sparse_take_positions(call, weight);
    if (!repeats)
        return 0;
    for (unsigned k = 0; k < weight; k++, stored += 2) {
        unsigned position = (unsigned)stored[0] << 8 | stored[1];
        unsigned ascending = pqlizard_hide(k - plus), descending = pqlizard_hide(plus - k);
        wrong |= position | (last - position) | (ascending & (position - previous)) |
                 (descending & (previous - position));
        repeats[k] = (uint16_t)(position & last);
        terms[k] = (uint16_t)(repeats[k] | (ascending & PQLIZARD_TERM_NEGATIVE));
        previous = position;
    }
    pqlizard_round1_kernels_of(call)->find_repeats(repeats, pqlizard_whole_32s(weight));
    for (unsigned k = 0; k < weight; k++)
        wrong |= (unsigned)repeats[k] << 15;
    return pqlizard_mask_nonzero(wrong >> 15 & 1u);
}

/* The secret mask that says whether the key's b + a s is too large to be noise. */
static uint8_t round1_ring_mismatch(pqlizard_call *call, const void *minus_s,
                                    const pqlizard_public_key *key)
{
    const pqlizard_ring *ring = pqlizard_ring_of(call);
    pqlizard_product product;
    pqlizard_source source;
    pqlizard_ring_shape(call, &product, PQLIZARD_A_S);
    void *a = pqlizard_take(call, ring->dense_bytes(call, &product));
    pqlizard_round1_key_source(call, &source, key, PQLIZARD_FIRST);
    product.u = minus_s;
    pqlizard_ring_load(call, &product, a, &source);
    product.v = a;

    unsigned count = (unsigned)pqlizard_min(ring->chunk, product.n);
    uint16_t *x = pqlizard_take(call, count * sizeof *x);
    uint16_t *b = pqlizard_take(call, count * sizeof *b);
    uint8_t mismatch = 0;
    source = key->source;
    source.offset += 2u * product.n;
    for (unsigned offset = 0; offset < product.n && !call->failure; offset += count) {
        ring->multiply(call, &product, x, offset, count);
        pqlizard_round1_read_key(call, b, &source, count);
        mismatch |= pqlizard_round1_exceeds_noise(call->scheme, b, x, count);
    }
    return mismatch;
}

const void *pqlizard_round1_ring_secret(pqlizard_call *call, uint8_t *rejection,
                                        const pqlizard_public_key *key)
{
    pqlizard_source source = pqlizard_round1_secret_source(call, key);
    uint16_t *s = pqlizard_ring_take_terms(call, PQLIZARD_C1_S);
    size_t mark = call->used, bytes = 2u * call->scheme->weight_s;
    uint8_t *stored = pqlizard_take(call, bytes + 1);
    if (!stored)
        return NULL;
    pqlizard_read(call, &source, stored, bytes);
    pqlizard_read(call, &source, rejection, call->scheme->coins_bytes);
    pqlizard_read(call, &source, stored + bytes, 1);
    uint8_t damaged = round1_parse_positions(call, s, stored, stored[bytes]);
    call->used = mark;
    if (!pqlizard_round1_require_sound(call, damaged, rejection))
        return NULL;
    pqlizard_ring_place(call, s, PQLIZARD_C1_S);
    /* Decapsulating with a damaged public part could reveal s: check it once, or else every time.
     */
    if (call->opening || !key->digest[PQLIZARD_ROUND1_OPENED])
        pqlizard_round1_require_sound(call, round1_ring_mismatch(call, s, key), rejection);
    call->used = mark;
    return call->failure ? NULL : s;
}

const void *pqlizard_round1_ring_r(pqlizard_call *call, const pqlizard_public_key *key,
                                   const uint8_t *message)
{
    uint16_t *r = pqlizard_ring_take_terms(call, PQLIZARD_A_R);
    (void)key;
    pqlizard_sparse_derive(call, r, message, call->scheme->n, 1, pqlizard_round1_bounds(call));
    pqlizard_ring_place(call, r, PQLIZARD_A_R);
    return call->failure ? NULL : r;
}

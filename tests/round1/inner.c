/* The inner layers of the round-1 sets, for the tests to call one at a time. */
#include "kem/round1/round1.h"
#include "pke/matrix.h"
#include "pke/ring.h"

/* out = u v, and the decoder's running sums of u. The call has the shape of a r. */
int round1_multiply(const pqlizard_kem *kem, uint16_t *out, uint16_t *sums, const uint16_t *terms,
                    const uint8_t *packed)
{
    pqlizard_call call;
    pqlizard_product product;
    pqlizard_source source = {packed, {NULL, NULL}, 0};
    pqlizard_begin(&call, kem);
    pqlizard_ring_shape(&call, &product, PQLIZARD_A_R);
    const pqlizard_ring *ring = pqlizard_ring_of(&call);
    uint16_t *u = pqlizard_ring_take_terms(&call, PQLIZARD_A_R);
    pqlizard_copy(u, terms, product.weight * sizeof *terms);
    pqlizard_ring_place(&call, u, PQLIZARD_A_R);
    void *v = pqlizard_take(&call, ring->dense_bytes(&call, &product));
    product.u = u;
    product.v = v;
    pqlizard_ring_load(&call, &product, v, &source);
    uint16_t *aligned = pqlizard_take(&call, product.n * sizeof *out);
    ring->multiply(&call, &product, aligned, 0, product.n);
    pqlizard_copy(out, aligned, product.n * sizeof *out);
    ring->sums(&call, &product, sums, 0, product.n);
    return pqlizard_end(&call);
}

/* The decoder alone, with the s of a private key. */
int round1_decrypt(const pqlizard_kem *kem, uint8_t *message, const uint8_t *ciphertext,
                   const pqlizard_private_key *key)
{
    pqlizard_call call;
    pqlizard_begin(&call, kem);
    const pqlizard_format *format = kem->scheme->format;
    const void *s = format->read_secret(&call, message, &key->public_key);
    kem->scheme->pke->decrypt(&call, &format->encoding, message, s, ciphertext);
    return pqlizard_end(&call);
}

static const uint8_t *chosen_stream;

static void squeeze_chosen(const pqlizard_keccak_state *state, uint8_t *out, unsigned offset,
                           unsigned length)
{
    (void)state;
    (void)offset;
    pqlizard_copy(out, chosen_stream, length);
    chosen_stream += length;
}

/* The sampler, on a stream that the test chooses in place of the hash's. */
int round1_sample(const pqlizard_kem *kem, uint16_t *terms, const uint8_t *stream)
{
    const pqlizard_scheme *set = kem->scheme;
    pqlizard_backend rigged = *kem->backend;
    pqlizard_call call;
    pqlizard_begin(&call, kem);
    rigged.squeeze = squeeze_chosen;
    call.backend = &rigged;
    chosen_stream = stream;
    pqlizard_sparse_derive(&call, terms, stream, set->m ? set->m : set->n,
                           set->m ? PQLIZARD_MATRIX_ROWS : 1, pqlizard_round1_bounds(&call));
    return pqlizard_end(&call);
}

void round1_bounds(const pqlizard_kem *kem, pqlizard_sparse_bounds *bounds)
{
    *bounds = ((const pqlizard_round1_format *)kem->scheme->format)->bounds;
}

/* F, absorbed in two uneven pieces. */
int round1_hash(const pqlizard_kem *kem, uint8_t *out, const uint8_t *data, size_t length)
{
    pqlizard_call call;
    pqlizard_writer hash;
    pqlizard_begin(&call, kem);
    pqlizard_round1_start_transcript(&call, &hash);
    pqlizard_write(&call, &hash, data, length / 5);
    pqlizard_write(&call, &hash, data + length / 5, length - length / 5);
    pqlizard_sha512_finish_reversed(out, 64, hash.state);
    return pqlizard_end(&call);
}

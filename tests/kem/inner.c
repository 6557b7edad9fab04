/* The library's inner layers, for the tests to call one at a time. */
#include "base/sponge.h"
#include "kem/format.h"
#include "pke/ring.h"

/* out = u v, and the decoder's running sums of u. */
int inner_multiply(const pqlizard_kem *kem, uint16_t *out, uint16_t *sums, const uint16_t *terms,
                   const uint8_t *packed, const uint16_t shape[4])
{
    pqlizard_call call;
    pqlizard_product product = {shape[0], shape[1], shape[2], (uint8_t)shape[3], NULL, NULL, NULL};
    pqlizard_begin_work(&call, kem);
    const pqlizard_ring *ring = call.backend->ring;
    void *u = pqlizard_take(&call, ring->ternary_bytes(&call, &product));
    void *v = pqlizard_take(&call, ring->dense_bytes(&call, &product));
    size_t mark = call.used;
    pqlizard_copy(u, terms, product.weight * sizeof *terms);
    ring->place(&call, &product, u);
    call.used = mark;
    ring->load(&call, &product, v, packed, 0, product.n);
    call.used = mark;
    product.u = u;
    product.v = v;
    ring->multiply(&call, &product, out, 0, product.outputs);
    ring->sums(&call, &product, sums, 0, product.outputs);
    return pqlizard_end(&call);
}

int inner_floyd(const pqlizard_kem *kem, void *terms, unsigned n, unsigned weight)
{
    pqlizard_call call;
    pqlizard_begin_work(&call, kem);
    call.backend->floyd(&call, terms, n, weight);
    return pqlizard_end(&call);
}

/* The decoder alone, with the s of a private key. */
int inner_decrypt(const pqlizard_kem *kem, uint8_t *message, const uint8_t *ciphertext,
                  const pqlizard_private_key *key)
{
    pqlizard_call call;
    pqlizard_begin_work(&call, kem);
    const pqlizard_format *format = kem->scheme->format;
    const void *s = format->read_secret(&call, message, &key->public_key);
    kem->scheme->pke->decrypt(&call, &format->encoding, message, s, ciphertext);
    return pqlizard_end(&call);
}

void inner_pack(const pqlizard_kem *kem, uint8_t *packed, const uint16_t *in, unsigned count,
                unsigned width, unsigned drop)
{
    kem->backend->pack(packed, in, count, width, drop);
}

void inner_unpack(const pqlizard_kem *kem, uint16_t *out, const uint8_t *packed, unsigned count,
                  unsigned width)
{
    kem->backend->unpack(out, packed, count, width);
}

void inner_noise(const pqlizard_kem *kem, uint16_t *sum, const uint8_t *draws, unsigned count)
{
    kem->backend->add_noise(sum, draws, count, &kem->scheme->noise);
}

/* Absorbs and squeezes in two uneven pieces each. */
void inner_xof(const pqlizard_kem *kem, uint8_t *out, unsigned out_length, const uint8_t *data,
               unsigned length, unsigned rate, unsigned rounds)
{
    pqlizard_sponge sponge;
    pqlizard_sponge_start(&sponge, kem->backend, rate, rounds);
    pqlizard_sponge_absorb(&sponge, data, length / 3);
    pqlizard_sponge_absorb(&sponge, data + length / 3, length - length / 3);
    pqlizard_sponge_finish(&sponge, PQLIZARD_DOMAIN_XOF);
    pqlizard_sponge_squeeze(&sponge, out, out_length / 3);
    pqlizard_sponge_squeeze(&sponge, out + out_length / 3, out_length - out_length / 3);
}

/* Job i has label i. Its output and its data follow those of the job before, with the two lengths
 * that come next in `lengths`. Returns 0 if the default back end has no vector unit. */
int inner_hash_many(uint8_t *out, const uint8_t *data, const uint16_t *lengths, unsigned count)
{
    const pqlizard_backend *backend = pqlizard_backend_at(0);
    pqlizard_hash_job jobs[16];
    if (!backend->hash_many)
        return 0;
    for (unsigned i = 0; i < count; i++, out += lengths[0], data += lengths[1], lengths += 2)
        jobs[i] = (pqlizard_hash_job){out, data, lengths[0], lengths[1], i};
    backend->hash_many(jobs, count, PQLIZARD_RATE_256, 12);
    return 1;
}

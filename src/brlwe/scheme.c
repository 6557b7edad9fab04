/* Key generation, encryption and decryption, step by step as docs/brlwe.md gives them. */
#include "base/sponge.h"

#ifdef PQLIZARD_RESEARCH
#include "brlwe/multiply.h"
#include "kem/transform.h"

#define BRLWE_VERSION 1

/* The public polynomial a. */
static void brlwe_expand(pqlizard_call *call, uint8_t *a, const uint8_t *seed, unsigned n)
{
    const uint8_t label[] = {'b', 'r', 'l', 'w', 'e', BRLWE_VERSION, (uint8_t)(n / 256)};
    const size_t mark = call->used;
    pqlizard_sponge *sponge = pqlizard_take(call, sizeof *sponge);

    if (!sponge)
        return;
    pqlizard_sponge_start(sponge, call->backend, PQLIZARD_RATE_128, 12);
    pqlizard_sponge_absorb(sponge, seed, PQLIZARD_SEED_BYTES);
    pqlizard_sponge_absorb(sponge, label, sizeof label);
    pqlizard_sponge_finish(sponge, PQLIZARD_DOMAIN_XOF);
    pqlizard_sponge_squeeze(sponge, a, n);
    call->used = mark;
}

/* Moves each of the four low bits to the bottom of a byte. */
PQLIZARD_INLINE uint32_t brlwe_spread(unsigned bits)
{
    return (bits & 0xF) * UINT32_C(0x00204081) & UINT32_C(0x01010101);
}

/* out = low + (q/2)·high, for polynomials of n packed bits. `high` is null for zero. */
static PQLIZARD_NOINLINE void brlwe_encode(uint8_t *out, const uint8_t *low, const uint8_t *high,
                                           unsigned n)
{
    for (const uint8_t *end = out + n; out != end; out += 8) {
        unsigned ones = *low++, halves = high ? *high++ : 0;
        pqlizard_store32(out, brlwe_spread(ones) | brlwe_spread(halves) << 7);
        pqlizard_store32(out + 4, brlwe_spread(ones >> 4) | brlwe_spread(halves >> 4) << 7);
    }
}

static unsigned brlwe_weight(const uint8_t *bits, unsigned length)
{
    unsigned weight = 0;

    while (length--) {
        unsigned x = bits[length];
        x -= x >> 1 & 0x55;
        x = (x & 0x33) + (x >> 2 & 0x33);
        weight += (x + (x >> 4)) & 0x0F;
    }
    return weight;
}

/* Coefficient i of the noise has the mean (2·S_i - S + 1) / 2, where S_i counts the ones of r1 and
 * r2 up to i, and S all of them. The bit is 1 if q/4 <= d_i - mean < 3q/4 modulo q, which is the
 * top bit of d_i - S_i + ⌊(S + q/2 - 1) / 2⌋. */
static PQLIZARD_NOINLINE void brlwe_decode(uint8_t *message, const uint8_t *d,
                                           const uint8_t *private_key, unsigned n)
{
    unsigned offset = (brlwe_weight(private_key, n / 4) + 127) / 2;

    for (unsigned byte = 0; byte < n / 8; byte++) {
        unsigned r1 = private_key[byte], r2 = private_key[n / 8 + byte], bits = 0;
        const uint8_t *stop = d + 8;
        do {
            offset -= (r1 & 1) + (r2 & 1);
            bits = bits >> 1 | ((*d++ + offset) & 0x80);
            r1 >>= 1;
            r2 >>= 1;
        } while (d != stop);
        message[byte] = (uint8_t)bits;
    }
}

/* p = r1 - a·r2 */
static PQLIZARD_NOINLINE void brlwe_run_keygen(pqlizard_call *call, const pqlizard_brlwe *brlwe,
                                               uint8_t *public_key, uint8_t *private_key,
                                               const uint8_t *given)
{
    const unsigned n = brlwe->n;
    const size_t mark = call->used;
    const uint8_t *coins = pqlizard_take_random(call, given, PQLIZARD_BRLWE_KEYGEN_COINS_BYTES(n));
    const uint8_t *r1 = private_key, *r2 = r1 + n / 8;
    uint8_t *p = public_key + PQLIZARD_SEED_BYTES;

    if (!coins)
        return;
    pqlizard_copy(public_key, coins, PQLIZARD_SEED_BYTES);
    pqlizard_copy(private_key, coins + PQLIZARD_SEED_BYTES, PQLIZARD_BRLWE_PRIVATE_BYTES(n));
    call->used = mark;

    uint8_t *a = pqlizard_take(call, n);
    if (!a)
        return;
    brlwe_expand(call, a, public_key, n);
    for (unsigned i = 0; i < n; i++)
        a[i] = (uint8_t)(0u - a[i]);
    brlwe_encode(p, r1, NULL, n);
    pqlizard_brlwe_multiply_add(call, brlwe, p, a, r2);
}

/* c1 = a·e1 + e2, and c2 = p·e1 + e3 + (q/2)·m */
static PQLIZARD_NOINLINE void brlwe_run_encrypt(pqlizard_call *call, const pqlizard_brlwe *brlwe,
                                                uint8_t *ciphertext, const uint8_t *message,
                                                const uint8_t *public_key, const uint8_t *given)
{
    const unsigned n = brlwe->n;
    const uint8_t *e1 = pqlizard_take_random(call, given, PQLIZARD_BRLWE_ENCRYPT_COINS_BYTES(n));

    if (!e1)
        return;
    const uint8_t *e2 = e1 + n / 8, *e3 = e2 + n / 8;
    uint8_t *c1 = ciphertext, *c2 = c1 + n, *a = c2; /* a is done with before c2 is written */
    brlwe_expand(call, a, public_key, n);
    brlwe_encode(c1, e2, NULL, n);
    pqlizard_brlwe_multiply_add(call, brlwe, c1, a, e1);
    brlwe_encode(c2, e3, message, n);
    pqlizard_brlwe_multiply_add(call, brlwe, c2, public_key + PQLIZARD_SEED_BYTES, e1);
}

/* d = c1·r2 + c2 */
static PQLIZARD_NOINLINE void brlwe_run_decrypt(pqlizard_call *call, const pqlizard_brlwe *brlwe,
                                                uint8_t *message, const uint8_t *ciphertext,
                                                const uint8_t *private_key)
{
    const unsigned n = brlwe->n;
    uint8_t *d = pqlizard_take(call, n);

    if (!d)
        return;
    pqlizard_copy(d, ciphertext + n, n);
    pqlizard_brlwe_multiply_add(call, brlwe, d, ciphertext, private_key + n / 8);
    brlwe_decode(message, d, private_key, n);
}

/* Starts a call on `kem`, which lends it the work area and the random source. */
static int brlwe_begin(pqlizard_call *call, pqlizard_kem *kem, const pqlizard_brlwe *brlwe)
{
    pqlizard_fill(kem, 0, sizeof *kem);
    if (brlwe) {
        kem->work = brlwe->work;
        kem->work_bytes = brlwe->work_bytes;
        kem->random = brlwe->random;
    }
    pqlizard_begin_work(call, kem);
    int known = brlwe && (brlwe->n == 256 || brlwe->n == 512) &&
                (unsigned)brlwe->shuffle <= PQLIZARD_BRLWE_SHUFFLE_NONE;
    return pqlizard_require(call, known, PQLIZARD_ERROR_ARGUMENT) && known;
}

pqlizard_status pqlizard_brlwe_keygen(const pqlizard_brlwe *brlwe, uint8_t *public_key,
                                      size_t public_bytes, uint8_t *private_key,
                                      size_t private_bytes, const uint8_t *coins,
                                      size_t coins_bytes)
{
    pqlizard_call call;
    pqlizard_kem kem;

    if (brlwe_begin(&call, &kem, brlwe) &&
        pqlizard_require_buffer(&call, public_key, public_bytes,
                                PQLIZARD_BRLWE_PUBLIC_BYTES(brlwe->n)) &&
        pqlizard_require_buffer(&call, private_key, private_bytes,
                                PQLIZARD_BRLWE_PRIVATE_BYTES(brlwe->n))) {
        if (!coins || pqlizard_require_buffer(&call, coins, coins_bytes,
                                              PQLIZARD_BRLWE_KEYGEN_COINS_BYTES(brlwe->n)))
            brlwe_run_keygen(&call, brlwe, public_key, private_key, coins);
        if (call.failure) {
            pqlizard_wipe(public_key, public_bytes);
            pqlizard_wipe(private_key, private_bytes);
        }
    }
    return pqlizard_end(&call);
}

pqlizard_status pqlizard_brlwe_encrypt(const pqlizard_brlwe *brlwe, uint8_t *ciphertext,
                                       size_t ciphertext_bytes, const uint8_t *message,
                                       size_t message_bytes, const uint8_t *public_key,
                                       size_t public_bytes, const uint8_t *coins,
                                       size_t coins_bytes)
{
    pqlizard_call call;
    pqlizard_kem kem;

    if (brlwe_begin(&call, &kem, brlwe) &&
        pqlizard_require_buffer(&call, ciphertext, ciphertext_bytes,
                                PQLIZARD_BRLWE_CIPHERTEXT_BYTES(brlwe->n))) {
        if (pqlizard_require_buffer(&call, message, message_bytes,
                                    PQLIZARD_BRLWE_MESSAGE_BYTES(brlwe->n)) &&
            pqlizard_require_buffer(&call, public_key, public_bytes,
                                    PQLIZARD_BRLWE_PUBLIC_BYTES(brlwe->n)) &&
            pqlizard_require(&call, !pqlizard_has_blank_block(public_key, public_bytes),
                             PQLIZARD_ERROR_BLANK_KEY) &&
            (!coins || pqlizard_require_buffer(&call, coins, coins_bytes,
                                               PQLIZARD_BRLWE_ENCRYPT_COINS_BYTES(brlwe->n))))
            brlwe_run_encrypt(&call, brlwe, ciphertext, message, public_key, coins);
        if (call.failure)
            pqlizard_wipe(ciphertext, ciphertext_bytes);
    }
    return pqlizard_end(&call);
}

pqlizard_status pqlizard_brlwe_decrypt(const pqlizard_brlwe *brlwe, uint8_t *message,
                                       size_t message_bytes, const uint8_t *ciphertext,
                                       size_t ciphertext_bytes, const uint8_t *private_key,
                                       size_t private_bytes)
{
    pqlizard_call call;
    pqlizard_kem kem;

    if (brlwe_begin(&call, &kem, brlwe) &&
        pqlizard_require_buffer(&call, message, message_bytes,
                                PQLIZARD_BRLWE_MESSAGE_BYTES(brlwe->n))) {
        if (pqlizard_require_buffer(&call, ciphertext, ciphertext_bytes,
                                    PQLIZARD_BRLWE_CIPHERTEXT_BYTES(brlwe->n)) &&
            pqlizard_require_buffer(&call, private_key, private_bytes,
                                    PQLIZARD_BRLWE_PRIVATE_BYTES(brlwe->n)))
            brlwe_run_decrypt(&call, brlwe, message, ciphertext, private_key);
        if (call.failure)
            pqlizard_wipe(message, message_bytes);
    }
    return pqlizard_end(&call);
}
#endif

/* The wide rings in one step, by number-theoretic transforms modulo 769 and 3329.
 *
 * A coefficient of u v is at most 256 * 4095 in size, less than half the product of the primes, so
 * the two residues give it exactly. The transforms stop at factors X^16 - z, so every butterfly
 * works on whole vectors and nothing is transposed. What is left is a product within one vector.
 *
 * A dense operand is its transform for each prime. So is a ternary one, with each vector x stored
 * as z x and then x: its multiples by X^k are the 16-lane windows of that. */
#include "backend/avx2/avx2.h"
#include "backend/round1.h"

#ifdef PQLIZARD_BACKEND_AVX2
PQLIZARD_AVX2_BEGIN

typedef struct {
    int16_t p;
    int16_t inverse;    /* 1/p modulo 2^16 */
    int16_t reciprocal; /* 2^15/p */
    int16_t scale[2];   /* 2^32/64 and 2^32/128 modulo p, for n = 1024 and 2048 */
    int16_t roots[128]; /* 2^16 z^k, for z^128 = -1, with the seven bits of k reversed */
} ntt_prime;

static const ntt_prime ntt_primes[2] = {
    {.p = 769,
     .inverse = -767,
     .reciprocal = 43,
     .scale = {-228, -114}, /* z = 7 */
     .roots = {171,  -164, -81,  361,  -186, 3,    250,  120,  -129, -308, 223,  -16,  -143,
               362,  -337, -131, -75,  -36,  76,   98,   203,  282,  -339, -255, 178,  270,
               199,  34,   -369, 192,  -149, -10,  -80,  -346, -124, 2,    114,  147,  -54,
               -272, -169, 288,  161,  -15,  -86,  51,   -364, -267, 170,  -226, -121, 188,
               -50,  -24,  307,  -191, 263,  157,  -246, 128,  375,  180,  -380, 279,  -341,
               -379, 202,  220,  236,  21,   212,  71,   -134, 151,  23,   -112, -232, 227,
               -52,  -148, 244,  -252, -237, -83,  -117, -333, -66,  -247, -292, 352,  -145,
               238,  -276, -194, -274, -70,  209,  -115, -99,  14,   29,   260,  -378, -366,
               355,  -291, 358,  -105, 167,  357,  -241, -331, -348, -44,  -78,  -222, -350,
               -168, -158, 201,  303,  330,  -184, 127,  318,  -278, -353, -354}},
    {.p = 3329,
     .inverse = -3327,
     .reciprocal = 10,
     .scale = {-447, 1441}, /* z = 17 */
     .roots = {-1044, -758,  -359,  -1517, 1493,  1422,  287,   202,   -171,  622,   1577,  182,
               962,   -1202, -1474, 1468,  573,   -1325, 264,   383,   -829,  1458,  -1602, -130,
               -681,  1017,  732,   608,   -1542, 411,   -205,  -1571, 1223,  652,   -552,  1015,
               -1293, 1491,  -282,  -1544, 516,   -8,    -320,  -666,  -1618, -1162, 126,   1469,
               -853,  -90,   -271,  830,   107,   -1421, -247,  -951,  -398,  961,   -1508, -725,
               448,   -1065, 677,   -1275, -1103, 430,   555,   843,   -1251, 871,   1550,  105,
               422,   587,   177,   -235,  -291,  -460,  1574,  1653,  -246,  778,   1159,  -147,
               -777,  1483,  -602,  1119,  -1590, 644,   -872,  349,   418,   329,   -156,  -75,
               817,   1097,  603,   610,   1322,  -1285, -1465, 384,   -1215, -136,  1218,  -1335,
               -874,  220,   -1187, -1659, -1185, -1530, -1278, 794,   -1510, -854,  -870,  478,
               -108,  -308,  996,   991,   958,   -1460, 1522,  1628}},
};

#define PQLIZARD_NTT_CRT (1306) /* 2^16/769 modulo 3329 */

/* A constant c, and c/p modulo 2^16. */
typedef struct {
    __m256i c, over_p;
} ntt_factor;

PQLIZARD_INLINE ntt_factor ntt_factor_of(int c, const ntt_prime *prime)
{
    __m256i all = _mm256_set1_epi16((short)c);
    return (ntt_factor){all, _mm256_mullo_epi16(all, _mm256_set1_epi16(prime->inverse))};
}

/* x c / 2^16 modulo p, by Montgomery's method: at most 0.75 p in size. */
PQLIZARD_INLINE __m256i ntt_times(__m256i x, ntt_factor f, __m256i p)
{
    return _mm256_sub_epi16(_mm256_mulhi_epi16(x, f.c),
                            _mm256_mulhi_epi16(_mm256_mullo_epi16(x, f.over_p), p));
}

/* x modulo p: at most 0.9 p in size. */
PQLIZARD_INLINE __m256i ntt_reduce(__m256i x, const ntt_prime *prime)
{
    __m256i quotient = _mm256_mulhrs_epi16(x, _mm256_set1_epi16(prime->reciprocal));
    return _mm256_sub_epi16(x, _mm256_mullo_epi16(quotient, _mm256_set1_epi16(prime->p)));
}

/* The butterflies of one layer, among 2^layers vectors. */
PQLIZARD_INLINE void ntt_layer(__m256i x[8], const ntt_factor roots[8], __m256i p, unsigned layers,
                               unsigned layer, int back)
{
    const size_t gap = (size_t)1 << (layers - 1 - layer);
    PQLIZARD_UNROLL
    for (size_t i = 0; i < 8; i++) {
        if (i >> layers || i & gap)
            continue;
        ntt_factor root = roots[((size_t)1 << layer) + (i >> (layers - layer))];
        __m256i a = x[i], b = back ? x[i + gap] : ntt_times(x[i + gap], root, p);
        x[i] = _mm256_add_epi16(a, b);
        x[i + gap] = back ? ntt_times(_mm256_sub_epi16(b, a), root, p) : _mm256_sub_epi16(a, b);
    }
}

/* The 2 or 3 layers that split each of `factors` factors, or undo that and multiply by 4 or 8.
 * Going forward, seven layers take 4095 to less than 22000. Going back, each pass first reduces.
 * Loops run to 8 whatever the radix, so that Clang too unrolls them. */
PQLIZARD_INLINE void ntt_pass(__m256i *out, const __m256i *in, size_t vectors,
                              const ntt_prime *prime, size_t factors, unsigned layers, int back)
{
    const __m256i p = _mm256_set1_epi16(prime->p);
    const size_t radix = (size_t)1 << layers, step = vectors >> layers >> __builtin_ctzll(factors);
    for (size_t factor = 0; factor < factors; factor++) {
        /* Within a layer, the inverse of a root is minus the root as far from the other end. */
        ntt_factor roots[8];
        PQLIZARD_UNROLL
        for (size_t k = 1; k < 8; k++) {
            if (k >= radix)
                continue;
            size_t level = k < 2 ? 1 : k < 4 ? 2 : 4, at = level * factor + k - level;
            roots[k] = ntt_factor_of(
                prime->roots[back ? 2 * level * factors - 1 - at : level * factors + at], prime);
        }
        for (size_t at = factor * radix * step, end = at + step; at < end; at++) {
            __m256i x[8];
            PQLIZARD_UNROLL
            for (size_t i = 0; i < 8; i++)
                if (i < radix)
                    x[i] = back ? ntt_reduce(in[at + i * step], prime) : in[at + i * step];
            ntt_layer(x, roots, p, layers, back ? layers - 1 : 0, back);
            if (layers == 3)
                ntt_layer(x, roots, p, layers, 1, back);
            ntt_layer(x, roots, p, layers, back ? 0 : layers - 1, back);
            PQLIZARD_UNROLL
            for (size_t i = 0; i < 8; i++)
                if (i < radix)
                    out[at + i * step] = x[i];
        }
    }
}

static void ntt_forward(__m256i *out, const __m256i *in, size_t vectors, const ntt_prime *prime)
{
    if (vectors == 128)
        ntt_pass(out, in, 128, prime, 1, 3, 0);
    else
        ntt_pass(out, in, 64, prime, 1, 2, 0);
    ntt_pass(out, out, vectors, prime, vectors / 16, 2, 0);
    ntt_pass(out, out, vectors, prime, vectors / 4, 2, 0);
}

static void ntt_back(__m256i *x, size_t vectors, const ntt_prime *prime)
{
    ntt_pass(x, x, vectors, prime, vectors / 4, 2, 1);
    ntt_pass(x, x, vectors, prime, vectors / 16, 2, 1);
    if (vectors == 128)
        ntt_pass(x, x, 128, prime, 1, 3, 1);
    else
        ntt_pass(x, x, 64, prime, 1, 2, 1);
}

static size_t ntt_ternary_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return 4 * sizeof(int16_t) * product->n;
}

static size_t ntt_dense_bytes(const pqlizard_call *call, const pqlizard_product *product)
{
    (void)call;
    return 2 * sizeof(int16_t) * product->n;
}

static void ntt_place(pqlizard_call *call, const pqlizard_product *product, void *u)
{
    const __m256i to_top =
        _mm256_broadcastsi128_si256(_mm_setr_epi16(16384, 4096, 1024, 256, 64, 16, 4, 1));
    size_t vectors = product->n / 16u;
    uint16_t *entries = pqlizard_take(call, 2 * vectors * sizeof *entries);
    __m256i *dense = pqlizard_take(call, 2 * vectors * sizeof *dense), *out = u;
    if (!dense)
        return;
    pqlizard_round1_avx2.scatter(entries, product->n / 8u, u, product->weight);
    for (size_t i = 0; i < vectors; i++) {
        __m256i x = _mm256_setr_m128i(_mm_set1_epi16((short)entries[2 * i]),
                                      _mm_set1_epi16((short)entries[2 * i + 1]));
        dense[i] = _mm256_srai_epi16(_mm256_mullo_epi16(x, to_top), 14);
    }
    for (const ntt_prime *prime = ntt_primes; prime < ntt_primes + 2; prime++) {
        const __m256i p = _mm256_set1_epi16(prime->p), *x = dense + vectors;
        const ntt_factor scale = ntt_factor_of(prime->scale[vectors / 128], prime);
        ntt_forward(dense + vectors, dense, vectors, prime);
        for (size_t i = 0; i < vectors; i += 2, out += 4) { /* for X^16 - z, then for X^16 + z */
            ntt_factor z = ntt_factor_of(prime->roots[(vectors + i) / 2], prime);
            __m256i first = ntt_times(x[i], scale, p), second = ntt_times(x[i + 1], scale, p);
            out[0] = ntt_times(first, z, p);
            out[1] = first;
            out[2] = _mm256_sub_epi16(_mm256_setzero_si256(), ntt_times(second, z, p));
            out[3] = second;
        }
    }
}

static void ntt_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                     const uint8_t *packed, unsigned offset, unsigned count)
{
    const __m256i swap_neighbours = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13));
    size_t vectors = count / 16u;
    __m256i *x = v;
    (void)call;
    (void)offset;
    pqlizard_avx2_unpack(v, packed, count, product->bits);
    for (size_t i = 0; i < vectors;
         i++) /* as ntt_leaf() needs them; the transform keeps lanes apart */
        x[i] = _mm256_shuffle_epi8(x[i], swap_neighbours);
    ntt_forward(x + vectors, x, vectors, &ntt_primes[1]);
    ntt_forward(x, x, vectors, &ntt_primes[0]);
}

/* One product modulo X^16 - z, divided by 2^16. Its sums are below 16 * 2500 * 22000 < 2^30. */
PQLIZARD_INLINE __m256i ntt_leaf(const int16_t *u, const uint8_t *v, const ntt_prime *prime)
{
    __m256i even = _mm256_setzero_si256(), odd = even;
    PQLIZARD_UNROLL
    for (size_t k = 0; k < 16; k += 2) {
        __m256i pair = _mm256_set1_epi32((int)pqlizard_load32(v + 2 * k));
        even = _mm256_add_epi32(
            even, _mm256_madd_epi16(pair, _mm256_loadu_si256((const void *)(u + 15 - k))));
        odd = _mm256_add_epi32(
            odd, _mm256_madd_epi16(pair, _mm256_loadu_si256((const void *)(u + 16 - k))));
    }
    __m256i low = _mm256_blend_epi16(even, _mm256_slli_epi32(odd, 16), 0xAA);
    __m256i high = _mm256_blend_epi16(_mm256_srli_epi32(even, 16), odd, 0xAA);
    low = _mm256_mullo_epi16(low, _mm256_set1_epi16(prime->inverse));
    return _mm256_sub_epi16(high, _mm256_mulhi_epi16(low, _mm256_set1_epi16(prime->p)));
}

static void ntt_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                         unsigned offset, unsigned count)
{
    size_t vectors = count / 16u, mark = call->used;
    __m256i *residues[2] = {(__m256i *)out, pqlizard_take(call, vectors * sizeof(__m256i))};
    const int16_t *u = product->u;
    const uint8_t *v = product->v;
    (void)offset;
    if (!residues[1])
        return;
    for (size_t k = 0; k < 2; k++) {
        for (size_t i = 0; i < vectors; i++, u += 32, v += 32)
            residues[k][i] = ntt_leaf(u, v, &ntt_primes[k]);
        ntt_back(residues[k], vectors, &ntt_primes[k]);
    }

    /* A coefficient is its first residue plus 769 t. As |t| < 1400, t modulo 3329 settles it. */
    const ntt_prime *second = &ntt_primes[1];
    const ntt_factor crt = ntt_factor_of(PQLIZARD_NTT_CRT, second);
    for (size_t i = 0; i < vectors; i++) {
        __m256i x = residues[0][i], t = _mm256_sub_epi16(residues[1][i], x);
        t = ntt_reduce(ntt_times(t, crt, _mm256_set1_epi16(second->p)), second);
        residues[0][i] =
            _mm256_add_epi16(x, _mm256_mullo_epi16(t, _mm256_set1_epi16(ntt_primes[0].p)));
    }
    call->used = mark;
}

PQLIZARD_AVX2_END

const pqlizard_ring pqlizard_round1_ntt = {
    .chunk = 2048,
    .prepares_operands = 1,
    .ternary_bytes = ntt_ternary_bytes,
    .dense_bytes = ntt_dense_bytes,
    .place = ntt_place,
    .load = ntt_load,
    .multiply = ntt_multiply,
};
#endif

/* One kernel does every product. It multiplies pairs of numbers on the left by whole rows on the
 * right. For R A, a pair is one entry of R twice. For A S and C1 S, a pair is two neighbouring
 * entries, S has each two of its rows interleaved, and neighbouring sums are added at the end. */
#include "pke/matrix.h"

#include "base/mask.h"
#include "pke/round1_values.h"

#ifdef PQLIZARD_HAS_MATRIX_SETS

#define PQLIZARD_MATRIX_DEPTH 32u /* rows of A that encryption holds at a time */

static size_t matrix_whole(size_t count)
{
    return (count + 31) & ~(size_t)31;
}

/* Zeroed, with room for the kernel to run past the end. */
static uint16_t *matrix_take(pqlizard_call *call, size_t count)
{
    size_t bytes = (matrix_whole(count) + 32) * sizeof(uint16_t);
    uint16_t *values = pqlizard_take(call, bytes);
    if (values)
        pqlizard_fill(values, 0, bytes);
    return values;
}

uint16_t *pqlizard_matrix_take_r(pqlizard_call *call)
{
    return matrix_take(call, (size_t)PQLIZARD_MATRIX_ROWS * (call->scheme->m / 8u));
}

uint16_t *pqlizard_matrix_take_s(pqlizard_call *call)
{
    return matrix_take(call,
                       (size_t)(call->scheme->n + 1u) * pqlizard_matrix_columns(call->scheme));
}

void pqlizard_matrix_place_r(const pqlizard_call *call, uint16_t *r, const uint16_t *terms)
{
    unsigned words = call->scheme->m / 8u, weight = call->scheme->weight_r;
    for (unsigned i = 0; i < PQLIZARD_MATRIX_ROWS; i++, r += words, terms += weight)
        pqlizard_round1_kernels_of(call)->scatter(r, words, terms, weight);
}

uint8_t pqlizard_matrix_place_s(const pqlizard_scheme *set, uint16_t *restrict s,
                                const uint8_t *restrict entries)
{
    static const uint8_t none[32] = {0}; /* the partner of the last row, where n is odd */
    size_t l = pqlizard_matrix_columns(set);
    uint16_t wrong = 0;
    for (size_t k = 0; k < set->n; k += 2, s += 2 * l) {
        const uint8_t *first = entries + k * l, *second = k + 1 < set->n ? first + l : none;
        for (size_t j = 0; j < l; j++) {
            uint16_t x = (uint8_t)(first[j] + 1u), y = (uint8_t)(second[j] + 1u);
            wrong |= (uint16_t)((2u - x) | (2u - y));
            s[2 * j] = (uint16_t)(x - 1u);
            s[2 * j + 1] = (uint16_t)(y - 1u);
        }
    }
    return pqlizard_mask_nonzero((uint8_t)(wrong >> 15));
}

/* out = -(16 rows of n entries) S. */
static void matrix_times_minus_s(const pqlizard_call *call, uint16_t *restrict out,
                                 const uint16_t *rows, const uint16_t *s)
{
    size_t n = call->scheme->n, l = pqlizard_matrix_columns(call->scheme);
    uint16_t sums[PQLIZARD_MATRIX_ROWS * 2 * 32] = {0};
    pqlizard_round1_kernels_of(call)->accumulate(sums, 2 * l, rows, n, s, 2 * l, (n + 1) / 2);
    for (size_t i = 0; i < PQLIZARD_MATRIX_ROWS * l; i++)
        out[i] = (uint16_t)(0u - sums[2 * i] - sums[2 * i + 1]);
}

/* B follows all of A, so -A S waits in the work area, packed. */
typedef struct {
    uint16_t *a;      /* 16 rows */
    uint16_t *b;      /* their product */
    uint8_t *waiting; /* every such product */
    unsigned a_count, b_count, blocks;
    size_t b_bytes;
} matrix_key_pass;

static int matrix_start_pass(pqlizard_call *call, matrix_key_pass *pass)
{
    const pqlizard_scheme *set = call->scheme;
    pass->blocks = set->m / PQLIZARD_MATRIX_ROWS;
    pass->a_count = PQLIZARD_MATRIX_ROWS * set->n;
    pass->b_count = PQLIZARD_MATRIX_ROWS * pqlizard_matrix_columns(set);
    pass->b_bytes = (size_t)(pass->b_count / 8) * set->log_q;
    pass->a = matrix_take(call, pass->a_count);
    pass->b = matrix_take(call, pass->b_count);
    pass->waiting = pqlizard_take(call, pass->blocks * pass->b_bytes);
    return pass->waiting != NULL;
}

static void matrix_pass_block(const pqlizard_call *call, const matrix_key_pass *pass,
                              const uint16_t *s, unsigned block)
{
    matrix_times_minus_s(call, pass->b, pass->a, s);
    call->backend->pack(pass->waiting + block * pass->b_bytes, pass->b, pass->b_count,
                        call->scheme->log_q, 0);
}

void pqlizard_matrix_generate(pqlizard_call *call, const pqlizard_writer *out, const uint16_t *s,
                              pqlizard_source *uniform, pqlizard_source *noise)
{
    const pqlizard_scheme *set = call->scheme;
    matrix_key_pass pass;
    matrix_start_pass(call, &pass);
    unsigned whole = (unsigned)matrix_whole(pass.a_count), piece = 4096;
    uint8_t *draws = (uint8_t *)matrix_take(call, (size_t)(whole / 16) * set->log_q);
    for (unsigned block = 0; block < pass.blocks && !call->failure; block++) {
        pqlizard_read(call, uniform, draws, (size_t)(pass.a_count / 8) * set->log_q);
        call->backend->unpack(pass.a, draws, whole, set->log_q);
        for (unsigned done = 0; done < pass.a_count; done += piece)
            pqlizard_round1_write(call, out, pass.a + done,
                                  (unsigned)pqlizard_min(piece, pass.a_count - done), set->log_q);
        matrix_pass_block(call, &pass, s, block);
    }

    /* A piece divides the size of B, and fits where A and its draws were. */
    for (size_t done = 0; done < (size_t)pass.blocks * pass.b_count && !call->failure;
         done += piece) {
        pqlizard_read(call, noise, draws, (size_t)(piece / 8) * set->noise.bits);
        call->backend->unpack(pass.a, pass.waiting + done / 8 * set->log_q, piece, set->log_q);
        call->backend->add_noise(pass.a, draws, piece, &set->noise);
        pqlizard_round1_write(call, out, pass.a, piece, set->log_q);
    }
}

uint8_t pqlizard_matrix_mismatch(pqlizard_call *call, const uint16_t *s,
                                 const pqlizard_public_key *key)
{
    pqlizard_source source = key->source;
    matrix_key_pass pass;
    uint8_t mismatch = 0;
    matrix_start_pass(call, &pass);
    for (unsigned block = 0; block < pass.blocks && !call->failure; block++) {
        pqlizard_round1_read_key(call, pass.a, &source, pass.a_count);
        matrix_pass_block(call, &pass, s, block);
    }
    for (unsigned block = 0; block < pass.blocks && !call->failure; block++) {
        pqlizard_round1_read_key(call, pass.a, &source, pass.b_count);
        call->backend->unpack(pass.b, pass.waiting + block * pass.b_bytes, pass.b_count,
                              call->scheme->log_q);
        mismatch |= pqlizard_round1_exceeds_noise(call->scheme, pass.a, pass.b, pass.b_count);
    }
    return mismatch;
}

/* Spreads the columns of R that start at `r` into pairs. */
static void matrix_spread_r(uint16_t *restrict pairs, const uint16_t *restrict r, size_t words)
{
    static const uint16_t to_top[16] = {16384, 16384, 4096, 4096, 1024, 1024, 256, 256,
                                        64,    64,    16,   16,   4,    4,    1,   1};
    for (size_t i = 0; i < PQLIZARD_MATRIX_ROWS; i++, r += words)
        for (size_t w = 0; w < PQLIZARD_MATRIX_DEPTH / 8; w++, pairs += 16)
            for (size_t j = 0; j < 16; j++)
                pairs[j] = (uint16_t)((((uint16_t)((unsigned)r[w] * to_top[j]) >> 14) ^ 2u) - 2u);
}

/* R times the next m rows of the key. The rows of the result are padded to a multiple of 32. */
static uint16_t *matrix_r_times(pqlizard_call *call, const uint16_t *r, pqlizard_source *source,
                                size_t width)
{
    uint16_t *sum = matrix_take(call, PQLIZARD_MATRIX_ROWS * matrix_whole(width));
    size_t mark = call->used, m = call->scheme->m, pair_stride = 2 * PQLIZARD_MATRIX_DEPTH;
    uint16_t *pairs = matrix_take(call, PQLIZARD_MATRIX_ROWS * pair_stride);
    uint16_t *rows = matrix_take(call, PQLIZARD_MATRIX_DEPTH * width);
    for (size_t k = 0; k < m && !call->failure; k += PQLIZARD_MATRIX_DEPTH) {
        pqlizard_round1_read_key(call, rows, source, PQLIZARD_MATRIX_DEPTH * width);
        matrix_spread_r(pairs, r + k / 8, m / 8);
        pqlizard_round1_kernels_of(call)->accumulate(sum, matrix_whole(width), pairs, pair_stride,
                                                     rows, width, PQLIZARD_MATRIX_DEPTH);
    }
    call->used = mark;
    return sum;
}

static void matrix_encrypt(pqlizard_call *call, const pqlizard_encoding *encoding,
                           const pqlizard_writer *out, const pqlizard_public_key *key,
                           const void *r, const uint8_t *message)
{
    const pqlizard_scheme *set = call->scheme;
    unsigned l = pqlizard_matrix_columns(set);
    pqlizard_source source = key->source;
    uint16_t *c1 = matrix_r_times(call, r, &source, set->n);
    uint16_t *c2 = matrix_r_times(call, r, &source, l);
    (void)encoding;
    if (call->failure)
        return;
    for (unsigned i = 0; i < PQLIZARD_MATRIX_ROWS; i++, c1 += matrix_whole(set->n))
        pqlizard_round1_write(call, out, c1, set->n, set->log_p);
    for (unsigned i = 0; i < PQLIZARD_MATRIX_ROWS; i++, c2 += matrix_whole(l), message += l / 8) {
        for (unsigned j = 0; j < l; j++)
            c2[j] ^= (uint16_t)((unsigned)(message[j / 8] >> j % 8) << (set->log_q - 1));
        pqlizard_round1_write(call, out, c2, l, set->log_p);
    }
}

/* A bit of M is C2 + C1 S, at log_p bits, rounded to one bit. */
static void matrix_decrypt(pqlizard_call *call, const pqlizard_encoding *encoding, uint8_t *message,
                           const void *s, const uint8_t *ciphertext)
{
    const pqlizard_scheme *set = call->scheme;
    size_t c1_count = (size_t)PQLIZARD_MATRIX_ROWS * set->n, c2_count = 8u * set->coins_bytes;
    uint16_t *c1 = matrix_take(call, c1_count);
    uint16_t *c2 = matrix_take(call, c2_count);
    uint16_t *minus = matrix_take(call, c2_count);
    (void)encoding;
    if (!minus)
        return;
    pqlizard_round1_read_ciphertext(call, c1, ciphertext, 0, matrix_whole(c1_count));
    pqlizard_round1_read_ciphertext(call, c2, ciphertext, c1_count, c2_count);
    matrix_times_minus_s(call, minus, c1, s);
    for (size_t i = 0; i < c2_count; i++)
        c2[i] = (uint16_t)(c2[i] - minus[i]);
    call->backend->pack(message, c2, (unsigned)c2_count, 1, set->log_p - 1u);
}

const pqlizard_pke pqlizard_matrix_pke = {.encrypt = matrix_encrypt, .decrypt = matrix_decrypt};

#endif

/* One kernel does every product. It multiplies pairs of numbers on the left by whole rows on the
 * right. For R A, a pair is one entry of R twice. For A S and C1 S, a pair is two neighbouring
 * entries, S has each two of its rows interleaved, and neighbouring sums are added at the end. */
#include "pke/matrix.h"

#include "base/mask.h"
#include "pke/round1/values.h"

#ifdef PQLIZARD_HAS_MATRIX_SETS

static size_t matrix_whole(size_t count)
{
    return (count + 31) & ~(size_t)31;
}

/* Zeroed, with room for a kernel to run past the end. */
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

/* With rows of zeros up to a multiple of 8. */
uint16_t *pqlizard_matrix_take_s(pqlizard_call *call)
{
    size_t l = pqlizard_matrix_columns(call->scheme), rows = (call->scheme->n + 7u) & ~7u;
    uint16_t *s = pqlizard_take(call, rows * l * sizeof *s);
    if (s)
        pqlizard_fill(s + (rows - 8) * l, 0, 8 * l * sizeof *s);
    return s;
}

void pqlizard_matrix_place_r(const pqlizard_call *call, uint16_t *r, const uint16_t *terms)
{
    unsigned words = call->scheme->m / 8u, weight = call->scheme->weight_r;
    for (unsigned i = 0; i < PQLIZARD_MATRIX_ROWS; i++, r += words, terms += weight)
        pqlizard_round1_kernels_of(call)->scatter(r, words, terms, weight);
}

/* Interleaves two rows. Returns a number with its top bit set if an entry is out of range. */
PQLIZARD_INLINE uint16_t matrix_pair_rows(uint16_t *restrict s, const uint8_t *restrict first,
                                          const uint8_t *restrict second, size_t l)
{
    uint16_t wrong = 0;
    for (size_t j = 0; j < (l & ~(size_t)7); j++) {
        uint16_t x = (uint8_t)(first[j] + 1u), y = (uint8_t)(second[j] + 1u);
        wrong |= (uint16_t)((2u - x) | (2u - y));
        s[2 * j] = (uint16_t)(x - 1u);
        s[2 * j + 1] = (uint16_t)(y - 1u);
    }
    return wrong;
}

uint8_t pqlizard_matrix_place_s(const pqlizard_scheme *set, uint16_t *s, const uint8_t *entries)
{
    static const uint8_t none[32] = {0}; /* the partner of the last row, where n is odd */
    size_t l = pqlizard_matrix_columns(set);
    uint16_t wrong = 0;
    for (size_t k = 0; k < set->n; k += 2, s += 2 * l, entries += 2 * l)
        wrong |= matrix_pair_rows(s, entries, k + 1 < set->n ? entries + l : none, l);
    return pqlizard_mask_nonzero((uint8_t)(wrong >> 15));
}

/* out = -(16 rows of n entries) S. */
static void matrix_times_minus_s(pqlizard_call *call, uint16_t *restrict out, const uint16_t *rows,
                                 const uint16_t *s)
{
    size_t n = call->scheme->n, l = pqlizard_matrix_columns(call->scheme);
    size_t mark = call->used;
    uint16_t *sums = matrix_take(call, PQLIZARD_MATRIX_ROWS * 2 * l);
    if (!sums)
        return;
    pqlizard_matrix_step step = {.sum = sums,
                                 .pairs = rows,
                                 .pair_stride = n,
                                 .right = s,
                                 .width = 2 * l,
                                 .depth = (n + 7) / 8 * 4};
    pqlizard_round1_kernels_of(call)->accumulate(&step);
    for (size_t i = 0; i < PQLIZARD_MATRIX_ROWS * l; i++)
        out[i] = (uint16_t)(0u - sums[2 * i] - sums[2 * i + 1]);
    call->used = mark;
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

static void matrix_pass_block(pqlizard_call *call, const matrix_key_pass *pass, const uint16_t *s,
                              unsigned block)
{
    matrix_times_minus_s(call, pass->b, pass->a, s);
    call->backend->pack(pass->waiting + block * pass->b_bytes, pass->b, pass->b_count,
                        call->scheme->log_q, 0);
}

void pqlizard_matrix_generate(pqlizard_call *call, const pqlizard_writer *out, const uint16_t *s,
                              const uint8_t *rho, pqlizard_source *noise)
{
    const pqlizard_scheme *set = call->scheme;
    matrix_key_pass pass;
    matrix_start_pass(call, &pass);
    unsigned whole = (unsigned)matrix_whole(pass.a_count), piece = 4096;
    size_t a_bytes = (size_t)(pass.a_count / 8) * set->log_q;
    size_t aes_blocks = (a_bytes / 128 + 2) * 8; /* from the middle of one, to a whole 32 values */
    pqlizard_public_aes *aes = pqlizard_take(call, sizeof *aes);
    uint8_t *draws = pqlizard_take(call, 16 * aes_blocks);
    if (!draws)
        return;
    pqlizard_public_aes_start(aes, rho);
    for (unsigned block = 0; block < pass.blocks && !call->failure; block++) {
        size_t at = block * a_bytes;
        pqlizard_round1_kernels_of(call)->aes(draws, aes, (uint32_t)(at / 16), aes_blocks);
        call->backend->unpack(pass.a, draws + at % 16, whole, set->log_q);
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
    pqlizard_round1_wipe_stack();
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
    pqlizard_round1_wipe_stack();
    return mismatch;
}

/* Columns that are multiplied together. Where the last ones are too few for a vector, their panel
 * starts early, and repeats some of the work of the one before it. */
typedef struct {
    size_t first, width;
} matrix_panel;

static matrix_panel matrix_panel_at(size_t column, size_t columns)
{
    size_t left = columns - column,
           width = left < 16 ? 16 : pqlizard_min(left, PQLIZARD_MATRIX_PANEL) / 16 * 16;
    return (matrix_panel){pqlizard_min(column, columns - width), width};
}

/* R times the next m rows of the key, as panels of 16 rows, one after another. */
static uint16_t *matrix_r_times(pqlizard_call *call, const uint16_t *r, pqlizard_source *source,
                                size_t columns)
{
    const pqlizard_round1_kernels *kernels = pqlizard_round1_kernels_of(call);
    size_t m = call->scheme->m, depth = PQLIZARD_MATRIX_DEPTH, bytes = 2 * depth * columns;
    uint16_t *sum = matrix_take(call, PQLIZARD_MATRIX_ROWS * matrix_whole(columns));
    size_t mark = call->used;
    uint16_t *pairs = matrix_take(call, PQLIZARD_MATRIX_ROWS * 2 * depth);
    uint16_t *right = matrix_take(call, depth * PQLIZARD_MATRIX_PANEL);
    uint8_t *scratch = pqlizard_take(call, source->bytes ? 0 : bytes);
    for (size_t k = 0; k < m && !call->failure; k += depth) {
        const uint8_t *rows = pqlizard_next(call, source, scratch, bytes);
        pqlizard_matrix_step step = {sum,   pairs, right, 2 * depth,   0,
                                     depth, NULL,  0,     2 * columns, 1};
        kernels->spread(pairs, r + k / 8, m / 8, depth / 8);
        for (size_t column = 0; column < columns; column += step.width) {
            matrix_panel panel = matrix_panel_at(column, columns);
            pqlizard_round1_decode_key(call, right, rows + 2 * panel.first, panel.width, depth,
                                       2 * columns);
            step.sum = sum + PQLIZARD_MATRIX_ROWS * column;
            step.width = panel.width;
            /* The next panel is in these rows, or else at the start of the next ones. */
            size_t next = column + panel.width < columns ? 2 * (column + panel.width) : bytes;
            step.ahead = source->bytes ? rows + next : NULL;
            step.ahead_pieces =
                source->bytes && k + depth < m && columns > PQLIZARD_MATRIX_PANEL ? depth : 0;
            kernels->accumulate(&step);
        }
    }
    call->used = mark;
    return sum;
}

/* Gathers row i from such panels. */
static void matrix_gather(uint16_t *row, const uint16_t *panels, size_t i, size_t columns)
{
    for (size_t column = 0; column < columns;) {
        matrix_panel panel = matrix_panel_at(column, columns);
        pqlizard_copy(row + panel.first, panels + PQLIZARD_MATRIX_ROWS * column + i * panel.width,
                      panel.width * sizeof *row);
        column += panel.width;
    }
}

static void matrix_encrypt(pqlizard_call *call, const pqlizard_encoding *encoding,
                           const pqlizard_writer *out, const pqlizard_public_key *key,
                           const void *r, const uint8_t *message)
{
    const pqlizard_scheme *set = call->scheme;
    unsigned l = pqlizard_matrix_columns(set);
    pqlizard_source source = key->source;
    const uint16_t *c1 = matrix_r_times(call, r, &source, set->n);
    const uint16_t *c2 = matrix_r_times(call, r, &source, l);
    uint16_t *row = matrix_take(call, set->n);
    (void)encoding;
    pqlizard_round1_wipe_stack();
    if (!row)
        return;
    for (unsigned i = 0; i < PQLIZARD_MATRIX_ROWS; i++) {
        matrix_gather(row, c1, i, set->n);
        pqlizard_round1_write(call, out, row, set->n, set->log_p);
    }
    for (unsigned i = 0; i < PQLIZARD_MATRIX_ROWS; i++, message += l / 8) {
        matrix_gather(row, c2, i, l);
        for (unsigned j = 0; j < l; j++)
            row[j] ^= (uint16_t)((unsigned)(message[j / 8] >> j % 8) << (set->log_q - 1));
        pqlizard_round1_write(call, out, row, l, set->log_p);
    }
}

/* The centred decoder, as for a ring. Rounding adds 1/2 to each number on average, so in units of a
 * half, w = (8 C2 - 1) + (8 C1 - 1) S modulo 2q. A bit of M is 1 when q/2 <= w < 3q/2. */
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
    for (size_t i = 0; i < matrix_whole(c1_count); i++)
        c1[i] = (uint16_t)(8u * c1[i] - 1u);
    matrix_times_minus_s(call, minus, c1, s);
    pqlizard_round1_wipe_stack();
    for (size_t i = 0; i < c2_count; i++)
        c2[i] = (uint16_t)(8u * c2[i] - 1u - minus[i]);
    call->backend->pack(message, c2, (unsigned)c2_count, 1, set->log_q);
}

const pqlizard_pke pqlizard_matrix_pke = {.encrypt = matrix_encrypt, .decrypt = matrix_decrypt};

#endif

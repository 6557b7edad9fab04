/* One routine for all five multipliers.
 *
 * With k parts, a sub-product is P[u] = Σ B[j]·A[u - j], where B is a sum of parts of the secret
 * and A of the public operand. Row r of it is the terms j = 2r and j = 2r + 1. The order of the
 * rows is what is shuffled: the paper shuffles the coefficients, which changes the product.
 *
 * Inner loops are small functions that test at the bottom. A Cortex-M0 has few registers, and a
 * compiler that optimises for size would leave a second branch in each round. */
#include "base/call.h"

#ifdef PQLIZARD_RESEARCH
#include "brlwe/multiply.h"
#include "brlwe/rows.h"
#include "brlwe/shuffle.h"

/* What all sub-products of one multiplier have in common. */
typedef struct {
    int n, k;
    int lowest;     /* The public operand runs from X^lowest: -n if it is reduced first, else 0. */
    int results;    /* The coefficients of the product that are kept: n, or else 2n. */
    int first;      /* The lowest u that reaches them. */
    unsigned rows;  /* of a sub-product */
    unsigned words; /* of its sums: word t has P[first + 2t] and the one after */
} brlwe_shape;

/* ⌈x / divisor⌉ for a divisor from 1 to 4 and x below 2^14, without a division helper. */
static unsigned brlwe_divide_up(unsigned x, unsigned divisor)
{
    uint32_t top = x + divisor - 1;
    return (unsigned)(divisor == 3 ? top * 0x5556 >> 16 : top >> divisor / 2);
}

static void brlwe_measure(brlwe_shape *shape, unsigned n,
                          const pqlizard_brlwe_multiplier *multiplier)
{
    const int reduced = multiplier->reduces_first;
    const unsigned part = brlwe_divide_up(n, multiplier->parts);

    shape->n = (int)n;
    shape->k = multiplier->parts;
    shape->lowest = reduced ? -shape->n : 0;
    shape->results = reduced ? shape->n : 2 * shape->n;
    /* Weights go up to X^(2k-2), so from two parts on P[-1] matters too. */
    shape->first = reduced && shape->k > 1 ? -1 : 0;
    shape->rows = (part + 1) / 2;
    unsigned outputs = reduced ? part + (unsigned)-shape->first : 2 * part - 1;
    shape->words = ((outputs + 1) / 2 + PQLIZARD_BRLWE_WINDOW - 1) & ~(PQLIZARD_BRLWE_WINDOW - 1u);
}

/* Adds sign·in[i] for i = from, from + k, ... below n to successive bytes. Returns their end. */
static PQLIZARD_NOINLINE uint8_t *brlwe_gather(uint8_t *out, const uint8_t *in, int from,
                                               const brlwe_shape *shape, unsigned sign)
{
    const int n = shape->n, k = shape->k;

    do {
        *out = (uint8_t)(*out + sign * in[from]);
        out++;
    } while ((from += k) < n);
    return out;
}

static PQLIZARD_NOINLINE void brlwe_pack_lanes(uint32_t *word, const uint32_t *end,
                                               const uint8_t *line)
{
    uint32_t below = line[0];

    do {
        uint32_t middle = line[1], above = line[2];
        *word++ = below | (middle | above << PQLIZARD_BRLWE_LANE_BITS) << PQLIZARD_BRLWE_LANE_BITS;
        below = above;
        line += 2;
    } while (word != end);
}

/* Word t gets A[v - 1], A[v] and A[v + 1], for v = first + 2(t + 1 - rows). A is first laid out as
 * bytes at the table's end, where each is read before a word covers it. */
static PQLIZARD_NOINLINE void brlwe_fill_table(uint32_t *table, const brlwe_shape *shape,
                                               unsigned parts, const uint8_t *dense)
{
    uint32_t *const end = table + shape->rows + shape->words;
    const size_t length = 2 * (shape->rows + shape->words) + 1;
    uint8_t *line = (uint8_t *)end - length;

    pqlizard_fill(line, 0, length);
    for (int i = shape->k * (shape->first + 1 - 2 * (int)shape->rows); parts; parts >>= 1, i++) {
        uint8_t *out = line;
        int from = i;
        if (!(parts & 1))
            continue;
        for (; from < shape->lowest; from += shape->k)
            out++;
        if (from < 0) { /* X^n = -1 */
            uint8_t *next = brlwe_gather(out, dense, from + shape->n, shape, 0xFF);
            from += shape->k * (int)(next - out);
            out = next;
        }
        brlwe_gather(out, dense, from, shape, 1);
    }
    brlwe_pack_lanes(table, end, line);
}

/* Row r starts at word count - 1 - r of the table, so the row before the first is taken to be one
 * whose window ends at word 0. */
static PQLIZARD_NOINLINE void brlwe_fill_steps(pqlizard_brlwe_row *row, const uint8_t *order,
                                               unsigned count)
{
    const uint8_t *end = order + count;
    int previous = (int)count - 1 + PQLIZARD_BRLWE_WINDOW;

    do {
        const int r = *order++;
        row++->step = (int16_t)((previous - r - PQLIZARD_BRLWE_WINDOW) * 4);
        previous = r;
    } while (order != end);
}

static void brlwe_order_rows(pqlizard_call *call, pqlizard_brlwe_row *rows, unsigned count,
                             int shuffled)
{
    const size_t mark = call->used;
    uint8_t *order = pqlizard_take(call, count);

    if (!order)
        return;
    if (shuffled)
        pqlizard_brlwe_draw_order(call, order, count);
    for (unsigned r = 0; !shuffled && r < count; r++)
        order[r] = (uint8_t)r;
    if (!call->failure)
        brlwe_fill_steps(rows, order, count);
    call->used = mark;
}

/* Reads the secret in the rows' order too. `padded` has a zero byte after its n bits. */
static PQLIZARD_NOINLINE void brlwe_fill_factors(pqlizard_brlwe_row *row, const brlwe_shape *shape,
                                                 unsigned parts, const uint8_t *padded)
{
    const unsigned k = (unsigned)shape->k, both = 1u | 1u << PQLIZARD_BRLWE_LANE_BITS;
    unsigned four_r = 4 * (shape->rows - 1 + PQLIZARD_BRLWE_WINDOW);
    const pqlizard_brlwe_row *end = row + shape->rows;

    do {
        four_r -= (unsigned)row->step + 4 * PQLIZARD_BRLWE_WINDOW;
        /* B[2r] and B[2r + 1] each count some of k neighbouring bits. */
        unsigned i = k * four_r / 2, bits = pqlizard_load16(padded + i / 8) >> i % 8;
        bits = (bits & parts) | (bits >> k & parts) << PQLIZARD_BRLWE_LANE_BITS;
        bits -= bits >> 1 & 5 * both;
        row->factor = (uint16_t)((bits & 3 * both) + (bits >> 2 & 3 * both));
    } while (++row != end);
}

/* Adds weight times one lane of each sum to the results i, i + 2k, ..., as far as both reach. */
static PQLIZARD_NOINLINE void brlwe_scatter(uint8_t *result, const uint32_t *sums, int i,
                                            const brlwe_shape *shape, unsigned shift,
                                            unsigned weight)
{
    const int step = 2 * shape->k, reach = i + step * (int)shape->words;
    const int end = reach < shape->results ? reach : shape->results;

    for (; i < 0; i += step)
        sums++;
    do
        result[i] = (uint8_t)(result[i] + weight * (unsigned)(*sums++ >> shift));
    while ((i += step) < end);
}

/* result += (the term's weights)·P(X^k) */
static void brlwe_add_term(pqlizard_call *call, uint8_t *result, const brlwe_shape *shape,
                           const pqlizard_brlwe_term *term, pqlizard_brlwe_row *rows,
                           const uint8_t *dense, const uint8_t *binary)
{
    /* ⌊MAX_BATCH / part_count⌋ */
    const unsigned batch = brlwe_divide_up(PQLIZARD_BRLWE_MAX_BATCH + 1, term->part_count) - 1;
    const size_t mark = call->used;
    uint32_t *table = pqlizard_take(call, (shape->rows + shape->words) * sizeof *table);

    if (!table)
        return;
    uint8_t *padded = (uint8_t *)table; /* The table is not needed yet. */
    pqlizard_copy(padded, binary, (size_t)shape->n / 8);
    padded[(size_t)shape->n / 8] = 0;
    brlwe_fill_factors(rows, shape, term->parts, padded);
    brlwe_fill_table(table, shape, term->parts, dense);
    /* No later window reads the words that a window's sums replace. */
    for (unsigned t = 0; t < shape->words; t += PQLIZARD_BRLWE_WINDOW)
        pqlizard_brlwe_sum_rows(table + t, rows, shape->rows, batch);
    for (int power = 0; power < PQLIZARD_BRLWE_WEIGHTS; power++) {
        const int i = shape->k * shape->first + power;
        const unsigned weight = (uint8_t)term->weights[power];
        if (weight) {
            brlwe_scatter(result, table, i, shape, PQLIZARD_BRLWE_LANE_BITS, weight);
            brlwe_scatter(result, table, i + shape->k, shape, 2 * PQLIZARD_BRLWE_LANE_BITS, weight);
        }
    }
    call->used = mark;
}

void pqlizard_brlwe_multiply_add(pqlizard_call *call, const pqlizard_brlwe *brlwe, uint8_t *sum,
                                 const uint8_t *dense, const uint8_t *binary)
{
    const pqlizard_brlwe_multiplier *multiplier =
        brlwe->multiplier ? brlwe->multiplier : &pqlizard_brlwe_schoolbook;
    const size_t mark = call->used;
    brlwe_shape shape;

    brlwe_measure(&shape, brlwe->n, multiplier);
    uint8_t *result = multiplier->reduces_first ? sum : pqlizard_take(call, (size_t)shape.results);
    pqlizard_brlwe_row *rows = pqlizard_take(call, shape.rows * sizeof *rows);
    if (!rows)
        return;
    if (result != sum)
        pqlizard_fill(result, 0, (size_t)shape.results);

    for (unsigned t = 0; t < multiplier->term_count; t++) {
        if (t == 0 || brlwe->shuffle == PQLIZARD_BRLWE_SHUFFLE_FRESH)
            brlwe_order_rows(call, rows, shape.rows, brlwe->shuffle != PQLIZARD_BRLWE_SHUFFLE_NONE);
        brlwe_add_term(call, result, &shape, &multiplier->terms[t], rows, dense, binary);
    }

    for (int i = 0; result != sum && i < shape.n; i++)
        sum[i] = (uint8_t)(sum[i] + result[i] - result[i + shape.n]);
    call->used = mark;
}
#endif

/* Ternary operands as lists of terms. All of their values are secret. */
#include "backend/sparse/sparse.h"
#include "base/mask.h"

#ifdef PQLIZARD_ARM

/* All ones if x is negative. */
PQLIZARD_INLINE int32_t sparse_below_zero(int32_t x)
{
    return (int32_t)pqlizard_hide((unsigned)(x >> 31));
}

void pqlizard_sparse_floyd(pqlizard_call *call, void *terms, unsigned n, unsigned weight)
{
    uint16_t *term = terms;
    const uint8_t *signs = (const uint8_t *)terms + 2u * weight;
    uint8_t *taken = pqlizard_take(call, n);
    if (!taken)
        return;
    pqlizard_fill(taken, 0, n);
    for (unsigned top = n - weight, bits = 1; top < n; top++, term++, bits >>= 1) {
        unsigned t = *term * (top + 1u) >> 16;
        if (bits == 1) /* The marker above the unread sign bits has come down. */
            bits = *signs++ | 0x100u;
        t += (top - t) & (0u - taken[t]);
        taken[t] = 1;
        *term = (uint16_t)(t | bits << 15);
    }
}

/* Adds each term's sign to one of 32 buckets of 2^shift positions from `base`, or else to a 33rd.
 */
static void sparse_tally(int32_t *buckets, const uint16_t *terms, unsigned weight, unsigned base,
                         unsigned shift)
{
    pqlizard_fill(buckets, 0, 33 * sizeof *buckets);
    for (const uint16_t *end = terms + weight; terms != end; terms++) {
        int32_t term = (int16_t)*terms;
        int32_t bucket = (int32_t)(((unsigned)term - base) << 17 >> 17 >> shift) - 32;
        buckets[32 + (bucket & sparse_below_zero(bucket))] += term >> 31 | 1;
    }
}

/* Finds a bucket across which a running sum touches zero, and moves *sum on to its start. */
static unsigned sparse_crossing(const int32_t *buckets, unsigned count, int32_t *sum)
{
    int32_t before = *sum, found = 0, sum_there = 0;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        int32_t after = before + buckets[i], touches = sparse_below_zero(before * after - 1);
        found ^= (found ^ i) & touches;
        sum_there ^= (sum_there ^ before) & touches;
        before = after;
    }
    *sum = sum_there;
    return (unsigned)found;
}

/* A cut, from 0 to n, such that the signs below it sum to half of all the signs. */
static int32_t sparse_balance(int32_t *buckets, const uint16_t *terms, unsigned n, unsigned weight)
{
    int32_t sum = 0;
    sparse_tally(buckets, terms, weight, 0, 5);
    for (unsigned i = 0; i < 32; i++)
        sum -= buckets[i];
    sum >>= 1;
    unsigned base = 32u * sparse_crossing(buckets, n / 32u, &sum);
    sparse_tally(buckets, terms, weight, base, 0);
    base += sparse_crossing(buckets, 32, &sum);
    return (int32_t)base + (sum & 1); /* The last step was from 0, or from 1 or -1 to 0. */
}

void pqlizard_sparse_place(pqlizard_call *call, const pqlizard_product *product, void *u)
{
    unsigned n = product->n, weight = product->weight;
    uint16_t *terms = pqlizard_take(call, weight * sizeof *terms);
    int32_t *buckets = pqlizard_take(call, 33 * sizeof *buckets);
    if (!buckets)
        return;
    pqlizard_copy(terms, u, weight * sizeof *terms);

    pqlizard_sparse_terms *placed = u;
    int32_t cut = sparse_balance(buckets, terms, n, weight);
    unsigned origin = ((unsigned)cut + PQLIZARD_SPARSE_BLOCK - 1u) & -PQLIZARD_SPARSE_BLOCK;
    uint16_t *next[2] = {placed->rows + weight / 2, placed->rows};
    placed->origin = (uint16_t)origin;
    for (const uint16_t *end = terms + weight; terms != end; terms++) {
        int32_t position = *terms & (int32_t)(PQLIZARD_TERM_NEGATIVE - 1u);
        unsigned wraps = (unsigned)sparse_below_zero(cut - 1 - position);
        unsigned negative = (*terms >> 15 ^ wraps) & 1u;
        *next[negative]++ = (uint16_t)(origin - (unsigned)position + (wraps & n));
    }
}

void pqlizard_sparse_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                          unsigned offset, unsigned count)
{
    const pqlizard_sparse_terms *u = product->u;
    const uint16_t *row = u->rows;
    int32_t origin = u->origin, last = product->n - 1, twice_sum = 0;
    (void)call;
    pqlizard_fill(out, 0, count * sizeof *out);
    for (int32_t half_sign = -1; half_sign <= 1; half_sign += 2) {
        for (const uint16_t *end = row + product->weight / 2; row != end; row++) {
            int32_t exponent = origin - *row, sign = half_sign * (sparse_below_zero(exponent) | 1);
            int32_t place = (exponent & last) - (int32_t)offset;
            int32_t inside = sparse_below_zero((place - (int32_t)count) & ~place);
            twice_sum -= sign * (sparse_below_zero(place) | 1);
            out[place & inside] += (uint16_t)(sign & inside);
        }
    }
    pqlizard_word *pair = (pqlizard_word *)out;
    for (uint32_t sum = (uint32_t)twice_sum << 15; count; count -= 2, pair++) {
        uint32_t first = sum + (*pair << 16);
        sum = first + (*pair >> 16 << 16);
        *pair = sum | first >> 16;
    }
}

#endif

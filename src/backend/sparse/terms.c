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
    uint8_t *taken = pqlizard_take(call, n);
    if (!taken)
        return;
    pqlizard_arm_fill(taken, 0, n);
    pqlizard_sparse_draw(terms, taken, n, weight);
}

/* Adds `count` steps, each less `bias`, to a running sum. Finds a step across which that touches
 * zero, and moves *sum on to just before it. */
static unsigned sparse_crossing(const uint8_t *steps, unsigned count, int32_t bias, int32_t *sum)
{
    /* The sum is in the high half, and the step's number in the low half. */
    int32_t before = (int32_t)((uint32_t)*sum << 16), found = 0;
    do {
        int32_t after = before + (*steps++ - bias) * 0x10000 + 1;
        found ^= (found ^ before) & sparse_below_zero((before >> 16) * (after >> 16) - 1);
        before = after;
    } while (--count);
    *sum = found >> 16;
    return (uint16_t)found;
}

/* A cut, from 0 to n, such that the signs below it sum to half of all the signs. Looks among blocks
 * of 32 positions, and then inside one. `dense` has n + n/32 bytes. */
static unsigned sparse_balance(uint8_t *dense, const uint16_t *terms, unsigned n, unsigned weight)
{
    const pqlizard_word *word = (pqlizard_word *)dense;
    uint8_t *blocks = dense + n;
    unsigned count = 0;
    int32_t sum = (int32_t)n;

    pqlizard_arm_fill(dense, 1, n); /* Each byte is one more than its coefficient. */
    do {
        unsigned a = terms[0], b = terms[1];
        dense[a % PQLIZARD_TERM_NEGATIVE] = (uint8_t)(2u - (a >> 14));
        dense[b % PQLIZARD_TERM_NEGATIVE] = (uint8_t)(2u - (b >> 14));
        terms += 2;
    } while (weight -= 2);
    do {
        uint32_t x = word[0] + word[1] + word[2] + word[3] + word[4] + word[5] + word[6] + word[7];
        x += x >> 16;
        sum -= blocks[count++] = (uint8_t)(x + (x >> 8));
    } while ((word += 8) != (pqlizard_word *)blocks);
    sum >>= 1;

    unsigned cut = 32u * sparse_crossing(blocks, count, 32, &sum);
    cut += sparse_crossing(dense + cut, 32, 1, &sum);
    return cut + ((unsigned)sum & 1u); /* The last step was from 0, or else from 1 or -1 to 0. */
}

/* Each row is written to both free ends of the list, and one end moves on. */
PQLIZARD_NOINLINE static void sparse_sort(pqlizard_sparse_terms *placed, const uint16_t *terms,
                                          const pqlizard_product *product, unsigned cut)
{
    unsigned n = product->n, lead = (0u - cut) % PQLIZARD_SPARSE_BLOCK;
    uint16_t *minus = placed->rows;
    size_t gap = product->weight;
    placed->origin = (uint16_t)(cut + lead);
    unsigned last = cut - 1u, first_row = lead + 1u;
    PQLIZARD_ARM_KEEP(last);
    do {
        /* A term at or past the cut wraps, and the borrow flips its sign bit. */
        unsigned wrapped = (uint16_t)(last - terms[--gap]);
        minus[0] = minus[gap] = pqlizard_sparse_encode(n, (wrapped & (n - 1u)) + first_row);
        minus += wrapped >> 15;
    } while (gap);
}

void pqlizard_sparse_place(pqlizard_call *call, const pqlizard_product *product, void *u)
{
    unsigned n = product->n, weight = product->weight;
    uint16_t *terms = pqlizard_take(call, weight * sizeof *terms);
    uint8_t *dense = pqlizard_take(call, n + n / 32u);
    if (!dense)
        return;
    pqlizard_arm_copy(terms, u, weight * sizeof *terms);
    sparse_sort(u, terms, product, sparse_balance(dense, terms, n, weight));
}

/* These are the first sums of u / X^offset. */
void pqlizard_sparse_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                          unsigned offset, unsigned count)
{
    const pqlizard_sparse_terms *u = product->u;
    const uint16_t *row = u->rows;
    unsigned n = product->n, origin = u->origin - offset;
    int32_t total = 0;
    (void)call;
    pqlizard_arm_fill(out, 0, count * sizeof *out);
    for (unsigned side = 0; side < 2; side++) {
        const uint16_t *end = row + product->weight / 2;
        origin += n;
        do {
            unsigned exponent = origin - pqlizard_sparse_decode(n, *row);
            unsigned position = exponent & (n - 1u);
            int32_t sign = sparse_below_zero(-(int32_t)(exponent & n)) | 1;
            unsigned inside = (unsigned)sparse_below_zero((int32_t)(position - count));
            total += sign;
            out[position & inside] += (uint16_t)((unsigned)sign & inside);
        } while (++row != end);
    }
    pqlizard_word *pair = (pqlizard_word *)out;
    uint32_t sum = (uint32_t)(-total >> 1);
    do {
        uint32_t steps = *pair, first = sum + steps;
        sum = first + (steps >> 16);
        *pair++ = (first & 0xFFFFu) | sum << 16;
    } while (count -= 2);
}

#endif

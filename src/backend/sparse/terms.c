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
    uint8_t *vacant = pqlizard_take(call, n);
    if (!vacant)
        return;
    pqlizard_arm_fill(vacant, 1, n);
    pqlizard_sparse_draw(terms, vacant, n, weight);
}

/* Adds `count` steps, each less `bias`, to a running sum, which is the high half of `walk`. Returns
 * `walk` as it stood before a step across which the sum changes sign, or else as it came. Its low
 * half counts the steps. */
PQLIZARD_NOINLINE static int32_t sparse_crossing(const uint8_t *steps, unsigned count, int32_t bias,
                                                 int32_t walk)
{
    int32_t found = walk, each = 1 - bias * 0x10000;
    PQLIZARD_ARM_KEEP(each);
    do {
        int32_t after = walk + each + *steps++ * 0x10000;
        found ^= (found ^ walk) & sparse_below_zero(walk ^ after);
        walk = after;
    } while (--count);
    return found;
}

/* A cut, from 0 to n, such that the signs below it sum to half of all the signs. Looks among blocks
 * of 32 positions, and then inside one. `dense` has n + n/32 bytes. */
static unsigned sparse_balance(uint8_t *dense, const uint16_t *terms, unsigned n, unsigned weight)
{
    const pqlizard_word *word = (pqlizard_word *)dense;
    uint8_t *blocks = dense + n, *block = blocks;
    int32_t sum = (int32_t)n;

    pqlizard_arm_fill(dense, 1, n); /* Each byte is one less its coefficient. */
    do {
        unsigned a = terms[0], b = terms[1];
        dense[a % PQLIZARD_TERM_NEGATIVE] = (uint8_t)(a >> 14);
        dense[b % PQLIZARD_TERM_NEGATIVE] = (uint8_t)(b >> 14);
        terms += 2;
    } while (weight -= 2);
    do {
        uint32_t x = word[0] + word[1] + word[2] + word[3] + word[4] + word[5] + word[6] + word[7];
        x = x * 0x01010101u >> 24;
        *block++ = (uint8_t)x;
        sum -= (int32_t)x;
    } while ((word += 8) != (pqlizard_word *)blocks);

    int32_t walk = sparse_crossing(blocks, n / 32u, 32, sum * 0x8000);
    unsigned cut = 32u * (uint16_t)walk;
    walk = sparse_crossing(dense + cut, 32, 1, walk & ~0xFFFF);
    return cut + (uint16_t)walk + ((uint32_t)walk >> 31); /* It left 0, or else reached 0. */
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
        unsigned wrapped = last - *terms++;
        PQLIZARD_ARM_KEEP(wrapped);
        unsigned row = pqlizard_sparse_encode(n, (wrapped & (n - 1u)) + first_row);
        unsigned negative = wrapped >> 15 & 1u;
        PQLIZARD_ARM_KEEP(row);
        PQLIZARD_ARM_KEEP(negative);
        minus[0] = minus[--gap] = (uint16_t)row;
        minus += negative;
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

/* A term of u / X^(offset + 1) counts in every sum past its position. */
void pqlizard_sparse_sums(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                          unsigned offset, unsigned count)
{
    const pqlizard_sparse_terms *u = product->u;
    unsigned n = product->n, half = product->weight / 2u, origin = u->origin - offset - 1u;
    const uint16_t *row = u->rows, *end = row + half;
    unsigned total = 0, last = count - 1u;
    (void)call;
    pqlizard_arm_fill(out, 0, count * sizeof *out);
    do {
        PQLIZARD_ARM_UNROLL
        for (unsigned plus = 0; plus < 2; plus++) {
            unsigned exponent = origin - pqlizard_sparse_decode(n, row[plus * half]);
            unsigned position = exponent & (n - 1u);
            unsigned sign = (unsigned)sparse_below_zero((int32_t)((exponent & n) - 1u)) | 1u;
            if (plus)
                sign = 0u - sign;
            total += sign;
            out[(position | (unsigned)sparse_below_zero((int32_t)(last - position))) & last] =
                (uint16_t)sign;
        }
    } while (++row != end);
    unsigned sum = (0u - total) >> 1;
    do {
        unsigned a = out[0], b = out[1];
        out[0] = (uint16_t)sum;
        out[1] = (uint16_t)(sum += a);
        sum += b;
        out += 2;
    } while (count -= 2);
}

#endif

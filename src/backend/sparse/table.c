/* The dense operand of the sparse multiplier. Word i of the table holds entry i in its top lane and
 * the entries before it in the lanes below, so a row starting anywhere is read by aligned loads:
 * an unaligned one would take longer, and give away a bit of its address. */
#include "backend/sparse/sparse.h"

#ifdef PQLIZARD_ARM

typedef struct {
    uint32_t high_bits; /* of each lane */
    uint8_t lanes;
    uint8_t spacing; /* from one lane to the next, in bits; carries collect in the gap */
} table_form;

static const table_form table_wide = {0x80000200, 2, 22};
#if defined(PQLIZARD_ARM_DSP)
#define TABLE_NARROW_LANES 4u
static const table_form table_narrow = {0x80808080, TABLE_NARROW_LANES, 8};
#elif defined(PQLIZARD_BACKEND_ARMV7M)
#define TABLE_NARROW_LANES 3u
static const table_form table_narrow = {0x80080080, TABLE_NARROW_LANES, 12};
#else
#define table_narrow table_wide
#endif

PQLIZARD_INLINE unsigned table_strand_words(unsigned n)
{
    return (n + PQLIZARD_ARM_OVERHANG) / PQLIZARD_SPARSE_STRANDS;
}

/* Where word i is kept. */
PQLIZARD_INLINE unsigned table_slot(unsigned n, unsigned i)
{
    return i % PQLIZARD_SPARSE_STRANDS * table_strand_words(n) + i / PQLIZARD_SPARSE_STRANDS;
}

PQLIZARD_INLINE uint32_t table_negate(uint32_t word, uint32_t high_bits)
{
    return (high_bits - (word & ~high_bits)) ^ (~word & high_bits);
}

/* Enters `count` coefficients from entry `at`, which is below 2n. Each word takes its lower lanes
 * from the one before, which leaves two places for table_mend(). */
PQLIZARD_INLINE void table_fill(pqlizard_word *restrict table, const uint8_t *restrict packed,
                                unsigned n, unsigned at, unsigned count, unsigned bits,
                                const table_form *form)
{
    uint32_t word = table[table_slot(n, (at - 1u) & (n - 1u))];
    uint32_t unit = 1u << form->spacing * (form->lanes - 1u);
    unsigned end = at + count, step = bits == 8 ? 8 : PQLIZARD_SPARSE_BLOCK;
    do {
        pqlizard_word *block = table + (at & (n - 1u)) / PQLIZARD_SPARSE_STRANDS;
        uint32_t signed_unit = (uint32_t)((int32_t)(0u - (at & n)) >> 31 | 1) * unit;
        pqlizard_word *odd = block + table_slot(n, 1);
        PQLIZARD_ARM_KEEP(signed_unit);
        if (PQLIZARD_SPARSE_STRANDS > 1)
            PQLIZARD_ARM_KEEP(odd);
        uint32_t room[5], held = 0;
        const pqlizard_word *words = bits == 10 ? pqlizard_arm_fetch(room, packed) : NULL;
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < step; i++) {
            uint32_t x = bits == 8 ? packed[i] : pqlizard_arm_coefficient(words, i, &held);
            word = (word >> form->spacing) + x * signed_unit;
            (i % PQLIZARD_SPARSE_STRANDS ? odd : block)[i / PQLIZARD_SPARSE_STRANDS] = word;
        }
        packed += step / 8u * bits;
    } while ((at += step) != end);
}

/* Rewrites the lower lanes of the words from `at`, given the word before them. */
static void table_mend(pqlizard_word *table, unsigned n, unsigned at, uint32_t word,
                       const table_form *form)
{
    unsigned top = form->spacing * (form->lanes - 1u);
    for (unsigned i = 0; i + 1u < form->lanes; i++) {
        pqlizard_word *slot = table + table_slot(n, at + i);
        *slot = word = word >> form->spacing | *slot >> top << top;
    }
}

static const table_form *table_form_of(const pqlizard_product *product)
{
    return product->bits == 8 ? &table_narrow : &table_wide;
}

void pqlizard_sparse_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                          const uint8_t *packed, unsigned offset, unsigned count)
{
    const table_form *form = table_form_of(product);
    unsigned n = product->n, origin = ((const pqlizard_sparse_terms *)product->u)->origin;
    pqlizard_word *table = v;
#ifdef PQLIZARD_BACKEND_ARMV6M
    if ((uintptr_t)packed % 4u && product->bits != 8) {
        uint8_t *aligned = pqlizard_take(call, count / 8u * 10u);
        if (!aligned)
            return;
        pqlizard_arm_copy(aligned, packed, count / 8u * 10u);
        packed = aligned;
    }
#endif
    (void)call;
    if (product->bits == 8)
        table_fill(table, packed, n, origin + offset, count, 8, &table_narrow);
    else
        table_fill(table, packed, n, origin + offset, count, 10, &table_wide);
    if (offset + count < n)
        return;
    table_mend(table, n, origin & (n - 1u), table[table_slot(n, (origin - 1u) & (n - 1u))], form);
    table_mend(table, n, 0, table_negate(table[table_slot(n, n - 1u)], form->high_bits), form);
}

/* Continues a strand past its `words`. The low lane of a wide word has room to go negative. */
static void table_overhang(pqlizard_word *strand, unsigned words, const table_form *form)
{
    if (form == &table_wide) {
        pqlizard_arm_negate(strand + words, strand,
                            PQLIZARD_ARM_OVERHANG / PQLIZARD_SPARSE_STRANDS);
        return;
    }
    const pqlizard_word *end = strand + PQLIZARD_ARM_OVERHANG;
    pqlizard_word *to = strand + words;
    do {
        uint32_t a = *strand++, b = *strand++;
        *to++ = table_negate(a, table_narrow.high_bits);
        *to++ = table_negate(b, table_narrow.high_bits);
    } while (strand != end);
}

#ifdef PQLIZARD_BACKEND_ARMV7M

/* Spreads narrow words over 256 coefficients, in place and so from the end. */
static void table_spread(uint16_t *out)
{
    const pqlizard_word *word = (pqlizard_word *)out + 256u / TABLE_NARROW_LANES;
    uint16_t *next = out + 256u / TABLE_NARROW_LANES * TABLE_NARROW_LANES;
    if (256u % TABLE_NARROW_LANES)
        *next = (uint16_t)*word;
    do {
        uint32_t sums = *--word;
        next -= TABLE_NARROW_LANES;
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < TABLE_NARROW_LANES; i++)
            next[i] = (uint16_t)(sums >> i * table_narrow.spacing);
    } while (next != out);
}

/* Each half is padded with rows that cancel. */
PQLIZARD_NOINLINE static void table_list(uintptr_t *minus, const uint16_t *row, unsigned half,
                                         uintptr_t first)
{
    uintptr_t *plus = minus + (half + 7u) / 8u * 8u + 1u;
    const uint16_t *plus_row = row + half, *end = plus_row;
    do {
        unsigned a = *row++, b = *plus_row++;
        *minus++ = first + 4u * a;
        *plus++ = first + 4u * b;
    } while (row != end);
    for (; half % 8u; half++)
        *minus++ = *plus++ = first;
    minus[0] = plus[0] = plus[1] = 0;
}

static void table_sweep(pqlizard_call *call, const pqlizard_product *product, uint16_t *out)
{
    const pqlizard_sparse_terms *u = product->u;
    unsigned lanes = table_form_of(product)->lanes, half = product->weight / 2u;
    size_t mark = call->used;
    uintptr_t *list = pqlizard_take(call, ((half + 7u) / 8u * 16u + 3u) * sizeof *list);
    if (!list)
        return;
    table_list(list, u->rows, half,
               (uintptr_t)product->v + 4u * (lanes - 1u) - 4u * lanes * PQLIZARD_SPARSE_LAG);
    if (lanes == table_wide.lanes) {
        pqlizard_sparse_sweep10((pqlizard_word *)out, list);
    } else {
        pqlizard_sparse_sweep8((pqlizard_word *)out, list);
        table_spread(out);
    }
    call->used = mark;
}

#else

static void table_sweep(pqlizard_call *call, const pqlizard_product *product, uint16_t *out)
{
    const pqlizard_sparse_terms *u = product->u;
    (void)call;
    pqlizard_sparse_sweep((pqlizard_word *)out, u->rows, product->weight / 2u, product->v);
}

#endif

/* The rows stay where they are, and the table slides under them. */
void pqlizard_sparse_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                              unsigned offset, unsigned count)
{
    unsigned words = product->n / PQLIZARD_SPARSE_STRANDS;
    for (unsigned i = 0; i < PQLIZARD_SPARSE_STRANDS; i++) {
        pqlizard_word *strand = (pqlizard_word *)product->v + i * table_strand_words(product->n);
        if (offset)
            pqlizard_arm_copy(strand, strand + count / PQLIZARD_SPARSE_STRANDS, 4u * words);
        table_overhang(strand, words, table_form_of(product));
    }
    table_sweep(call, product, out);
}

#endif

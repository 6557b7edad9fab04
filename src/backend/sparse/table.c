/* The dense operand of the sparse multiplier. Word i of the table holds entry i in its top lane and
 * the entries before it in the lanes below, so a row starting anywhere is read by aligned loads:
 * an unaligned one would take longer, and give away a bit of its address. */
#include "backend/sparse/sparse.h"

#ifdef PQLIZARD_ARM

typedef struct {
    void (*sweep)(pqlizard_word *out, const pqlizard_word **rows, unsigned half);
    uint32_t high_bits; /* of each lane */
    uint8_t lanes;
    uint8_t spacing; /* from one lane to the next, in bits; carries collect in the gap */
} table_form;

static const table_form table_wide = {pqlizard_sparse_sweep10, 0x80000200, 2, 22};
#if defined(PQLIZARD_ARM_DSP)
static const table_form table_narrow = {pqlizard_sparse_sweep8, 0x80808080, 4, 8};
#elif defined(PQLIZARD_BACKEND_ARMV7M)
static const table_form table_narrow = {pqlizard_sparse_sweep8, 0x80080080, 3, 12};
#else
#define table_narrow table_wide
#endif

#ifdef PQLIZARD_BACKEND_ARMV7M
#define TABLE_STRANDS 1u
#else
/* ARMv6-M reads rows with `ldm`, so it keeps the even words apart from the odd ones. */
#define TABLE_STRANDS 2u
#endif

PQLIZARD_INLINE unsigned table_strand_words(unsigned n)
{
    return (n + PQLIZARD_ARM_OVERHANG) / TABLE_STRANDS;
}

/* Where word i is kept. */
PQLIZARD_INLINE unsigned table_slot(unsigned n, unsigned i)
{
    return i % TABLE_STRANDS * table_strand_words(n) + i / TABLE_STRANDS;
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
    for (unsigned end = at + count; at != end; at += PQLIZARD_SPARSE_BLOCK) {
        pqlizard_word *block = table + (at & (n - 1u)) / TABLE_STRANDS;
        uint32_t signed_unit = (uint32_t)((int32_t)(0u - (at & n)) >> 31 | 1) * unit;
        __asm__("" : "+r"(signed_unit)); /* Keeps this one multiplier from being taken apart. */
        uint32_t words[5];
        if (bits == 10)
            pqlizard_arm_fetch(words, packed);
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < PQLIZARD_SPARSE_BLOCK; i++) {
            uint32_t x = bits == 8 ? packed[i] : pqlizard_arm_coefficient(words, i, bits);
            block[table_slot(n, i)] = word = (word >> form->spacing) + x * signed_unit;
        }
        packed += PQLIZARD_SPARSE_BLOCK / 8u * bits;
    }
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
        pqlizard_arm_negate(strand + words, strand, PQLIZARD_ARM_OVERHANG / TABLE_STRANDS);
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

/* Spreads narrow words over 256 coefficients, in place and so from the end. */
static void table_spread(uint16_t *out)
{
    const unsigned lanes = table_narrow.lanes;
    const pqlizard_word *word = (pqlizard_word *)out + 256u / lanes;
    uint16_t *next = out + 256u / lanes * lanes;
    if (256u % lanes)
        *next = (uint16_t)*word;
    while (next != out) {
        uint32_t sums = *--word;
        next -= lanes;
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < lanes; i++)
            next[i] = (uint16_t)(sums >> i * table_narrow.spacing);
    }
}

void pqlizard_sparse_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                              unsigned offset, unsigned count)
{
    const table_form *form = table_form_of(product);
    const uint16_t *row = ((const pqlizard_sparse_terms *)product->u)->rows;
    unsigned n = product->n, half = product->weight / 2u, lead = form->lanes - 1u;
    pqlizard_word *table = (pqlizard_word *)product->v;
    size_t mark = call->used;
    const pqlizard_word **pointers = pqlizard_take(call, (2u * half + 3u) * sizeof *pointers);
    (void)count;
    if (!pointers)
        return;

    /* The rows stay where they are, and the table moves under them. */
    for (unsigned i = 0; i < TABLE_STRANDS; i++) {
        pqlizard_word *strand = table + i * table_strand_words(n);
        if (offset)
            pqlizard_arm_copy(strand, strand + 256u / TABLE_STRANDS, 4u * n / TABLE_STRANDS);
        table_overhang(strand, n / TABLE_STRANDS, form);
    }
    const pqlizard_word **minus = pointers, **plus = pointers + half + 1;
    const uint16_t *plus_row = row + half, *end = plus_row;
    do {
        unsigned a = *row++, b = *plus_row++;
        *minus++ = table + table_slot(n, a + lead);
        *plus++ = table + table_slot(n, b + lead);
    } while (row != end);
    minus[0] = plus[0] = plus[1] = NULL;

    form->sweep((pqlizard_word *)out, pointers, half);
    if (form != &table_wide)
        table_spread(out);
    call->used = mark;
}

#endif

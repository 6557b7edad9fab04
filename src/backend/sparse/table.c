/* The dense operand of the sparse multiplier. Word i of the table holds entry i in its top lane and
 * the entries before it in the lanes below, so a row starting anywhere is read by aligned loads:
 * an unaligned one would take longer, and give away a bit of its address. */
#include "backend/sparse/sparse.h"

#ifdef PQLIZARD_ARM

typedef struct {
    unsigned lanes;
    unsigned spacing; /* from one lane to the next, in bits; carries collect in the gap */
    uint32_t zero;    /* the modulus in each lower lane, so that taking a word away never borrows */
} table_form;

static const table_form table_wide = {2, 22, 0x00000400};
#if defined(PQLIZARD_ARM_DSP)
#define TABLE_NARROW_LANES 4u /* with no gaps, as the core can add bytes */
static const table_form table_narrow = {TABLE_NARROW_LANES, 8, 0};
#elif defined(PQLIZARD_BACKEND_ARMV7M)
#define TABLE_NARROW_LANES 3u
static const table_form table_narrow = {TABLE_NARROW_LANES, 12, 0x00100100};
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

/* Enters `count` coefficients from entry `at`, which is below 2n. Each word takes its lower lanes
 * from the one before. That is wrong in two places, which table_mend() puts right: at the origin,
 * and at word 0, which is read only as word n. */
PQLIZARD_INLINE void table_fill(pqlizard_word *restrict table, const uint8_t *restrict packed,
                                unsigned n, unsigned at, unsigned count, unsigned bits,
                                const table_form *form)
{
    uint32_t word = table[table_slot(n, (at - 1u) & (n - 1u))];
    uint32_t unit = 1u << form->spacing * (form->lanes - 1u);
    const uint8_t *end = packed + count / 8u * bits;
    do {
        pqlizard_word *block = table + (at & (n - 1u)) / PQLIZARD_SPARSE_STRANDS;
        uint32_t signed_unit = (uint32_t)((int32_t)(n - 1u - at) >> 31 | 1) * unit;
        pqlizard_word *odd = block + table_slot(n, 1);
        PQLIZARD_ARM_KEEP(signed_unit);
        if (PQLIZARD_SPARSE_STRANDS > 1)
            PQLIZARD_ARM_KEEP(odd);
        uint32_t room[5], held = 0;
        const pqlizard_word *words = pqlizard_arm_fetch(room, packed, bits);
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < PQLIZARD_SPARSE_BLOCK; i++) {
            uint32_t x = pqlizard_arm_coefficient(words, i, bits, &held);
            word = (word >> form->spacing) + x * signed_unit;
            (i % PQLIZARD_SPARSE_STRANDS ? odd : block)[i / PQLIZARD_SPARSE_STRANDS] = word;
        }
        at += PQLIZARD_SPARSE_BLOCK;
    } while ((packed += 2u * bits) != end);
}

/* Rewrites the lower lanes of the words from `at`, from the word before them. */
PQLIZARD_NOINLINE static void table_mend(pqlizard_word *table, unsigned n, unsigned at,
                                         const table_form *form)
{
    uint32_t word = table[table_slot(n, (at - 1u) & (n - 1u))];
    unsigned top = form->spacing * (form->lanes - 1u), end = at + form->lanes - 1u;
    do {
        pqlizard_word *slot = table + table_slot(n, at);
        *slot = word = word >> form->spacing | *slot >> top << top;
    } while (++at != end);
}

PQLIZARD_INLINE const table_form *table_form_of(const pqlizard_product *product)
{
    return product->bits == 8 ? &table_narrow : &table_wide;
}

void pqlizard_sparse_load(pqlizard_call *call, const pqlizard_product *product, void *v,
                          const uint8_t *packed, unsigned offset, unsigned count)
{
    unsigned n = product->n, origin = ((const pqlizard_sparse_terms *)product->u)->origin;
#ifdef PQLIZARD_BACKEND_ARMV6M
    if ((uintptr_t)packed % 4u) {
        uint8_t *aligned = pqlizard_take(call, count / 8u * product->bits);
        if (!aligned)
            return;
        pqlizard_arm_copy(aligned, packed, count / 8u * product->bits);
        packed = aligned;
    }
#endif
    (void)call;
    if (product->bits == 8)
        table_fill(v, packed, n, origin + offset, count, 8, &table_narrow);
    else
        table_fill(v, packed, n, origin + offset, count, 10, &table_wide);
    if (offset + count == n)
        table_mend(v, n, origin & (n - 1u), table_form_of(product));
}

/* Continues a strand past its `words`. */
PQLIZARD_INLINE void table_overhang(pqlizard_word *strand, unsigned words, const table_form *form)
{
    const unsigned count = PQLIZARD_ARM_OVERHANG / PQLIZARD_SPARSE_STRANDS;
#ifdef PQLIZARD_ARM_DSP
    if (form == &table_narrow) {
        pqlizard_arm_negate_bytes(strand + words, strand, count, form->zero);
        return;
    }
#endif
    pqlizard_arm_negate(strand + words, strand, count, form->zero);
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

static void table_sweep(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                        const table_form *form)
{
    const pqlizard_sparse_terms *u = product->u;
    unsigned lanes = form->lanes, half = product->weight / 2u;
    size_t mark = call->used;
    uintptr_t *list = pqlizard_take(call, ((half + 7u) / 8u * 16u + 3u) * sizeof *list);
    if (!list)
        return;
    pqlizard_sparse_list(list, u->rows, half,
                         (uintptr_t)product->v + 4u * (lanes - 1u - lanes * PQLIZARD_SPARSE_LAG));
    if (lanes == table_wide.lanes) {
        pqlizard_sparse_sweep10((pqlizard_word *)out, list);
    } else {
        pqlizard_sparse_sweep8((pqlizard_word *)out, list);
        table_spread(out);
    }
    call->used = mark;
}

#else

static void table_sweep(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                        const table_form *form)
{
    const pqlizard_sparse_terms *u = product->u;
    (void)call, (void)form;
    pqlizard_sparse_sweep((pqlizard_word *)out, u->rows, product->weight / 2u, product->v);
}

#endif

/* The rows stay where they are, and the table slides under them. */
void pqlizard_sparse_multiply(pqlizard_call *call, pqlizard_product *product, uint16_t *out,
                              unsigned offset, unsigned count)
{
    const table_form *form = table_form_of(product);
    pqlizard_word *table = (pqlizard_word *)product->v;
    unsigned n = product->n, words = n / PQLIZARD_SPARSE_STRANDS;
    for (unsigned i = 0; i < PQLIZARD_SPARSE_STRANDS; i++) {
        pqlizard_word *strand = table + i * table_strand_words(n);
        if (offset)
            pqlizard_arm_copy(strand, strand + count / PQLIZARD_SPARSE_STRANDS, 4u * words);
        table_overhang(strand, words, form);
    }
    table_mend(table, n, n, form);
    table_sweep(call, product, out, form);
}

#endif

/* The paper's five multipliers, as tables for multiply.c.
 *
 * An operand is cut into k interleaved parts, A = A0(X^k) + X·A1(X^k) + ... A term multiplies the
 * sum of some parts of A by the sum of the same parts of B, and adds the result times a small
 * polynomial in X, whose coefficients are the term's weights. */
#include "pqlizard/config.h"

#ifdef PQLIZARD_RESEARCH
#include "brlwe/multiply.h"

static const pqlizard_brlwe_term brlwe_one_part[] = {{0x1, 1, {1}}};

/* Formula (6): A·B = A0·B0·(1 - X) + (A0 + A1)(B0 + B1)·X + A1·B1·(X^2 - X). */
static const pqlizard_brlwe_term brlwe_two_parts[] = {
    {0x1, 1, {1, -1}},
    {0x3, 2, {0, 1}},
    {0x2, 1, {0, -1, 1}},
};

/* Formulas (11) to (15), gathered by sub-product, with B0 + B1 + B2 in (13). */
static const pqlizard_brlwe_term brlwe_three_parts[] = {
    {0x1, 1, {1, -1}},          /* A0·B0 */
    {0x3, 2, {0, 1, -1}},       /* (A0 + A1)(B0 + B1) */
    {0x7, 3, {0, 0, 1}},        /* (A0 + A1 + A2)(B0 + B1 + B2) */
    {0x6, 2, {0, 0, -1, 1}},    /* (A1 + A2)(B1 + B2) */
    {0x4, 1, {0, 0, 0, -1, 1}}, /* A2·B2 */
    {0x2, 1, {0, -1, 2, -1}},   /* A1·B1 */
};

/* Formula (6) in X, applied to formula (6) in X^2: nine sub-products, where the paper has ten. */
static const pqlizard_brlwe_term brlwe_four_parts[] = {
    {0x1, 1, {1, -1, -1, 1}},          /* (1 - X)(1 - X^2) */
    {0x3, 2, {0, 1, 0, -1}},           /* X(1 - X^2) */
    {0x2, 1, {0, -1, 1, 1, -1}},       /* (X^2 - X)(1 - X^2) */
    {0x5, 2, {0, 0, 1, -1}},           /* (1 - X)X^2 */
    {0xF, 4, {0, 0, 0, 1}},            /* X·X^2 */
    {0xA, 2, {0, 0, 0, -1, 1}},        /* (X^2 - X)X^2 */
    {0x4, 1, {0, 0, -1, 1, 1, -1}},    /* (1 - X)(X^4 - X^2) */
    {0xC, 2, {0, 0, 0, -1, 0, 1}},     /* X(X^4 - X^2) */
    {0x8, 1, {0, 0, 0, 1, -1, -1, 1}}, /* (X^2 - X)(X^4 - X^2) */
};

/* Where k divides n, the parts lie in the ring modulo Y^(n/k) + 1 and are multiplied there. Three
 * does not, so the paper's three-part multiplier pads, multiplies and then reduces. */
const pqlizard_brlwe_multiplier pqlizard_brlwe_schoolbook = {
    .parts = 1, .reduces_first = 1, .term_count = 1, .terms = brlwe_one_part};
const pqlizard_brlwe_multiplier pqlizard_brlwe_karatsuba2 = {
    .parts = 2, .reduces_first = 1, .term_count = 3, .terms = brlwe_two_parts};
const pqlizard_brlwe_multiplier pqlizard_brlwe_karatsuba3 = {
    .parts = 3, .reduces_first = 0, .term_count = 6, .terms = brlwe_three_parts};
const pqlizard_brlwe_multiplier pqlizard_brlwe_karatsuba3_integrated = {
    .parts = 3, .reduces_first = 1, .term_count = 6, .terms = brlwe_three_parts};
const pqlizard_brlwe_multiplier pqlizard_brlwe_karatsuba4 = {
    .parts = 4, .reduces_first = 1, .term_count = 9, .terms = brlwe_four_parts};
#endif

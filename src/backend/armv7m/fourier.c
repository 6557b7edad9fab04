/* Whole products on a Cortex-M4, by a fixed-point Fourier transform that is exact once rounded.
 *
 * X^512 is a square root of -1, so a polynomial is 512 complex points modulo X^512 - i. Three
 * passes split that four ways each, down to 64 leaves modulo X^8 - root. The ternary operand is
 * made a quarter at a time, straight from its terms, which saves it one pass and 3 KB.
 *
 * At the leaves v has 15 fractional bits and u has 24, and from their product on there are 7.
 * Before that, a point has one more for each level at which it is yet to be multiplied by a root.
 * With v centred, |v| <= 64 * 512 sqrt 2 and |u| <= 64 sqrt 2 at a leaf, so nothing overflows.
 *
 * A coefficient's error is at most the mean of the leaves' errors, plus 10 / 2^7 from the way back.
 * At a leaf, for any operands:
 *   - rounding the products adds 12 / 2^7;
 *   - v is out by 36 / 2^15 a point, and the mean sum of |u| over a leaf is at most 46;
 *   - u is out by 190 / 2^24 in all, and the mean of |v| is at most 5,793.
 * Both means follow from Parseval's identity. That comes to less than 0.3. */
#include "backend/armv7m/fourier.h"

#ifdef PQLIZARD_ARM_DSP

typedef struct __attribute__((may_alias)) {
    int32_t re, im;
} fourier_point;

/* For X^4m - w^4: w^2 and w. Its four children are modulo X^m less w, -w, iw and -iw. */
typedef struct {
    fourier_point square, root;
} fourier_node;

/* butterflies.S */
typedef void fourier_pass(fourier_point *points, const fourier_node *node);
fourier_pass pqlizard_fourier_forward512, pqlizard_fourier_forward128, pqlizard_fourier_forward32;
fourier_pass pqlizard_fourier_inverse512, pqlizard_fourier_inverse128, pqlizard_fourier_inverse32;
void pqlizard_fourier_leaf(fourier_point *v, const fourier_point *u, int32_t re, int32_t im);
void pqlizard_fourier_scatter(fourier_point *points, const void *u, unsigned weight, unsigned turn);
void pqlizard_fourier_round(uint16_t *out, const int32_t *part);

/* The tree, level by level, from w^4 = i. A child's w has a quarter of the angle of its w^4. */
static const fourier_node fourier_nodes[1 + 4 + 16] = {
    {{1518500250, 1518500250}, {1984016189, 821806413}},
    {{2106220352, 418953276}, {2137142927, 210490206}},
    {{-418953276, 2106220352}, {1362349204, 1660027308}},
    {{1193077991, 1785567396}, {1893911494, 1012316784}},
    {{-1785567396, 1193077991}, {623381598, 2055013723}},
    {{2144896910, 105372028}, {2146836866, 52701887}},
    {{-105372028, 2144896910}, {1480777044, 1555308768}},
    {{1442161874, 1591180426}, {1963250501, 870249095}},
    {{-1591180426, 1442161874}, {772868706, 2003586779}},
    {{1941302225, 918167572}, {2095304370, 470516330}},
    {{-918167572, 1941302225}, {1148898640, 1814309216}},
    {{723465451, 2021950484}, {1755750017, 1236538675}},
    {{-2021950484, 723465451}, {367137861, 2115867626}},
    {{2083126254, 521795963}, {2131333572, 262874923}},
    {{-521795963, 2083126254}, {1321199781, 1692961062}},
    {{1104027237, 1841958164}, {1868497586, 1058490808}},
    {{-1841958164, 1104027237}, {572761285, 2069693342}},
    {{1724875040, 1279254516}, {2039096241, 673626408}},
    {{-1279254516, 1724875040}, {965532978, 1918184581}},
    {{315101295, 2124240380}, {1626093616, 1402678000}},
    {{-2124240380, 315101295}, {157978697, 2141664948}},
};

/* The number of ones in a 6-bit number. */
PQLIZARD_INLINE unsigned fourier_ones(unsigned x)
{
    return ((0x32212110u >> x % 8u * 4u) + (0x32212110u >> x / 8u * 4u)) & 15u;
}

void pqlizard_fourier_load(void *v, const uint8_t *packed, unsigned offset)
{
    fourier_point *points = (fourier_point *)v + offset % 512u;
    pqlizard_word *part = (pqlizard_word *)(offset < 512u ? &points->re : &points->im);
    for (unsigned leaf = 0; leaf < 32; leaf += 2, packed += 20, part += 32) {
        unsigned shift = 15u + fourier_ones(offset % 512u / 8u + leaf);
        uint32_t room[5], held = 0;
        const pqlizard_word *words = pqlizard_arm_fetch(room, packed, 10);
        PQLIZARD_ARM_UNROLL
        for (unsigned i = 0; i < 16; i++) {
            int32_t centred = (int32_t)(pqlizard_arm_coefficient(words, i, 10, &held) << 22) >> 22;
            part[2 * i] = (uint32_t)centred << (shift + i / 8u);
        }
    }
}

static void fourier_product(fourier_point *v, const pqlizard_product *product)
{
    fourier_point *quarter_of_u = v + 512;
    pqlizard_fourier_forward512(v, fourier_nodes);
    for (unsigned i = 0; i < 4; i++) {
        fourier_point *quarter = v + 128 * i, *u = quarter_of_u, *part = quarter;
        const fourier_node *node = fourier_nodes + 1 + i, *child = fourier_nodes + 5 + 4 * i;
        pqlizard_arm_fill(u, 0, 128 * sizeof *u);
        pqlizard_fourier_scatter(u, product->u, product->weight,
                                 1u + 8u * (i % 2u) + 4u * (i / 2u));
        pqlizard_fourier_forward128(u, node);
        pqlizard_fourier_forward128(quarter, node);
        for (; part != quarter + 128; part += 32, u += 32, child++) {
            fourier_point w = child->root;
            pqlizard_fourier_forward32(u, child);
            pqlizard_fourier_forward32(part, child);
            pqlizard_fourier_leaf(part, u, w.re, w.im);
            pqlizard_fourier_leaf(part + 8, u + 8, -w.re, -w.im);
            pqlizard_fourier_leaf(part + 16, u + 16, -w.im, w.re);
            pqlizard_fourier_leaf(part + 24, u + 24, w.im, -w.re);
            pqlizard_fourier_inverse32(part, child);
        }
        pqlizard_fourier_inverse128(quarter, node);
    }
    pqlizard_fourier_inverse512(v, fourier_nodes);
}

void pqlizard_fourier_multiply(const pqlizard_product *product, uint16_t *out, unsigned offset)
{
    fourier_point *points = (fourier_point *)product->v;
    if (offset == 0)
        fourier_product(points, product);
    points += offset % 512u;
    pqlizard_fourier_round(out, offset < 512u ? &points->re : &points->im);
}

#endif

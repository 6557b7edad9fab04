/* Compares every multiplier, under many shuffles, with the product by definition. The operands
 * are exactly as long as they should be, so that a sanitizer sees any access past them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "brlwe/multiply.h"
#include "generator.h"

static uint32_t state = 1;

static void multiply_add(uint8_t *sum, const uint8_t *dense, const uint8_t *binary, unsigned n)
{
    for (unsigned j = 0; j < n; j++)
        for (unsigned i = 0; i < n && binary[j / 8] >> j % 8 & 1; i++)
            sum[(i + j) % n] = (uint8_t)(sum[(i + j) % n] + (i + j < n ? dense[i] : -dense[i]));
}

/* Returns how many multipliers and shuffles were right. */
static unsigned agreements(unsigned n, unsigned round)
{
    const pqlizard_brlwe_multiplier *multipliers[] = EVERY_MULTIPLIER;
    uint8_t dense[n], binary[n / 8], start[n], expected[n], sum[n];
    uint8_t work[PQLIZARD_BRLWE_WORK_BYTES(n)];
    const pqlizard_kem kem = {NULL, work, sizeof work, {xorshift_fill, &state}, NULL};
    unsigned right = 0;

    xorshift_fill(&state, start, n);
    xorshift_fill(&state, dense, n);
    xorshift_fill(&state, binary, n / 8);
    if (round < 256) {
        /* One of these values gives each sum of parts, negated or not, the fullest lanes. */
        memset(dense, (int)round, n);
        memset(binary, 0xFF, n / 8);
    }
    memcpy(expected, start, n);
    multiply_add(expected, dense, binary, n);

    for (unsigned m = 0; m < 5; m++) {
        pqlizard_brlwe brlwe = {.n = n, .multiplier = multipliers[m]};
        pqlizard_call call;
        brlwe.shuffle = (pqlizard_brlwe_shuffle)(round % 8 < 3 ? round % 8 : 0);
        memcpy(sum, start, n);
        pqlizard_begin_work(&call, &kem);
        pqlizard_brlwe_multiply_add(&call, &brlwe, sum, dense, binary);
        right += pqlizard_end(&call) == PQLIZARD_OK && memcmp(sum, expected, n) == 0;
    }
    return right;
}

int main(int argc, char **argv)
{
    unsigned right = 0;

    if (argc != 3)
        return 2;
    for (unsigned round = 0; round < strtoul(argv[2], NULL, 10); round++)
        right += agreements(strcmp(argv[1], "256") == 0 ? 256 : 512, round);
    printf("%u\n", right);
    return 0;
}

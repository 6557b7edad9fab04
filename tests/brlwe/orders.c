/* `orders COUNT TIMES` prints that many permutations of COUNT in hex, one a line. With a third
 * argument, it plants the usual fault of reducing a random byte modulo the bound. */
#include <stdio.h>
#include <stdlib.h>

#include "brlwe/shuffle.h"
#include "generator.h"

static uint32_t state = 1;

static void draw_biased_order(uint8_t *order, unsigned count)
{
    for (unsigned value = 0; value < count; value++) {
        uint8_t draw;
        xorshift_fill(&state, &draw, 1);
        order[value] = order[draw % (value + 1)];
        order[draw % (value + 1)] = (uint8_t)value;
    }
}

int main(int argc, char **argv)
{
    static uint8_t work[1024], order[256];
    const pqlizard_kem kem = {NULL, work, sizeof work, {xorshift_fill, &state}, NULL};
    pqlizard_call call;

    if (argc < 3)
        return 2;
    unsigned count = (unsigned)strtoul(argv[1], NULL, 10);
    pqlizard_begin_work(&call, &kem);
    for (unsigned long times = strtoul(argv[2], NULL, 10); times; times--) {
        if (argc > 3)
            draw_biased_order(order, count);
        else
            pqlizard_brlwe_draw_order(&call, order, count);
        for (unsigned i = 0; i < count; i++)
            printf("%02x", order[i]);
        puts("");
    }
    return pqlizard_end(&call);
}

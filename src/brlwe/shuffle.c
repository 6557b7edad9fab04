/* Fisher-Yates, inside out: each value in turn takes a uniform place among those so far.
 *
 * A random byte x gives the place ⌊x·bound / 256⌋. As in Lemire's method, that is exactly uniform
 * if x is rejected when x·bound mod 256 < 256 mod bound. */
#include "brlwe/shuffle.h"

#include "base/mask.h"

#ifdef PQLIZARD_RESEARCH

/* The source is asked for many bytes at once, since each request may cost it a whole hash. */
#define SHUFFLE_TOP_UP_BYTES 32u
/* A working source needs more with probability below 2^-256. A stuck one might never finish. */
#define SHUFFLE_MAX_REQUESTS 32u

/* Inserts from `value` on, until the draws or the values run out. Returns the next value. */
static PQLIZARD_NOINLINE unsigned shuffle_insert(uint8_t *order, unsigned value, unsigned count,
                                                 const uint8_t *draws, const uint8_t *end)
{
    /* 256 = quotient·bound + remainder, kept true without a division as the bound grows. */
    int quotient = 0, remainder = 256;

    for (; remainder > (int)value; remainder -= (int)value + 1)
        quotient++;
    do {
        unsigned scaled = *draws++ * (value + 1);
        if ((uint8_t)scaled < remainder)
            continue;
        order[value] = order[scaled >> 8];
        order[scaled >> 8] = (uint8_t)value;
        if (++value == count)
            break;
        for (remainder -= quotient; remainder < 0; remainder += (int)value + 1)
            quotient = (int)pqlizard_hide((unsigned)quotient - 1); /* or Clang would divide */
    } while (draws != end);
    return value;
}

void pqlizard_brlwe_draw_order(pqlizard_call *call, uint8_t *order, unsigned count)
{
    /* Enough for the draws and their rejections, nearly always. */
    size_t length = count + count / 8 + (count / 4) * (count / 4) / 64, mark = call->used;
    unsigned placed = 1;

    order[0] = 0;
    for (unsigned requests = 0; placed < count; requests++) {
        pqlizard_require(call, requests < SHUFFLE_MAX_REQUESTS, PQLIZARD_ERROR_RANDOM);
        const uint8_t *draws = pqlizard_take_random(call, NULL, length);
        if (!draws)
            return;
        placed = shuffle_insert(order, placed, count, draws, draws + length);
        length = SHUFFLE_TOP_UP_BYTES;
        call->used = mark;
    }
}
#endif

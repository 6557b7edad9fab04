/* A quick, seeded stand-in for a random source: xorshift32, whose state must not be zero. */
#ifndef TESTS_BRLWE_GENERATOR_H
#define TESTS_BRLWE_GENERATOR_H

#include <stddef.h>
#include <stdint.h>

static inline int xorshift_fill(void *state, uint8_t *out, size_t length)
{
    uint32_t *x = state;
    while (length--) {
        *x ^= *x << 13;
        *x ^= *x >> 17;
        *x ^= *x << 5;
        *out++ = (uint8_t)(*x * 0x9E3779B1u >> 24);
    }
    return 0;
}

#define EVERY_MULTIPLIER                                                                           \
    {                                                                                              \
        &pqlizard_brlwe_schoolbook, &pqlizard_brlwe_karatsuba2, &pqlizard_brlwe_karatsuba3,        \
            &pqlizard_brlwe_karatsuba4, &pqlizard_brlwe_karatsuba3_integrated                      \
    }

#endif

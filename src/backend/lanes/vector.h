/* 8 or 16 lanes, in the vector extension of GCC and Clang. */
#ifndef PQLIZARD_BACKEND_LANES_VECTOR_H
#define PQLIZARD_BACKEND_LANES_VECTOR_H

typedef uint16_t lanes __attribute__((vector_size(2 * PQLIZARD_LANES)));
typedef lanes lanes_held; /* lanes in a register, where a scalar may have more bits */
typedef int16_t lanes_signed __attribute__((vector_size(2 * PQLIZARD_LANES)));
typedef lanes lanes_in_memory __attribute__((aligned(1), may_alias));

#define PQLIZARD_LANES_UNROLL PQLIZARD_UNROLL_FULLY

#if PQLIZARD_LANES == 16
#include "backend/avx2/shuffles.h"
#else

#ifdef __clang__
#define PQLIZARD_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PQLIZARD_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (lanes){__VA_ARGS__})
#endif

/* The high halves of the 32-bit products. */
PQLIZARD_INLINE lanes lanes_multiply_high(lanes a, lanes b)
{
    for (unsigned i = 0; i < PQLIZARD_LANES; i++)
        a[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
    return a;
}

#define PQLIZARD_WINDOW(a, b, i)                                                                   \
    PQLIZARD_SHUFFLE(a, b, (i), (i) + 1, (i) + 2, (i) + 3, (i) + 4, (i) + 5, (i) + 6, (i) + 7)

/* Moves x up by `steps` lanes, filling from the top of `before`. steps is 0 or a power of two below
 * PQLIZARD_LANES. As two shifts, it suits SSE2, which has no instruction for it. */
PQLIZARD_INLINE lanes lanes_slide(lanes before, lanes x, unsigned steps)
{
    const lanes zero = {0};
    switch (steps) {
    case 1:
        return PQLIZARD_WINDOW(before, zero, 7) | PQLIZARD_WINDOW(zero, x, 7);
    case 2:
        return PQLIZARD_WINDOW(before, zero, 6) | PQLIZARD_WINDOW(zero, x, 6);
    case 4:
        return PQLIZARD_WINDOW(before, zero, 4) | PQLIZARD_WINDOW(zero, x, 4);
    default:
        return x;
    }
}

/* Interleaves the low halves, or the high halves, of each group of eight lanes. */
PQLIZARD_INLINE lanes lanes_zip(lanes a, lanes b, unsigned high)
{
    return high ? PQLIZARD_SHUFFLE(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
                : PQLIZARD_SHUFFLE(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

/* Fills each group of eight lanes from memory, the groups lying `stride` apart. */
PQLIZARD_INLINE lanes lanes_gather(const uint16_t *in, size_t stride)
{
    (void)stride;
    return *(const lanes_in_memory *)in;
}
#endif

PQLIZARD_INLINE lanes lanes_all(unsigned x)
{
    return (lanes){0} + (uint16_t)x;
}

PQLIZARD_INLINE lanes lanes_multiply(lanes a, lanes b)
{
    return a * b;
}

/* Comparisons give 0xFFFF or 0 in each lane. Their operands are below 2^15. */
PQLIZARD_INLINE lanes lanes_less(lanes a, lanes b)
{
    return (lanes)((lanes_signed)a < (lanes_signed)b);
}

PQLIZARD_INLINE lanes lanes_equal(lanes a, lanes b)
{
    return (lanes)(a == b);
}

/* Little-endian values. */
PQLIZARD_INLINE lanes lanes_load_bytes(const uint8_t *in)
{
    return *(const lanes_in_memory *)in;
}

/* Pins a running sum to a register. Compilers otherwise reorder long sums, and spill their terms.
 */
PQLIZARD_INLINE void lanes_settle(lanes *x)
{
#ifdef __SSE2__
    __asm__("" : "+x"(*x));
#else
    __asm__("" : "+w"(*x));
#endif
}

enum { lanes_transposed = 8 };

/* Transposes each group of eight lanes. */
PQLIZARD_INLINE void lanes_transpose_held(lanes rows[8])
{
    PQLIZARD_LANES_UNROLL
    for (unsigned stage = 0; stage < 3; stage++) {
        lanes before[8];
        PQLIZARD_LANES_UNROLL
        for (unsigned i = 0; i < 8; i++)
            before[i] = rows[i];
        PQLIZARD_LANES_UNROLL
        for (unsigned i = 0; i < 8; i++)
            rows[i] = lanes_zip(before[i / 2], before[i / 2 + 4], i % 2);
    }
}

/* Turns PQLIZARD_LANES rows of `lanes_transposed` values into that many rows. */
PQLIZARD_INLINE void lanes_transpose(uint16_t *out, size_t out_stride, const uint16_t *in,
                                     size_t in_stride)
{
    lanes rows[8];
    PQLIZARD_LANES_UNROLL
    for (size_t i = 0; i < 8; i++)
        rows[i] = lanes_gather(in + i * in_stride, 8 * in_stride);
    lanes_transpose_held(rows);
    PQLIZARD_LANES_UNROLL
    for (size_t i = 0; i < 8; i++)
        *(lanes_in_memory *)(out + i * out_stride) = rows[i];
}

#endif

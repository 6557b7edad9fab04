/* One lane: plain C. vector.h says what each operation does. */
#ifndef PQLIZARD_BACKEND_LANES_SCALAR_H
#define PQLIZARD_BACKEND_LANES_SCALAR_H

typedef uint16_t lanes;
typedef unsigned lanes_held;

/* For loops over the lanes of a few vectors, which are long here. */
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 8)
#define PQLIZARD_LANES_UNROLL _Pragma("GCC unroll 8")
#else
#define PQLIZARD_LANES_UNROLL
#endif

PQLIZARD_INLINE lanes lanes_all(unsigned x)
{
    return (lanes)x;
}

PQLIZARD_INLINE lanes lanes_multiply(lanes a, lanes b)
{
    return (lanes)((unsigned)a * b);
}

PQLIZARD_INLINE lanes lanes_multiply_high(lanes a, lanes b)
{
    return (lanes)((uint32_t)a * b >> 16);
}

PQLIZARD_INLINE lanes lanes_less(lanes a, lanes b)
{
    if (sizeof(unsigned) >= 4)
        return (lanes)((uint32_t)pqlizard_hide((unsigned)a - b) >> 16);
    return (lanes)(0u - pqlizard_hide((lanes)(a - b) >> 15));
}

PQLIZARD_INLINE lanes lanes_equal(lanes a, lanes b)
{
    return lanes_less(a ^ b, 1);
}

PQLIZARD_INLINE lanes lanes_load_bytes(const uint8_t *in)
{
    return pqlizard_load16(in);
}

PQLIZARD_INLINE lanes lanes_slide(lanes before, lanes x, unsigned steps)
{
    return steps ? before : x;
}

PQLIZARD_INLINE void lanes_settle(lanes_held *x)
{
#ifdef __GNUC__
    __asm__ volatile("" : "+r"(*x));
#else
    (void)x;
#endif
}

enum { lanes_transposed = 1 };

PQLIZARD_INLINE void lanes_transpose(uint16_t *out, size_t out_stride, const uint16_t *in,
                                     size_t in_stride)
{
    (void)out_stride;
    (void)in_stride;
    *out = *in;
}

#endif

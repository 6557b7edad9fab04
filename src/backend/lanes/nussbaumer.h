/* Nussbaumer's multiplication modulo X^n + 1 and 2^10, for n = 512 or 1024.
 *
 * With m = n / 32 and y = X^m, a polynomial is m blocks: coefficient m j + i is coefficient j of
 * block i. Their product as polynomials in X has 2m - 1 blocks, which a Fourier transform of 2m
 * points over the blocks finds with only additions. Undoing it multiplies by 2m <= 64, which
 * spends just the six bits that a 16-bit lane has above 2^10.
 *
 * The transform is two passes of eight points, with block i = 8 high + low and point b + 8 c:
 *
 *   1. for each low, transform over high, giving b;
 *   2. multiply by y^(low b);
 *   3. for each b, transform over low, giving c.
 *
 * Step 2 is free: step 1 stores a block beside its negative, and step 3 loads it from part way in.
 * points.h gives the order of the result. */
#ifndef PQLIZARD_BACKEND_LANES_NUSSBAUMER_H
#define PQLIZARD_BACKEND_LANES_NUSSBAUMER_H

#include "backend/lanes/block.h"
#include "backend/lanes/karatsuba.h"

typedef struct {
    uint16_t doubled[8][8][2 * block_length]; /* between the passes, by b and low */
    uint16_t blocks[32][block_length];
} nussbaumer_scratch;

/* Stores x so that nussbaumer_turned() can load it times y^power, for powers of this sign and at
 * most `reach` in size. Those see only so much of the negative. */
PQLIZARD_INLINE void nussbaumer_double(uint16_t *doubled, const block *x, int sign, unsigned reach)
{
    block_store(doubled + (sign > 0 ? block_length : 0), x);
    PQLIZARD_UNROLL_FULLY
    for (size_t i = 0; i < block_vectors; i++) {
        if (sign > 0 && block_length - (i + 1) * block_step < reach)
            lanes_store(doubled + i * block_step, -x->part[i]);
        if (sign < 0 && i * block_step < reach)
            lanes_store(doubled + block_length + i * block_step, -x->part[i]);
    }
}

PQLIZARD_INLINE const uint16_t *nussbaumer_turned(const uint16_t *doubled, int sign, int power)
{
    return doubled + (sign > 0 ? block_length : 0) - power;
}

/* Transposes a matrix of `rows` by `columns`, taking only the first `wanted` columns. */
PQLIZARD_INLINE void nussbaumer_transpose(uint16_t *out, const uint16_t *in, size_t rows,
                                          size_t columns, size_t wanted)
{
    for (size_t row = 0; row < rows; row += PQLIZARD_LANES)
        for (size_t column = 0; column < wanted; column += lanes_transposed)
            lanes_transpose(out + column * rows + row, rows, in + row * columns + column, columns);
}

/* Step 1, for a polynomial of 8 * highs blocks. */
PQLIZARD_INLINE void nussbaumer_spread(nussbaumer_scratch *scratch, const uint16_t *coefficients,
                                       size_t highs)
{
    nussbaumer_transpose(scratch->blocks[0], coefficients, block_length, 8 * highs, 8 * highs);
    for (size_t at = 0; at < (size_t)8 * block_slices; at++) {
        size_t low = at / block_slices, slice = at % block_slices;
        const uint16_t *in[8] = {0};
        block x[4];
        PQLIZARD_UNROLL_FULLY
        for (size_t high = 0; high < highs; high++)
            in[high] = scratch->blocks[8 * high + low] + slice;
        PQLIZARD_UNROLL_FULLY
        for (size_t i = 0; i < 2 * highs; i++) {
            int b = (int)nussbaumer_b[i];
            if (i % 4 == 0)
                block_fourier(x, in, (1u << highs) - 1u, (unsigned)b % 2);
            nussbaumer_double(scratch->doubled[i][low] + slice, &x[block_output((unsigned)b)], b,
                              7u * (unsigned)(b < 0 ? -b : b));
        }
    }
}

/* Steps 2 and 3 for the i-th b, into eight blocks. */
PQLIZARD_INLINE void nussbaumer_split(uint16_t *out, const nussbaumer_scratch *scratch, size_t i)
{
    int b = (int)nussbaumer_b[i];
    for (size_t slice = 0; slice < block_slices; slice++) {
        const uint16_t *in[8];
        PQLIZARD_UNROLL_FULLY
        for (int low = 0; low < 8; low++)
            in[low] = nussbaumer_turned(scratch->doubled[i][low] + slice, b, low * b);
        PQLIZARD_UNROLL_FULLY
        for (unsigned parity = 0; parity < 2; parity++) {
            block x[4];
            block_fourier(x, in, 0xFF, parity);
            PQLIZARD_UNROLL_FULLY
            for (size_t c = parity; c < 8; c += 2)
                block_store(out + c * block_length + slice, &x[block_output((unsigned)c)]);
        }
    }
}

/* `out` has 2n values, and may overlap the coefficients. */
PQLIZARD_NOINLINE static void nussbaumer_forward(uint16_t *out, const uint16_t *coefficients,
                                                 size_t n, nussbaumer_scratch *scratch)
{
    if (n == 1024)
        nussbaumer_spread(scratch, coefficients, 4);
    else
        nussbaumer_spread(scratch, coefficients, 2);

    for (size_t i = 0; i < n / 128; i++) {
        if (PQLIZARD_LANES == 1) { /* one lane needs no transposing */
            nussbaumer_split(out + 8 * i * block_length, scratch, i);
            continue;
        }
        nussbaumer_split(scratch->blocks[8 * (i % 4)], scratch, i);
        for (size_t point = 0; i % 4 == 3 && point < 32; point += PQLIZARD_LANES)
            nussbaumer_transpose(out + (8 * (i - 3) + point) * block_length, scratch->blocks[point],
                                 PQLIZARD_LANES, block_length, block_length);
    }
}

/* Undoes step 3 for the i-th b, given the sign of -b. */
PQLIZARD_INLINE void nussbaumer_join(nussbaumer_scratch *scratch, const uint16_t *points, size_t i,
                                     int sign)
{
    for (size_t slice = 0; slice < block_slices; slice++) {
        const uint16_t *in[8];
        PQLIZARD_UNROLL_FULLY
        for (size_t c = 0; c < 8; c++)
            in[c] = points + c * block_length + slice;
        PQLIZARD_UNROLL_FULLY
        for (unsigned parity = 0; parity < 2; parity++) {
            block x[4];
            block_fourier(x, in, 0xFF, parity);
            PQLIZARD_UNROLL_FULLY
            for (unsigned low = parity; low < 8; low += 2)
                nussbaumer_double(scratch->doubled[i][low] + slice, &x[block_output(0u - low)],
                                  sign, 4 * low);
        }
    }
}

/* Stores the first parts of (lower + y upper) / 2^shift. A slice takes its upper from the slice
 * before, kept in `carry`. */
PQLIZARD_INLINE void nussbaumer_fold(uint16_t *out, block lower, block upper, block *carry,
                                     size_t slice, unsigned shift, size_t parts)
{
    block turned = block_slices == 1 ? upper : *carry;
    if (block_slices == 1)
        block_turn(&turned, 1);
    if (slice + 1 == block_slices)
        block_turn(&upper, 8);
    *carry = upper;
    PQLIZARD_UNROLL_FULLY
    for (size_t k = 0; k < parts; k++)
        lanes_store(out + slice + k * block_step, (lanes)(lower.part[k] + turned.part[k]) >> shift);
}

/* Undoes steps 2 and 1, and folds the upper blocks onto the lower ones by X^m = y. The outputs must
 * lie in the first `parts` parts of the blocks. */
PQLIZARD_INLINE void nussbaumer_gather(uint16_t *out, nussbaumer_scratch *scratch, unsigned highs,
                                       size_t outputs, size_t parts)
{
    block carry[4] = {0};
    for (int low = 0; low < 8; low++) {
        /* Slices start with an extra run of the last one, for the carry into the first. */
        for (size_t run = block_slices == 1; run <= block_slices; run++) {
            size_t slice = (run - 1) % block_slices;
            const uint16_t *in[8] = {0};
            PQLIZARD_UNROLL_FULLY
            for (unsigned i = 0; i < 2 * highs; i++) {
                int b = (int)nussbaumer_b[i];
                in[(unsigned)b % 8] =
                    nussbaumer_turned(scratch->doubled[i][low] + slice, -b, -low * b);
            }
            PQLIZARD_UNROLL_FULLY
            for (unsigned parity = 0; parity < 2; parity++) {
                block x[4];
                block_fourier(x, in, highs == 4 ? 0xFF : 0x55, parity);
                PQLIZARD_UNROLL_FULLY
                for (unsigned high = parity; high < highs; high += 2)
                    nussbaumer_fold(scratch->blocks[8 * high + (unsigned)low],
                                    x[block_output(0u - high)], x[block_output(0u - high - highs)],
                                    &carry[high], slice, 4 + highs / 2, parts);
            }
        }
    }
    nussbaumer_transpose(out, scratch->blocks[0], 8 * highs, block_length,
                         outputs >> (3 + highs / 2));
}

/* The first `outputs` coefficients, a multiple of n / 4, of the product of two transforms. */
PQLIZARD_NOINLINE static void nussbaumer_multiply(uint16_t *out, const uint16_t *u,
                                                  const uint16_t *v, size_t n, size_t outputs,
                                                  nussbaumer_scratch *scratch)
{
    for (size_t i = 0; i < n / 128; i++) {
        for (size_t point = 0; i % 2 == 0 && point < 16; point += PQLIZARD_LANES) {
            size_t at = (8 * i + point) * block_length;
            uint16_t *product = scratch->blocks[PQLIZARD_LANES == 1 ? point : 16];
            /* The next two parts of `doubled` are not yet in use. */
            karatsuba_multiply((lanes *)product, (const lanes *)(u + at), (const lanes *)(v + at),
                               (lanes *)scratch->doubled[i]);
            if (PQLIZARD_LANES > 1)
                nussbaumer_transpose(scratch->blocks[point], product, block_length, PQLIZARD_LANES,
                                     PQLIZARD_LANES);
        }
        if (nussbaumer_b[i] < 0)
            nussbaumer_join(scratch, scratch->blocks[8 * (i % 2)], i, 1);
        else
            nussbaumer_join(scratch, scratch->blocks[8 * (i % 2)], i, -1);
    }
    if (n == 512)
        nussbaumer_gather(out, scratch, 2, outputs, block_vectors);
    else if (outputs == n / 4)
        nussbaumer_gather(out, scratch, 4, n / 4, 1);
    else
        nussbaumer_gather(out, scratch, 4, outputs, block_vectors);
}

#endif

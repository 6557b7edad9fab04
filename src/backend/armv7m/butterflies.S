/* The inner loops of the Cortex-M4's Fourier multiplier; fourier.c has the method and the bounds.
 *
 * A point is two words, real part first. Roots of unity have 31 fractional bits, and smmlar keeps
 * the rounded top word of a product, so multiplying by a root also halves. */
#include "backend/arm/asm.h"

#ifdef PQLIZARD_ARM_DSP

/* x + wy goes to (t, yr) and x - wy to (xr, yi), which frees xi. y has twice the scale of x. */
.macro split xr, xi, yr, yi, t, wr, wi
    smmlar  \t, \wr, \yr, \xr
    smmlsr  \t, \wi, \yi, \t
    smmlar  \yr, \wi, \yr, \xi
    smmlar  \yr, \wr, \yi, \yr
    rsb     \yi, \yr, \xi, lsl #1
    rsb     \xr, \t, \xr, lsl #1
.endm

/* The same with the root iw. */
.macro split_i xr, xi, yr, yi, t, wr, wi
    smmlsr  \t, \wi, \yr, \xr
    smmlsr  \t, \wr, \yi, \t
    smmlar  \yr, \wr, \yr, \xi
    smmlsr  \yr, \wi, \yi, \yr
    rsb     \yi, \yr, \xi, lsl #1
    rsb     \xr, \t, \xr, lsl #1
.endm

/* Half of (dr, di) over w goes to (t, di), which frees dr. */
.macro unturn dr, di, t, wr, wi
    smmulr  \t, \dr, \wr
    smmlar  \t, \di, \wi, \t
    smmulr  \di, \di, \wr
    smmlsr  \di, \dr, \wi, \di
.endm

/* (x + y) / 2 stays in x, and (x - y) / 2w goes to (t, yi), which frees yr. */
.macro merge xr, xi, yr, yi, t, wr, wi
    sub     \yr, \xr, \yr
    sub     \yi, \xi, \yi
    sub     \xr, \xr, \yr, asr #1
    sub     \xi, \xi, \yi, asr #1
    unturn  \yr, \yi, \t, \wr, \wi
.endm

/* The same with the root iw: the difference goes to (t, yr), which frees yi. */
.macro merge_i xr, xi, yr, yi, t, wr, wi
    sub     \yr, \yr, \xr
    sub     \yi, \xi, \yi
    add     \xr, \xr, \yr, asr #1
    sub     \xi, \xi, \yi, asr #1
    unturn  \yi, \yr, \t, \wr, \wi
.endm

.macro store_points stride, r0r, r0i, r1r, r1i, r2r, r2i, r3r, r3i
    str     \r1r, [r0, #(8 * \stride)]
    str     \r1i, [r0, #(8 * \stride + 4)]
    str     \r2r, [r0, #(16 * \stride)]
    str     \r2i, [r0, #(16 * \stride + 4)]
    str     \r3r, [r0, #(24 * \stride)]
    str     \r3i, [r0, #(24 * \stride + 4)]
    str     \r0i, [r0, #4]
    str     \r0r, [r0], #8
.endm

/* Two levels at once, on the points in r1 to r8, with the node's roots in r9 to r12. */
.macro forward stride
    split   r1, r2, r5, r6, lr, r9, r10
    split   r3, r4, r7, r8, r2, r9, r10
    split   lr, r5, r2, r7, r4, r11, r12
    split_i r1, r6, r3, r8, r5, r11, r12
    store_points \stride, r4, r2, lr, r7, r5, r3, r1, r8
.endm

.macro inverse stride
    merge   r1, r2, r3, r4, lr, r11, r12
    merge_i r5, r6, r7, r8, r3, r11, r12
    merge   r1, r2, r5, r6, r8, r9, r10
    merge   lr, r4, r3, r7, r5, r9, r10
    store_points \stride, r1, r2, lr, r4, r8, r6, r5, r7
.endm

/* (point *points, const node *node): one node of 4 * stride points. */
.macro pass direction, stride
    push    {r4-r11, lr}
    add     r2, r0, #(8 * \stride - 8)
    push    {r2}
    ldm     r1, {r9-r12}
1:  ldr     lr, [sp]
    ldr     r1, [r0]
    ldr     r2, [r0, #4]
    ldr     r3, [r0, #(8 * \stride)]
    ldr     r4, [r0, #(8 * \stride + 4)]
    ldr     r5, [r0, #(16 * \stride)]
    ldr     r6, [r0, #(16 * \stride + 4)]
    ldr     r7, [r0, #(24 * \stride)]
    ldr     r8, [r0, #(24 * \stride + 4)]
    cmp     r0, lr                  /* Nothing below changes the flags. */
    \direction \stride
    bne     1b
    pop     {r3-r11, pc}
.endm

#define PASS(direction, points)                                                                    \
    PQLIZARD_ASM_FUNCTION(pqlizard_fourier_##direction##points)                                    \
    pass direction, (points / 4);                                                                  \
    PQLIZARD_ASM_END(pqlizard_fourier_##direction##points)

PASS(forward, 512)
PASS(forward, 128)
PASS(forward, 32)
PASS(inverse, 32)
PASS(inverse, 128)
PASS(inverse, 512)

/* sum += window * (r3, r4), or = if `first`. */
.macro accumulate sr, si, wr, wi, first
    .if \first
    smmulr  \sr, \wr, r3
    smmulr  \si, \wr, r4
    .else
    smmlar  \sr, \wr, r3, \sr
    smmlar  \si, \wr, r4, \si
    .endif
    smmlsr  \sr, \wi, r4, \sr
    smmlar  \si, \wi, r3, \si
.endm

/* Adds u[j] times v[k - j], loaded into `new`, to output k, and times v[k + 1 - j] to the next. */
.macro step j, newr, newi, oldr, oldi
    ldr     r3, [r1, #(8 * \j)]
    ldr     r4, [r1, #(8 * \j + 4)]
    ldr     \newr, [r2, #(8 * (7 - \j))]
    ldr     \newi, [r2, #(8 * (7 - \j) + 4)]
    accumulate r9, r10, \newr, \newi, (\j==0)
    accumulate r11, r12, \oldr, \oldi, (\j==0)
.endm

/* (point v[8], const point u[8], int32_t root_re, int32_t root_im): v = u v modulo X^8 - root.
 * The frame holds v[-7] to v[7], where v[k - 8] is root times v[k]. */
PQLIZARD_ASM_FUNCTION(pqlizard_fourier_leaf)
    push    {r4-r11, lr}
    sub     sp, #132
    mov     r4, sp
    add     lr, r0, #64
1:  ldm     r0!, {r5-r8}
    smmulr  r9, r5, r2
    smmlsr  r9, r6, r3, r9
    smmulr  r10, r5, r3
    smmlar  r10, r6, r2, r10
    smmulr  r11, r7, r2
    smmlsr  r11, r8, r3, r11
    smmulr  r12, r7, r3
    smmlar  r12, r8, r2, r12
    .irp half, r9, r10, r11, r12
    add     \half, \half
    .endr
    str     r5, [r4, #64]
    str     r6, [r4, #68]
    str     r7, [r4, #72]
    str     r8, [r4, #76]
    stm     r4!, {r9-r12}
    cmp     r0, lr
    bne     1b

    add     r2, sp, #8
    subs    r0, #64
2:  ldr     r7, [r2, #64]
    ldr     r8, [r2, #68]
    .irp j, 0, 2, 4, 6
    step    \j, r5, r6, r7, r8
    step    (\j + 1), r7, r8, r5, r6
    .endr
    adds    r2, #16
    stm     r0!, {r9-r12}
    cmp     r0, lr
    bne     2b
    add     sp, #132
    pop     {r4-r11, pc}
PQLIZARD_ASM_END(pqlizard_fourier_leaf)

/* Adds the term X^exponent, its point's scale times a 16th root of unity. The frame holds sines,
 * and then each leaf's scale. */
.macro scatter exponent
    lsrs    r5, \exponent, #7
    muls    r5, r3
    and     r9, \exponent, #127
    add     r5, sp, r5, lsr #26
    add     r9, r0, r9, lsl #3
    ubfx    \exponent, \exponent, #3, #4
    ldr     r10, [r5, #16]
    ldr     r5, [r5]
    ldrb    \exponent, [r8, \exponent]
    ldr     r11, [r9]
    ldr     r12, [r9, #4]
    mla     r11, r10, \exponent, r11
    mla     r12, r5, \exponent, r12
    str     r11, [r9]
    str     r12, [r9, #4]
.endm

/* (point *points, const pqlizard_sparse_terms *u, unsigned weight, unsigned turn): adds u modulo
 * X^128 - exp(i pi turn / 8). Secrets index the tables, so they are copied to the stack. */
PQLIZARD_ASM_FUNCTION(pqlizard_fourier_scatter)
    push    {r4-r11, lr}
    adr     lr, 3f
    .rept 3
    ldmdb   lr!, {r4-r11}
    push    {r4-r11}
    .endr
    add     r8, sp, #80
    lsls    r3, #28                 /* Angles are kept in the top four bits, where they wrap. */
    ldrh    r4, [r1], #2
    adds    lr, r1, r2
1:  ldrh    r7, [r1, r2]
    ldrh    r6, [r1], #2
    subs    r7, r4, r7
    subs    r6, r4, r6
    add     r6, #1024
    scatter r6
    scatter r7
    cmp     r1, lr
    bne     1b
    add     sp, #96
    pop     {r4-r11, pc}

    .balign 4
    /* sin(pi k / 8), with 24 fractional bits */
    .word   0, 6420363, 11863283, 15500126, 16777216, 15500126, 11863283, 6420363
    .word   0, -6420363, -11863283, -15500126, -16777216, -15500126, -11863283, -6420363
    .word   0, 6420363, 11863283, 15500126
    .byte   1, 2, 2, 4, 2, 4, 4, 8, 2, 4, 4, 8, 4, 8, 8, 16
3:
PQLIZARD_ASM_END(pqlizard_fourier_scatter)

/* (uint16_t out[256], const int32_t *part): rounds every other word to an integer. */
PQLIZARD_ASM_FUNCTION(pqlizard_fourier_round)
    push    {r4-r10, lr}
    add     r12, r0, #512
    mov     lr, #(1 << (32 - 7))
1:  .irp i, 3, 4, 5, 6, 7, 8, 9
    ldr     r\i, [r1, #(8 * (\i - 2))]
    .endr
    ldr     r2, [r1], #64
    .irp i, 3, 4, 5, 6, 7, 8, 9, 2
    smmulr  r\i, r\i, lr
    .endr
    .irp i, 3, 4, 5, 6, 7, 8, 9
    strh    r\i, [r0, #(2 * (\i - 2))]
    .endr
    strh    r2, [r0], #16
    cmp     r0, r12
    bne     1b
    pop     {r4-r10, pc}
PQLIZARD_ASM_END(pqlizard_fourier_round)

#endif

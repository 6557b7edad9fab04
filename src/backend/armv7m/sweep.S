/* The inner loop of the sparse multiplier for ARMv7-M; sparse/sparse.h has the method.
 *
 * Eight words of sums stay in r6 to r12 and lr while every row is added to them. r0 walks the list
 * of rows, and r1 is the row in hand. Only the nulls in that list decide a branch. */
#include "backend/arm/asm.h"

#ifdef PQLIZARD_BACKEND_ARMV7M

/* The frame. */
#define OUT   0
#define ROWS  4
#define ENTRY 8
#define END   12

.macro each_sum action, arguments:vararg
    .irp sum, r6, r7, r8, r9, r10, r11, r12, lr
    \action \sum, \arguments
    .endr
.endm

/* Two 10-bit lanes at bits 0 and 22. The bias keeps the low one from borrowing. */
.macro add2 sum, word
    add     \sum, \word
.endm
.macro negate2 sum, unused
    rsb     \sum, \sum, #(1 << 20)
.endm
.macro finish2 sum, unused
    lsr     r2, \sum, #22
    bfi     \sum, r2, #16, #16
.endm

/* Three 8-bit lanes at bits 0, 12 and 24, whose carries are cleared after every eight rows. */
.macro add3 sum, word
    add     \sum, \word
.endm
.macro clear3 sum, carries
    bic     \sum, \carries
.endm
.macro negate3 sum, bias
    sub     \sum, \bias, \sum
.endm

/* Four bytes. */
.macro add4 sum, word
    uadd8   \sum, \sum, \word
.endm
.macro negate4 sum, zero
    usub8   \sum, \zero, \sum
.endm

/* Adds eight words of a row, stores its pointer moved on for the next block, and takes the next
 * row. Loads that follow one another take one cycle each. */
.macro add_row lanes
    ldr     r3, [r1, #(4 * \lanes)]
    ldr     r4, [r1, #(8 * \lanes)]
    ldr     r5, [r1, #(12 * \lanes)]
    ldr     r2, [r1], #(32 * \lanes)
    add\lanes r7, r3
    add\lanes r8, r4
    add\lanes r9, r5
    add\lanes r6, r2
    str     r1, [r0]
    ldr     r2, [r1, #(-16 * \lanes)]
    ldr     r3, [r1, #(-12 * \lanes)]
    ldr     r4, [r1, #(-8 * \lanes)]
    ldr     r5, [r1, #(-4 * \lanes)]
    ldr     r1, [r0, #4]!
    add\lanes r10, r2
    add\lanes r11, r3
    add\lanes r12, r4
    add\lanes lr, r5
.endm

/* The same for two rows, r1 and r2. With r3 = 1, umaal adds two words in one cycle. */
.macro add_words sum, at
    ldr     r4, [r1, #\at]
    ldr     r5, [r2, #\at]
    umaal   \sum, r4, r5, r3
.endm

.macro add_two_rows
    ldr     r4, [r1], #64
    ldr     r5, [r2], #64
    umaal   r6, r4, r5, r3
    str     r1, [r0]
    str     r2, [r0, #4]
    add_words r7, -56
    add_words r8, -48
    add_words r9, -40
    add_words r10, -32
    add_words r11, -24
    ldr     r4, [r1, #-16]
    ldr     r5, [r2, #-16]
    ldr     r1, [r1, #-8]
    ldr     r2, [r2, #-8]
    umaal   r12, r4, r5, r3
    umaal   lr, r1, r2, r3
    ldr     r1, [r0, #8]!
    ldr     r2, [r0, #4]
.endm

.macro enter_rows paired
    .if \paired
    ldr     r2, [r0, #4]
    movs    r3, #1
    .endif
    ldr     pc, [sp, #ENTRY]
.endm

/* (pqlizard_word *out, const pqlizard_word **rows, unsigned half) */
.macro sweep lanes, paired=0
    push    {r4-r11, lr}
    /* A half that is no multiple of eight enters the unrolled loop part of the way through. */
    negs    r2, r2
    and     r2, #7
    adr     r4, 2f
    ldr     r3, [r4, #-4]
    muls    r2, r3
    add     r2, r4, r2, lsr #3
    adds    r2, #1
    add     r3, r0, #(32 * ((256 + 8 * \lanes - 1) / (8 * \lanes)))
    push    {r0-r3}

1:  ldr     r0, [sp, #ROWS]
    each_sum mov, #0
    ldr     r1, [r0]
    enter_rows \paired

    .balign 4
    .word   3f - 2f
2:  .if \paired
    .rept 4
    add_two_rows
    .endr
    .else
    .rept 8
    add_row \lanes
    .endr
    .endif
3:  .if \lanes == 3
    movw    r2, #0x0F00
    movt    r2, #0x00F0
    each_sum clear3, r2
    .endif
    cmp     r1, #0
    bne     2b

    ldr     r1, [r0, #8]!
    cbz     r1, 4f
    .if \lanes == 3
    movw    r2, #0x0100
    movt    r2, #0x0010
    .elseif \lanes == 4
    movs    r2, #0
    .endif
    each_sum negate\lanes, r2
    enter_rows \paired

4:  .if \lanes == 2
    each_sum finish2
    .endif
    ldr     r0, [sp, #OUT]
    ldr     r3, [sp, #END]
    stm     r0!, {r6-r12, lr}
    str     r0, [sp, #OUT]
    cmp     r0, r3
    bne     1b
    add     sp, #16
    pop     {r4-r11, pc}
.endm

PQLIZARD_ASM_FUNCTION(pqlizard_sparse_sweep10)
#ifdef PQLIZARD_ARM_DSP
    sweep   2, paired=1
#else
    sweep   2
#endif
PQLIZARD_ASM_END(pqlizard_sparse_sweep10)

PQLIZARD_ASM_FUNCTION(pqlizard_sparse_sweep8)
#ifdef PQLIZARD_ARM_DSP
    sweep   4
#else
    sweep   3
#endif
PQLIZARD_ASM_END(pqlizard_sparse_sweep8)

#endif

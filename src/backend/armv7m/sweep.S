/* The inner loop of the sparse multiplier for ARMv7-M; sparse/sparse.h has the method.
 *
 * Eight words of sums stay in r6 to r12 and lr while every row is added to them. r0 walks the list
 * of rows, and r1 is the row in hand. Only the nulls in that list decide a branch. */
#include "backend/arm/asm.h"

#ifdef PQLIZARD_BACKEND_ARMV7M

/* The frame. */
#define OUT  0
#define ROWS 4
#define END  8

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

/* Loads word k of a block of the row at `row`. If .Lmoves is not 0, word 3 moves the pointer on by
 * that many blocks, of which this is the last. The pointer's lag keeps every offset positive, which
 * halves the size of a load. */
.macro fetch word, row, k
    .if .Lmoves == 0
    ldr     \word, [\row, #(.Lstride * (PQLIZARD_SPARSE_LAG + \k))]
    .elseif \k < 3
    ldr     \word, [\row, #(.Lstride * (8 * .Lmoves + \k - 3))]
    .elseif \k == 3
    ldr     \word, [\row, #(.Lstride * 8 * .Lmoves)]!
    .else
    ldr     \word, [\row, #(.Lstride * (\k - 3))]
    .endif
.endm

.macro put_back row, i
    .if .Lmoves
    str     \row, [r0, #(4 * \i)]
    .endif
.endm

/* Row i of the eight at r0, or the first of the next eight. */
.macro take row, i
    .if \i < 8
    ldr     \row, [r0, #(4 * \i)]
    .else
    ldr     \row, [r0, #32]!
    .endif
.endm

/* Adds row i, and takes the next. Loads that follow one another take one cycle each. */
.macro add_row lanes, i
    fetch   r2, r1, 0
    fetch   r3, r1, 1
    fetch   r4, r1, 2
    fetch   r5, r1, 3
    add\lanes r6, r2
    add\lanes r7, r3
    add\lanes r8, r4
    add\lanes r9, r5
    put_back r1, \i
    fetch   r2, r1, 4
    fetch   r3, r1, 5
    fetch   r4, r1, 6
    fetch   r5, r1, 7
    take    r1, (\i + 1)
    add\lanes r10, r2
    add\lanes r11, r3
    add\lanes r12, r4
    add\lanes lr, r5
.endm

/* The same for two rows, r1 and r2. With r3 = 1, umaal adds two words in one cycle. */
.macro add_words sum, k
    fetch   r4, r1, \k
    fetch   r5, r2, \k
    umaal   \sum, r4, r5, r3
.endm

.macro add_two_rows i
    ldr     r2, [r0, #(4 * \i + 4)]
    add_words r6, 0
    add_words r7, 1
    add_words r8, 2
    add_words r9, 3
    put_back r1, \i
    put_back r2, (\i + 1)
    add_words r10, 4
    add_words r11, 5
    fetch   r4, r1, 6
    fetch   r5, r2, 6
    fetch   r1, r1, 7
    fetch   r2, r2, 7
    umaal   r12, r4, r5, r3
    umaal   lr, r1, r2, r3
    take    r1, (\i + 2)
.endm

/* Adds rows up to the next null. Then r4 is this loop, and r5 the one for the next block. */
.macro add_rows lanes, paired, moves, this, next
    .set    .Lmoves, \moves
\this:
    .if \paired
    .irp i, 0, 2, 4, 6
    add_two_rows \i
    .endr
    .else
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    add_row \lanes, \i
    .endr
    .endif
    .if \lanes == 3
    ldr     r2, =0x00F00F00
    each_sum clear3, r2
    .endif
    cmp     r1, #0
    bne     \this
    adr.w   r4, \this
    adr.w   r5, \next
.endm

/* (pqlizard_word *out, uintptr_t *list). Without the Fourier multiplier, a wide table has most of
 * the work. So it has two loops that take turns, and only the second moves the rows on. */
.macro sweep lanes, paired=0
    .set    .Lstride, 4 * \lanes
    push    {r4-r11, lr}
    add     r2, r0, #(32 * ((256 + 8 * \lanes - 1) / (8 * \lanes)))
    push    {r0-r2}
    adr.w   r5, .Lfirst\@
    .if \paired
    movs    r3, #1
    .endif

1:  ldr     r0, [sp, #ROWS]
    each_sum mov, #0
    ldr     r1, [r0]
    mov     pc, r5

    .if \lanes == 2 && !\paired
    add_rows \lanes, \paired, 0, .Lfirst\@, .Lsecond\@
    b       2f
    add_rows \lanes, \paired, 2, .Lsecond\@, .Lfirst\@
    .else
    add_rows \lanes, \paired, 1, .Lfirst\@, .Lfirst\@
    .endif

2:  ldr     r1, [r0, #4]!
    cbz     r1, 3f
    .if \lanes == 3
    ldr     r2, =0x00100100
    .elseif \lanes == 4
    movs    r2, #0
    .endif
    each_sum negate\lanes, r2
    mov     pc, r4

3:  .if \lanes == 2
    each_sum finish2
    .endif
    ldr     r0, [sp, #OUT]
    ldr     r2, [sp, #END]
    stm     r0!, {r6-r12, lr}
    str     r0, [sp, #OUT]
    cmp     r0, r2
    bne     1b
    pop     {r1-r11, pc}
.endm

/* It takes four rows at a time, and steps back over any that were too many. Those lie within the
 * operand, where its sign bits were. */
PQLIZARD_ASM_FUNCTION(pqlizard_sparse_list)
    push    {r4-r7, lr}
    bl      1f
    bl      1f
    str     r4, [r0]
    pop     {r4-r7, pc}

1:  mov     r12, r2
2:  ldrh    r5, [r1, #2]
    ldrh    r6, [r1, #4]
    ldrh    r7, [r1, #6]
    ldrh    r4, [r1], #8
    .irp row, r4, r5, r6, r7
    add     \row, r3, \row, lsl #2
    .endr
    stm     r0!, {r4-r7}
    subs    r12, #4
    bgt     2b
    add     r0, r0, r12, lsl #2
    add     r1, r1, r12, lsl #1
    negs    r4, r2
3:  ands    r4, #7
    beq     4f
    stm     r0!, {r3}
    subs    r4, #1
    b       3b
4:  stm     r0!, {r4}
    bx      lr
PQLIZARD_ASM_END(pqlizard_sparse_list)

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

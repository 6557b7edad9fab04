/* Loops over arrays that gain from moving several words at once. Every Cortex-M runs the same
 * loops, with a few short cuts on ARMv7-M. */
#include "backend/arm/asm.h"

#ifdef PQLIZARD_ARM

/* The last of the registers, from r3, that a long copy passes through. */
#ifdef PQLIZARD_BACKEND_ARMV7M
#define LAST  r10
#define WORDS 8
#else
#define LAST  r6
#define WORDS 4
#endif

PQLIZARD_ASM_FUNCTION(pqlizard_arm_copy)
    push    {r4-LAST, lr}
    movs    r3, r0
    orrs    r3, r1
    lsls    r3, #30
    bne     5f
    b       2f
1:  .rept 32 / WORDS
    ldm     r1!, {r3-LAST}
    stm     r0!, {r3-LAST}
    .endr
2:  subs    r2, #128
    bhs     1b
    adds    r2, #128 - 16
    bcc     4f
3:  ldm     r1!, {r3-r6}
    stm     r0!, {r3-r6}
    subs    r2, #16
    bhs     3b
4:  adds    r2, #16
5:  movs    r3, #0
    cmp     r2, #0
    beq     7f
6:  ldrb    r4, [r1, r3]
    strb    r4, [r0, r3]
    adds    r3, #1
    cmp     r3, r2
    bne     6b
7:  pop     {r4-LAST, pc}
PQLIZARD_ASM_END(pqlizard_arm_copy)

PQLIZARD_ASM_FUNCTION(pqlizard_arm_fill)
    push    {r4, r5}
    uxtb    r1, r1
    ldr     r3, =0x01010101
    muls    r1, r3
1:  lsls    r3, r0, #30
    beq     2f
    subs    r2, #1
    blo     7f
    strb    r1, [r0]
    adds    r0, #1
    b       1b
2:  movs    r3, r1
    movs    r4, r1
    movs    r5, r1
    subs    r2, #192
    blo     4f
3:  .rept 12
    stm     r0!, {r1, r3-r5}
    .endr
    subs    r2, #192
    bhs     3b
4:  adds    r2, #192 - 8
    bcc     5f
8:  stm     r0!, {r1, r3}
    subs    r2, #8
    bhs     8b
5:  adds    r2, #8
    beq     7f
6:  subs    r2, #1
    strb    r1, [r0, r2]
    bne     6b
7:  pop     {r4, r5}
    bx      lr
PQLIZARD_ASM_END(pqlizard_arm_fill)

PQLIZARD_ASM_FUNCTION(pqlizard_arm_differ)
    push    {r4-r7, lr}
    movs    r3, #0
1:  .rept 4
    ldm     r0!, {r4, r5}
    ldm     r1!, {r6, r7}
    eors    r4, r6
    eors    r5, r7
    orrs    r3, r4
    orrs    r3, r5
    .endr
    subs    r2, #32
    bne     1b
    movs    r0, r3
    pop     {r4-r7, pc}
PQLIZARD_ASM_END(pqlizard_arm_differ)

.macro negate subtract
    push    {r4-r7, lr}
1:  .rept 4
    ldm     r1!, {r4-r7}
    .irp word, r4, r5, r6, r7
    \subtract \word, r3, \word
    .endr
    stm     r0!, {r4-r7}
    .endr
    subs    r2, #16
    bne     1b
    pop     {r4-r7, pc}
.endm

PQLIZARD_ASM_FUNCTION(pqlizard_arm_negate)
    negate  subs
PQLIZARD_ASM_END(pqlizard_arm_negate)

#ifdef PQLIZARD_ARM_DSP
PQLIZARD_ASM_FUNCTION(pqlizard_arm_negate_bytes)
    negate  usub8
PQLIZARD_ASM_END(pqlizard_arm_negate_bytes)
#endif

.macro multiply_add x, factor, term
#ifdef PQLIZARD_BACKEND_ARMV7M
    mla     \x, \x, \factor, \term
#else
    muls    \x, \factor
    adds    \x, \term
#endif
.endm

/* Two coefficients at a time, cut to 12 bits. A bias of 2^15 keeps each within its halfword. */
PQLIZARD_ASM_FUNCTION(pqlizard_arm_combine)
    push    {r4-r7, lr}
    ldr     r4, [sp, #24]
    ldr     r7, [sp, #20]
    lsls    r4, #1
    adds    r4, r0
    mov     r12, r4
    movs    r4, #0x80
    lsls    r4, #8
    adds    r7, r4
    lsls    r4, r7, #16
    adds    r7, r4
    ldr     r4, =0x0FFF0FFF
1:  .irp at, 0, 4, 8, 12
    ldr     r5, [r0, #\at]
    ldr     r6, [r2, #\at]
    ands    r5, r4
    ands    r6, r4
    multiply_add r5, r1, r7
    multiply_add r6, r3, r5
    str     r6, [r0, #\at]
    .endr
    adds    r0, #16
    adds    r2, #16
    cmp     r0, r12
    bne     1b
    pop     {r4-r7, pc}
PQLIZARD_ASM_END(pqlizard_arm_combine)

/* Rounds two 10-bit coefficients to bytes. r7 is 0x03FF03FF, and r12 half a step in each lane. */
.macro round_pair pair, at
    ands    \pair, r7
    add     \pair, r12
    lsrs    \pair, #2
    strb    \pair, [r0, #\at]
    lsrs    \pair, #16
    strb    \pair, [r0, #(\at + 1)]
.endm

.macro round_four low, high, at
#ifdef PQLIZARD_ARM_DSP
    pkhbt   r7, \low, \high, lsl #16
    pkhtb   \high, \high, \low, asr #16
    uadd16  r7, r7, r12
    uadd16  \high, \high, r12
    and     r7, lr, r7, lsr #2
    and     \high, lr, \high, lsr #2
    orr     r7, r7, \high, lsl #8
    str     r7, [r0, #\at]
#else
    round_pair \low, \at
    round_pair \high, (\at + 2)
#endif
.endm

PQLIZARD_ASM_FUNCTION(pqlizard_arm_pack8)
    push    {r4-r7, lr}
    ldr     r7, =0x00020002
    mov     r12, r7
#ifdef PQLIZARD_ARM_DSP
    mov     lr, #0x00FF00FF
#else
    ldr     r7, =0x03FF03FF
#endif
1:  ldm     r1!, {r3-r6}
    round_four r3, r4, 0
    round_four r5, r6, 4
    adds    r0, #8
    subs    r2, #8
    bne     1b
    pop     {r4-r7, pc}
PQLIZARD_ASM_END(pqlizard_arm_pack8)

/* Closes two 10-bit coefficients up into the low 20 bits. */
.macro close_pair pair
    lsrs    r7, \pair, #16
#ifdef PQLIZARD_BACKEND_ARMV7M
    bfi     \pair, r7, #10, #22
    bfc     \pair, #20, #12
#else
    lsls    r7, #22
    lsls    \pair, #22
    lsrs    \pair, #10
    orrs    \pair, r7
    lsrs    \pair, #12
#endif
.endm

/* low |= high << shift, and high keeps what did not fit. */
.macro join low, high, shift
    lsls    r7, \high, #\shift
    orrs    \low, r7
    lsrs    \high, #(32 - \shift)
.endm

PQLIZARD_ASM_FUNCTION(pqlizard_arm_pack10)
    push    {r4-r7, lr}
1:  ldm     r1!, {r3-r6}
    .irp pair, r3, r4, r5, r6
    close_pair \pair
    .endr
    join    r3, r4, 20
    lsls    r5, #8
    orrs    r4, r5
    join    r4, r6, 28
#ifdef PQLIZARD_BACKEND_ARMV7M
    str     r3, [r0]
    str     r4, [r0, #4]
#else
    strh    r3, [r0]
    lsrs    r3, #16
    strh    r3, [r0, #2]
    strh    r4, [r0, #4]
    lsrs    r4, #16
    strh    r4, [r0, #6]
#endif
    strh    r6, [r0, #8]
    adds    r0, #10
    subs    r2, #8
    bne     1b
    pop     {r4-r7, pc}
PQLIZARD_ASM_END(pqlizard_arm_pack10)

/* Adds to a pair the values, each below 2^15, of the two nibbles of one byte of draws. */
.macro add_pair pair, at
    ldrb    r6, [r1, #\at]
    lsrs    r7, r6, #4
#ifdef PQLIZARD_BACKEND_ARMV7M
    and     r6, #15
    ands    \pair, r2
    ldrh    r6, [r3, r6, lsl #1]
    ldrh    r7, [r3, r7, lsl #1]
    adds    \pair, r6
    add     \pair, \pair, r7, lsl #16
#else
    lsls    r6, #28
    lsrs    r6, #27
    lsls    r7, #1
    ands    \pair, r2
    ldrh    r6, [r3, r6]
    ldrh    r7, [r3, r7]
    lsls    r7, #16
    adds    \pair, r6
    adds    \pair, r7
#endif
.endm

PQLIZARD_ASM_FUNCTION(pqlizard_arm_add_nibbles)
    push    {r4-r7, lr}
    lsrs    r2, #1
    adds    r2, r1
    mov     r12, r2
    ldr     r2, =0x0FFF0FFF
1:  ldr     r4, [r0]
    ldr     r5, [r0, #4]
    add_pair r4, 0
    add_pair r5, 1
    stm     r0!, {r4, r5}
    adds    r1, #2
    cmp     r1, r12
    bne     1b
    pop     {r4-r7, pc}
PQLIZARD_ASM_END(pqlizard_arm_add_nibbles)

#endif

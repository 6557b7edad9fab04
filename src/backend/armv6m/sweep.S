/* The inner loop of the sparse multiplier for ARMv6-M; sparse/sparse.h has the method.
 *
 * Eight words of sums, each two 10-bit lanes at bits 0 and 22, stay in r5 to r12 while every row is
 * added to them. r0 walks the list of rows, r1 is the row in hand, and lr is the table, moved on by
 * a block each time. */
#include "backend/arm/asm.h"

#ifdef PQLIZARD_BACKEND_ARMV6M

/* The frame. */
#define OUT      0
#define ROWS     4
#define ENTRY    8
#define SKIP     12
#define MIDDLE   16
#define HALF     20
#define OUT_END  24
#define ROWS_END 28

#define UNROLLED  32
#define ROW_BYTES 26

.macro add_row
    ldrh    r1, [r0, #.Lrow]
    .set    .Lrow, .Lrow + 2
    add     r1, lr
    ldm     r1!, {r2-r4}
    adds    r5, r2
    adds    r6, r3
    adds    r7, r4
    ldm     r1!, {r2-r4}
    add     r8, r2
    add     r9, r3
    add     r10, r4
    ldm     r1!, {r2, r3}
    add     r11, r2
    add     r12, r3
.endm

/* out = the two lanes of `sum` as halfwords */
.macro finish out, sum
    lsrs    r1, \sum, #22
    lsls    r1, #16
    uxth    \out, \sum
    orrs    \out, r1
.endm

/* (pqlizard_word *out, const uint16_t *rows, unsigned half, const pqlizard_word *table) */
PQLIZARD_ASM_FUNCTION(pqlizard_sparse_sweep)
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    mov     r6, r10
    mov     r7, r11
    push    {r4-r7}
    mov     lr, r3
    /* A half that is no multiple of the unrolled loop enters it part of the way through. */
    lsls    r5, r2, #1
    adds    r4, r1, r5
    negs    r2, r2
    movs    r3, #UNROLLED - 1
    ands    r3, r2
    movs    r2, #ROW_BYTES
    muls    r2, r3
    adr     r6, 2f
    adds    r2, r6
    adds    r2, #1
    lsls    r3, #1
    subs    r1, r3
    movs    r6, #1
    lsls    r6, #9
    adds    r6, r0
    push    {r0-r7}

1:  movs    r5, #0
    .irp sum, r6, r7, r8, r9, r10, r11, r12
    mov     \sum, r5
    .endr
    ldr     r0, [sp, #ROWS]
    ldr     r1, [sp, #MIDDLE]
    str     r1, [sp, #ROWS_END]
    ldr     r2, [sp, #ENTRY]
    bx      r2

    .balign 4
    .set    .Lrow, 0
2:  .rept UNROLLED
    add_row
    .endr
    adds    r0, #2 * UNROLLED
    ldr     r1, [sp, #ROWS_END]
    cmp     r0, r1
    beq     5f
    b       2b

5:  ldr     r2, [sp, #MIDDLE]
    cmp     r0, r2
    bne     3f
    ldr     r2, [sp, #HALF]
    adds    r1, r2
    str     r1, [sp, #ROWS_END]
    ldr     r2, [sp, #SKIP]
    subs    r0, r2
    /* Negate. The bias keeps the low lane from borrowing. */
    movs    r2, #1
    lsls    r2, #20
    .irp sum, r5, r6, r7
    subs    \sum, r2, \sum
    .endr
    .irp sum, r8, r9, r10, r11, r12
    mov     r3, \sum
    subs    r3, r2, r3
    mov     \sum, r3
    .endr
    ldr     r2, [sp, #ENTRY]
    bx      r2

3:  ldr     r0, [sp, #OUT]
    finish  r2, r5
    finish  r3, r6
    finish  r4, r7
    stm     r0!, {r2-r4}
    mov     r3, r8
    mov     r4, r9
    mov     r5, r10
    mov     r6, r11
    mov     r7, r12
    .irp sum, r3, r4, r5, r6, r7
    finish  \sum, \sum
    .endr
    stm     r0!, {r3-r7}
    str     r0, [sp, #OUT]
    movs    r1, #32
    add     lr, r1
    ldr     r1, [sp, #OUT_END]
    cmp     r0, r1
    beq     4f
    b       1b

4:  add     sp, #32
    pop     {r4-r7}
    mov     r8, r4
    mov     r9, r5
    mov     r10, r6
    mov     r11, r7
    pop     {r4-r7, pc}
PQLIZARD_ASM_END(pqlizard_sparse_sweep)

#endif

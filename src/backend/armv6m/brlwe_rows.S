/* pqlizard_brlwe_sum_rows (brlwe/rows.h) for ARMv6-M: 32 cycles for the 32 products of a row.
 * The factors steer no branch and no address. */
#include "pqlizard/config.h"

#if defined(PQLIZARD_RESEARCH) && defined(PQLIZARD_BACKEND_ARMV6M)
#include "brlwe/rows.h"

    .syntax unified
    .thumb

rows    .req r0
window  .req r1
factor  .req r2
/* r3 to r5 are scratch. The sums are r6 to r12 and lr. */

    .set TABLE, 0 /* The frame: the arguments, as pushed. */
    .set COUNT, 4
    .set BATCH, 8

.macro accumulate sum, word
    muls    \word, factor, \word
    add     \sum, \sum, \word
.endm

.macro row
    ldm     rows!, {factor}
    asrs    r3, factor, #16
    adds    window, window, r3
    uxth    factor, factor
    ldm     window!, {r3-r5}
    accumulate r6, r3
    accumulate r7, r4
    accumulate r8, r5
    ldm     window!, {r3-r5}
    accumulate r9, r3
    accumulate r10, r4
    accumulate r11, r5
    ldm     window!, {r3-r4}
    accumulate r12, r3
    accumulate lr, r4
.endm

    .section .text.pqlizard_brlwe_sum_rows, "ax", %progbits
    .global pqlizard_brlwe_sum_rows
    .hidden pqlizard_brlwe_sum_rows
    .type pqlizard_brlwe_sum_rows, %function
    .balign 4
pqlizard_brlwe_sum_rows:
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    mov     r6, r10
    mov     r7, r11
    push    {r0, r2-r7}
    movs    r4, r0
    movs    rows, r1
    movs    window, r4
    movs    r6, #0
    .irp sum, r7, r8, r9, r10, r11, r12, lr
    mov     \sum, r6
    .endr
    b       .Lbatch

.Lrows:
    .rept PQLIZARD_BRLWE_MAX_BATCH
    row
    .endr
.Lsummed:
    ldr     r4, =PQLIZARD_BRLWE_SUM_MASK
    ands    r6, r4
    ands    r7, r4
    .irp sum, r8, r9, r10, r11, r12, lr
    mov     r3, \sum
    ands    r3, r4
    mov     \sum, r3
    .endr
    ldr     r2, [sp, #COUNT]
    ldr     r3, [sp, #BATCH]
.Lbatch: /* r2 rows are left, and the batch takes r3 of them. */
    subs    r2, r2, r3
    bmi     .Lshort
.Lenter: /* Run the last r3 of the unrolled rows. */
    str     r2, [sp, #COUNT]
    movs    r2, #(.Lsummed - .Lrows) / PQLIZARD_BRLWE_MAX_BATCH
    muls    r3, r2, r3
    ldr     r2, =.Lsummed + 1
    subs    r2, r2, r3
    bx      r2
.Lshort:
    adds    r3, r3, r2
    beq     .Ldone
    movs    r2, #0
    b       .Lenter

.Ldone:
    ldr     r0, [sp, #TABLE]
    stm     r0!, {r6-r7}
    mov     r2, r8
    mov     r3, r9
    mov     r4, r10
    mov     r5, r11
    mov     r6, r12
    mov     r7, lr
    stm     r0!, {r2-r7}
    pop     {r0, r2-r7}
    mov     r8, r4
    mov     r9, r5
    mov     r10, r6
    mov     r11, r7
    pop     {r4-r7, pc}
    .ltorg
    .size pqlizard_brlwe_sum_rows, . - pqlizard_brlwe_sum_rows
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif

/* Floyd's sampler for any Cortex-M; sparse.h declares it.
 *
 * Draw k picks t from 0 to top = n - weight + k. The term is at t if that is vacant, else at top.
 *
 * r0 walks the draws, which become terms, and r1 is `vacant`. r4 walks the sign bits, r3 holds the
 * unread ones of a byte, and r12 and lr end the byte and the draws. */
#include "backend/arm/asm.h"

#ifdef PQLIZARD_ARM

.macro draw at, top, next_top
    ldrh    r5, [r0, #\at]
    adds    \next_top, \top, #1
    muls    r5, \next_top
    lsrs    r5, #16
    subs    r6, \top, r5
    ldrb    r5, [r1, r5]
    muls    r5, r6
    subs    r5, \top, r5
    lsls    r6, r3, #15             /* The sign, and a zero byte to mark the place with. */
    strb    r6, [r1, r5]
    orrs    r5, r6
    strh    r5, [r0, #\at]
    lsrs    r3, #1
.endm

PQLIZARD_ASM_FUNCTION(pqlizard_sparse_draw)
    push    {r4-r7, lr}
    lsls    r4, r3, #1
    adds    r4, r0
    mov     lr, r4
    subs    r2, r3
1:  ldrb    r3, [r4]
    movs    r5, #16
    adds    r4, #1
    adds    r5, r0
    cmp     r5, lr
    bls     2f
    mov     r5, lr
2:  mov     r12, r5

3:  draw    0, r2, r7
    draw    2, r7, r2
    adds    r0, #4
    cmp     r0, r12
    bne     3b
    cmp     r0, lr
    bne     1b
    pop     {r4-r7, pc}
PQLIZARD_ASM_END(pqlizard_sparse_draw)

#endif

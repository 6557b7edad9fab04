/* Floyd's sampler for any Cortex-M; sparse.h declares it.
 *
 * Draw k picks t from 0 to top = n - weight + k. The term is at t, or at top if t is taken. */
#include "backend/arm/asm.h"

#ifdef PQLIZARD_ARM

/* r0 walks the draws, which become terms, r1 is `taken`, and r2 is top. r4 walks the sign bits,
 * r3 holds the unread ones of a byte, and r12 and lr end the byte and the draws. */
PQLIZARD_ASM_FUNCTION(pqlizard_sparse_draw)
    push    {r4-r7, lr}
    lsls    r4, r3, #1
    adds    r4, r0
    mov     lr, r4
    subs    r2, r3
1:  ldrb    r3, [r4]
    adds    r4, #1
    movs    r5, #16
    adds    r5, r0
    cmp     r5, lr
    bls     2f
    mov     r5, lr
2:  mov     r12, r5

3:  ldrh    r5, [r0]
    movs    r7, r2
    adds    r2, #1
    muls    r5, r2
    lsrs    r5, #16
    subs    r7, r5
    ldrb    r6, [r1, r5]
    muls    r7, r6
    adds    r5, r7
    movs    r6, #1
    lsls    r7, r3, #15
    strb    r6, [r1, r5]
    orrs    r5, r7
    strh    r5, [r0]
    lsrs    r3, #1
    adds    r0, #2
    cmp     r0, r12
    bne     3b
    cmp     r0, lr
    bne     1b
    pop     {r4-r7, pc}
PQLIZARD_ASM_END(pqlizard_sparse_draw)

#endif

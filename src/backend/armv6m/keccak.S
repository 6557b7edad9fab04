/* Keccak-p[1600] for ARMv6-M, on bit-interleaved lanes.
 *
 * The even halves of all 25 lanes come first and then the odd ones, so that one `ldm` or `stm`
 * moves half of a row. One round of code goes back and forth between the state and the stack. */
#include "backend/arm/asm.h"

#ifdef PQLIZARD_BACKEND_ARMV6M

#define PLANE_BYTES 100

/* The frame of the permutation: the four words of theta's D that have no register, the place in the
 * round constants, where this round writes, and a second state. */
#define SPILLED_D(x, half) (8 * ((x) - 3) + 4 * (half))
#define NEXT_CONSTANT      16
#define DESTINATION        20
#define SECOND_STATE       24
#define FRAME_BYTES        224

/* XORs the five rows at r7 into r0 to r4, two words at a time. */
.macro parities
    ldm     r7!, {r0-r4}
    .rept 2
    parity_pair r0, r1
    parity_pair r2, r3
    parity_pair r4, r0
    parity_pair r1, r2
    parity_pair r3, r4
    .endr
.endm

.macro parity_pair a, b
    ldm     r7!, {r5, r6}
    eors    \a, r5
    eors    \b, r6
.endm

/* D[x] = C[x - 1] ^ (C[x + 1] rotated left by 1). Leaves it for columns 0 to 2 in r8 to r12 and lr,
 * even half first, and the rest on the stack. */
.macro theta
    parities
    mov     r8, r0
    mov     r9, r1
    mov     r10, r2
    mov     r11, r3
    mov     r12, r4
    parities
    /* The odd half of D[x + 1] is the odd half of C[x] and the even half of C[x + 2]. */
    mov     r5, r12
    eors    r5, r2
    str     r5, [sp, #SPILLED_D(3, 1)]
    mov     r5, r8
    eors    r5, r3
    str     r5, [sp, #SPILLED_D(4, 1)]
    mov     r5, r11
    eors    r5, r1
    mov     lr, r5
    /* The even half of D[x - 1] is the odd half of C[x], rotated, and the even half of C[x - 2]. */
    movs    r6, #31
    rors    r1, r6
    mov     r5, r12
    eors    r1, r5                  /* D[0], even */
    rors    r2, r6
    mov     r5, r8
    eors    r2, r5                  /* D[1], even */
    mov     r8, r1
    rors    r3, r6
    mov     r1, r9
    eors    r3, r1
    mov     r12, r3                 /* D[2], even */
    eors    r1, r4
    mov     r9, r1                  /* D[0], odd */
    rors    r4, r6
    mov     r1, r10
    eors    r4, r1
    str     r4, [sp, #SPILLED_D(3, 0)]
    mov     r10, r2
    eors    r1, r0                  /* D[1], odd */
    rors    r0, r6
    mov     r5, r11
    eors    r0, r5
    str     r0, [sp, #SPILLED_D(4, 0)]
    mov     r11, r1
.endm

.macro d_if condition, register
    .if \condition
    mov     r0, \register
    .endif
.endm

/* If the word that lands at (x, y, half) comes from the plane at r7, takes it through theta. */
.macro fetch b, x, y, half
    .if PQLIZARD_SOURCE_HALF(\x, \y, \half) == .Lplane
    .set    .Lx, PQLIZARD_PI_COLUMN(\x, \y)
    .set    .Ld, 2 * .Lx + .Lplane
    ldr     \b, [r7, #(4 * (.Lx + 5 * \x))]
    d_if    (.Ld==0), r8
    d_if    (.Ld==1), r9
    d_if    (.Ld==2), r10
    d_if    (.Ld==3), r11
    d_if    (.Ld==4), r12
    d_if    (.Ld==5), lr
    .if .Lx >= 3
    ldr     r0, [sp, #SPILLED_D(.Lx, .Lplane)]
    .endif
    eors    \b, r0
    .if PQLIZARD_ROTATION(\x, \y, \half) != 0
    movs    r0, #PQLIZARD_ROTATION(\x, \y, \half)
    rors    \b, r0
    .endif
    .endif
.endm

.macro fetch_plane y, half
    fetch   r2, 0, \y, \half
    fetch   r3, 1, \y, \half
    fetch   r1, 2, \y, \half
    fetch   r4, 3, \y, \half
    fetch   r5, 4, \y, \half
.endm

/* Writes half of row y at r6. Its five words are in r2, r3, r1, r4 and r5, so that chi's last four
 * results fall in the order that `stm` needs. */
.macro half_row y, half
    fetch_plane \y, \half
    .if .Lplane == 0
    adds    r7, #PLANE_BYTES
    .else
    subs    r7, #PLANE_BYTES
    .endif
    .set    .Lplane, 1 - .Lplane
    fetch_plane \y, \half
    movs    r0, r1
    bics    r0, r3
    eors    r0, r2
    stm     r6!, {r0}
    movs    r0, r4
    bics    r0, r1
    eors    r0, r3
    bics    r3, r2
    eors    r3, r5                  /* word 4 */
    bics    r2, r5
    eors    r2, r4                  /* word 3 */
    bics    r5, r4
    eors    r1, r5                  /* word 2 */
    stm     r6!, {r0-r3}
.endm

.macro iota offset
    ldm     r4!, {r0}
    ldr     r1, [r6, #\offset]
    eors    r1, r0
    str     r1, [r6, #\offset]
.endm

/* void pqlizard_arm_permute(pqlizard_keccak_state *state, unsigned rounds), for even `rounds`.
 * The frame is left for the call's final wipe of the stack. */
PQLIZARD_ASM_FUNCTION(pqlizard_arm_permute)
    push    {r4-r7, lr}
    mov     r2, r8
    mov     r3, r9
    mov     r4, r10
    mov     r5, r11
    push    {r2-r5}
    sub     sp, #FRAME_BYTES
    ldr     r4, .Lconstants_end
    lsls    r1, #3
    subs    r4, r1
    movs    r6, r0
    add     r7, sp, #SECOND_STATE
    b       1f
    .balign 4
.Lconstants_end:
    .word   pqlizard_arm_round_constants + 8 * 24

    /* r6 is the state to read, r7 the other one, and r4 the place in the constants. */
1:  str     r4, [sp, #NEXT_CONSTANT]
    str     r7, [sp, #DESTINATION]
    movs    r7, r6
    theta
    subs    r7, #2 * PLANE_BYTES
    ldr     r6, [sp, #DESTINATION]
    .set    .Lplane, 0
    .irp half, 0, 1
    .irp y, 0, 1, 2, 3, 4
    half_row \y, \half
    .endr
    .endr
    subs    r6, #2 * PLANE_BYTES
    ldr     r4, [sp, #NEXT_CONSTANT]
    iota    0
    iota    PLANE_BYTES
    ldr     r0, =pqlizard_arm_round_constants + 8 * 24
    cmp     r4, r0
    beq     2f
    b       1b

2:  add     sp, #FRAME_BYTES
    pop     {r2-r5}
    mov     r8, r2
    mov     r9, r3
    mov     r10, r4
    mov     r11, r5
    pop     {r4-r7, pc}
PQLIZARD_ASM_END(pqlizard_arm_permute)

/* Interleaving turns a lane's six index bits by one place. Five exchanges do that, each between
 * the bit that picks the word (r2 or r3) and one bit of the place in it. */
.macro exchange shift, mask
    lsrs    r4, r2, #\shift
    eors    r4, r3
    ands    r4, \mask
    eors    r3, r4
    lsls    r4, #\shift
    eors    r2, r4
.endm

.macro exchange_halfwords
    lsrs    r4, r2, #16
    eors    r4, r3
    uxth    r4, r4
    eors    r3, r4
    lsls    r4, #16
    eors    r2, r4
.endm

/* Points r0 at the lane of byte r2, and leaves in r2 the byte's place in the lane and in r12 the
 * end of the caller's bytes. Part of a lane, or an unaligned one, goes by way of the stack. */
.macro find_lane
    push    {r2-r7, lr}
    adds    r3, r1
    mov     r12, r3
    lsrs    r3, r2, #3
    lsls    r4, r3, #2
    adds    r0, r4
    lsls    r3, #3
    subs    r2, r3
    ldr     r6, =0x0F0F0F0F
    ldr     r7, =0x33333333
.endm

/* Sets lr to the last place where a whole lane can start: none unless r1 is aligned and r2 is 0. */
.macro find_whole_lanes
    mov     r4, r12
    subs    r4, #8
    lsls    r3, r1, #30
    orrs    r3, r2
    beq     9f
    movs    r4, #0
9:  mov     lr, r4
.endm

/* void pqlizard_arm_absorb(state, const uint8_t *data, unsigned offset, unsigned length) */
PQLIZARD_ASM_FUNCTION(pqlizard_arm_absorb)
    cmp     r3, #1
    beq     8f
    find_lane
    find_whole_lanes
    cmp     r1, lr
    bhi     3f

1:  ldm     r1!, {r2, r3}
2:  exchange_halfwords
    ldr     r5, =0x00FF00FF
    exchange 8, r5
    exchange 4, r6
    exchange 2, r7
    ldr     r5, =0x55555555
    exchange 1, r5
    ldr     r4, [r0, #PLANE_BYTES]
    eors    r3, r4
    str     r3, [r0, #PLANE_BYTES]
    ldr     r4, [r0]
    eors    r2, r4
    stm     r0!, {r2}
    cmp     r1, lr
    bls     1b
    movs    r2, #0

3:  cmp     r1, r12
    beq     6f
    movs    r4, #0
    str     r4, [sp]
    str     r4, [sp, #4]
    mov     r3, sp
4:  ldrb    r4, [r1]
    adds    r1, #1
    strb    r4, [r3, r2]
    cmp     r1, r12
    beq     5f
    adds    r2, #1
    cmp     r2, #8
    bne     4b
    movs    r2, #0
    find_whole_lanes
5:  ldr     r2, [sp]
    ldr     r3, [sp, #4]
    b       2b
6:  pop     {r2-r7, pc}

    /* One byte, as padding is: four bits for each half. */
8:  ldrb    r1, [r1]
    lsrs    r3, r2, #3
    lsls    r3, #2
    adds    r0, r3
    lsls    r3, r1, #15
    orrs    r1, r3
    ldr     r3, =0x55555555
    ands    r1, r3
    lsrs    r3, r1, #1
    orrs    r1, r3
    ldr     r3, =0x33333333
    ands    r1, r3
    lsrs    r3, r1, #2
    orrs    r1, r3
    mov     r12, r1
    lsls    r2, #2
    mvns    r2, r2
    adds    r2, #29                 /* A right rotation from the top nibble to the byte's place. */
    lsls    r1, #28
    rors    r1, r2
    ldr     r3, [r0]
    eors    r3, r1
    str     r3, [r0]
    mov     r1, r12
    lsrs    r1, #16
    lsls    r1, #28
    rors    r1, r2
    ldr     r3, [r0, #PLANE_BYTES]
    eors    r3, r1
    str     r3, [r0, #PLANE_BYTES]
    bx      lr
PQLIZARD_ASM_END(pqlizard_arm_absorb)

.macro take_lane
    ldr     r3, [r0, #PLANE_BYTES]
    ldm     r0!, {r2}
    ldr     r5, =0x55555555
    exchange 1, r5
    exchange 2, r7
    exchange 4, r6
    ldr     r5, =0x00FF00FF
    exchange 8, r5
    exchange_halfwords
.endm

/* void pqlizard_arm_squeeze(state, uint8_t *out, unsigned offset, unsigned length) */
PQLIZARD_ASM_FUNCTION(pqlizard_arm_squeeze)
    find_lane
1:  find_whole_lanes
    cmp     r1, lr
    bhi     3f
2:  take_lane
    stm     r1!, {r2, r3}
    cmp     r1, lr
    bls     2b
    movs    r2, #0

3:  cmp     r1, r12
    beq     5f
    mov     lr, r2
    take_lane
    str     r2, [sp]
    str     r3, [sp, #4]
    mov     r2, lr
    mov     r3, sp
4:  ldrb    r4, [r3, r2]
    strb    r4, [r1]
    adds    r1, #1
    cmp     r1, r12
    beq     5f
    adds    r2, #1
    cmp     r2, #8
    bne     4b
    movs    r2, #0
    b       1b
5:  pop     {r2-r7, pc}
PQLIZARD_ASM_END(pqlizard_arm_squeeze)

#endif

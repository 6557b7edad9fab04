/* Keccak-p[1600] for ARMv7-M, on bit-interleaved lanes.
 *
 * No instruction is spent on rho. Each word of the state still owes its rotation,
 * PQLIZARD_ROTATION(x, y, half), and the barrel shifter pays it wherever the word is next used.
 * Half h of lane i is word 2i + h. */
#include "backend/arm/asm.h"

#ifdef PQLIZARD_BACKEND_ARMV7M

/* The frame of the permutation: theta's D for columns 1 to 4, the place in the round constants and
 * their end, and a second state. One round of code goes back and forth between the two states. */
#define SPILLED_D(x, half) (8 * ((x) - 1) + 4 * (half))
#define NEXT_CONSTANT      32
#define CONSTANTS_END      36
#define SECOND_STATE       40
#define FRAME_BYTES        244
#define WORD(x, y, half)   (8 * ((x) + 5 * (y)) + 4 * (half))

/* A round reads at r0 and writes at r7. r1 to r5 are half of a row, and r6 is a temporary. D for
 * column 0 stays in r8 and r9, and one half of it for each other column in r10 to r12 and lr. */

/* out = a OP (b rotated right) */
.macro rotated op, out, a, b, amount
    .if ((\amount) & 31) == 0
    \op\()s \out, \a, \b
    .else
    \op \out, \a, \b, ror #((\amount) & 31)
    .endif
.endm

/* The parity of half a column, owing the rotation `.Lowed`. Only even halves are paid up: each word
 * of D combines an even half with an odd one, and the shifter serves one operand. `top` is
 * a register that holds the column's first word already. */
.macro parity out, x, half, top
    .ifb \top
    ldr     \out, [r0, #WORD(\x, 0, \half)]
    .endif
    ldr     r3, [r0, #WORD(\x, 1, \half)]
    ldr     r4, [r0, #WORD(\x, 2, \half)]
    ldr     r5, [r0, #WORD(\x, 3, \half)]
    ldr     r6, [r0, #WORD(\x, 4, \half)]
    .set    .Lowed, PQLIZARD_ROTATION(\x, 0, \half)
    .ifb \top
    rotated eor, \out, \out, r3, (PQLIZARD_ROTATION(\x, 1, \half) - .Lowed)
    .else
    rotated eor, \out, \top, r3, (PQLIZARD_ROTATION(\x, 1, \half) - .Lowed)
    .endif
    rotated eor, \out, \out, r4, (PQLIZARD_ROTATION(\x, 2, \half) - .Lowed)
    rotated eor, \out, \out, r5, (PQLIZARD_ROTATION(\x, 3, \half) - .Lowed)
    rotated eor, \out, \out, r6, (PQLIZARD_ROTATION(\x, 4, \half) - .Lowed)
    .if \half == 0 && .Lowed != 0
    ror     \out, \out, #.Lowed
    .endif
.endm

/* D[x] = C[x - 1] ^ (C[x + 1] rotated left by 1). Every word of C feeds two words of D, which links
 * all ten in one ring: walking it needs only the last even half (r1) and odd half (r2). */
.macro even_d out, x, even
    parity  r2, ((\x + 1) % 5), 1
    .set    .Lodd_owes, .Lowed
    rotated eor, \out, \even, r2, (.Lodd_owes - 1)
.endm

.macro odd_d out, x, top
    parity  r1, ((\x + 1) % 5), 0, \top
    rotated eor, \out, r1, r2, .Lodd_owes
.endm

.macro theta
    parity  lr, 0, 0, lr
    even_d  r10, 1, lr
    str     r10, [sp, #SPILLED_D(1, 0)]
    odd_d   r12, 3, r12
    str     r12, [sp, #SPILLED_D(3, 1)]
    even_d  r8, 0, r1
    odd_d   r3, 2
    str     r3, [sp, #SPILLED_D(2, 1)]
    even_d  r3, 4, r1
    str     r3, [sp, #SPILLED_D(4, 0)]
    odd_d   r3, 1, r11
    str     r3, [sp, #SPILLED_D(1, 1)]
    even_d  r3, 3, r1
    str     r3, [sp, #SPILLED_D(3, 0)]
    odd_d   r9, 0, r9
    even_d  r11, 2, r1
    str     r11, [sp, #SPILLED_D(2, 0)]
    rotated eor, lr, lr, r2, .Lodd_owes
    .set    .Lheld1, 0
    .set    .Lheld2, 0
    .set    .Lheld3, 1
    .set    .Lheld4, 1
.endm

/* Sets .Lx and .Lhalf to the source of the word that lands at (x, y, half). */
.macro source x, y, half
    .set    .Lx, PQLIZARD_PI_COLUMN(\x, \y)
    .set    .Lhalf, PQLIZARD_SOURCE_HALF(\x, \y, \half)
.endm

.macro reload_d register, x
    .if .Lx == \x && .Lhalf != .Lheld\x
    ldr     \register, [sp, #SPILLED_D(\x, .Lhalf)]
    .set    .Lheld\x, .Lhalf
    .endif
.endm

.macro fetch b, x, y, half
    source  \x, \y, \half
    ldr     \b, [r0, #WORD(.Lx, \x, .Lhalf)]
    reload_d r10, 1
    reload_d r11, 2
    reload_d r12, 3
    reload_d lr, 4
.endm

.macro add_d_if condition, b, d, x
    .if \condition
    rotated eor, \b, \d, \b, (PQLIZARD_ROTATION(.Lx, \x, .Lhalf))
    .endif
.endm

.macro add_d b, x, y, half
    source  \x, \y, \half
    add_d_if (.Lx==0&&.Lhalf==0), \b, r8, \x
    add_d_if (.Lx==0&&.Lhalf==1), \b, r9, \x
    add_d_if (.Lx==1), \b, r10, \x
    add_d_if (.Lx==2), \b, r11, \x
    add_d_if (.Lx==3), \b, r12, \x
    add_d_if (.Lx==4), \b, lr, \x
.endm

/* Word x of half a row: b0 ^ (~b1 & b2), owing what b0 owes. The even half of row 0 comes last, and
 * stays in `kept` for the next round's theta. */
.macro chi b0, b1, b2, x, y, half, kept
    .set    .Lowed, PQLIZARD_ROTATION(((\x + 2) % 5), \y, \half)
    rotated bic, r6, \b2, \b1, (PQLIZARD_ROTATION(((\x + 1) % 5), \y, \half) - .Lowed)
    .if \y == 0 && \half == 0
    rotated eor, \kept, \b0, r6, (.Lowed - PQLIZARD_ROTATION(\x, \y, \half))
    str     \kept, [r7, #WORD(\x, \y, \half)]
    .else
    rotated eor, r6, \b0, r6, (.Lowed - PQLIZARD_ROTATION(\x, \y, \half))
    str     r6, [r7, #WORD(\x, \y, \half)]
    .endif
.endm

/* Half of row y after the round. The first row also takes iota, which leaves the place in the
 * constants in r4 and their end in r8. */
.macro half_row y, half
    fetch   r1, 0, \y, \half
    fetch   r2, 1, \y, \half
    fetch   r3, 2, \y, \half
    fetch   r4, 3, \y, \half
    fetch   r5, 4, \y, \half
    add_d   r1, 0, \y, \half
    add_d   r2, 1, \y, \half
    add_d   r3, 2, \y, \half
    add_d   r4, 3, \y, \half
    add_d   r5, 4, \y, \half
    chi     r2, r3, r4, 1, \y, \half, r9
    chi     r3, r4, r5, 2, \y, \half, r11
    chi     r4, r5, r1, 3, \y, \half, r6
    chi     r5, r1, r2, 4, \y, \half, r12
    .if \y == 0
    ldr     r4, [sp, #NEXT_CONSTANT]
    .if \half == 0
    ldr     r8, [sp, #CONSTANTS_END]
    .endif
    ldr     r5, [r4, #(4 * \half)]
    eors    r1, r5
    .endif
    chi     r1, r2, r3, 0, \y, \half, lr
.endm

/* void pqlizard_arm_permute(pqlizard_keccak_state *state, unsigned rounds), for even `rounds`.
 * The frame is left for the call's final wipe of the stack. */
PQLIZARD_ASM_FUNCTION(pqlizard_arm_permute)
    push    {r4-r11, lr}
    sub     sp, #FRAME_BYTES
    ldr     r4, =pqlizard_arm_round_constants + 8 * 24
    str     r4, [sp, #CONSTANTS_END]
    sub     r4, r4, r1, lsl #3
    add     r1, sp, #SECOND_STATE
    ldr     lr, [r0, #WORD(0, 0, 0)]
    ldr     r9, [r0, #WORD(1, 0, 0)]
    ldr     r11, [r0, #WORD(2, 0, 0)]
    ldr     r12, [r0, #WORD(4, 0, 0)]
1:  mov     r7, r1
    str     r4, [sp, #NEXT_CONSTANT]
    theta
    half_row 1, 1                   /* This order reloads D only ten times. */
    half_row 4, 0
    half_row 0, 1
    half_row 2, 1
    half_row 3, 0
    half_row 4, 1
    half_row 1, 0
    half_row 3, 1
    half_row 2, 0
    half_row 0, 0
    mov     r1, r0
    mov     r0, r7
    adds    r4, #8
    cmp     r4, r8
    bne     1b
    add     sp, #FRAME_BYTES
    pop     {r4-r11, pc}
PQLIZARD_ASM_END(pqlizard_arm_permute)

/* Interleaving turns a lane's six index bits by one place. Five exchanges do that, each between
 * the bit that picks the word and one bit of the place in it. */
.macro exchange shift, mask
    eor     r6, r5, r4, lsr #\shift
    and     r6, r6, #\mask
    eors    r5, r6
    eor     r4, r4, r6, lsl #\shift
.endm

.macro exchange_halfwords
    lsrs    r6, r4, #16
    bfi     r4, r5, #16, #16
    bfi     r5, r6, #0, #16
.endm

/* Points r0 at the lane of byte r2 and r12 at its rotations, and leaves in r2 the byte's place in
 * the lane. Part of a lane passes through the stack. */
.macro find_lane
    push    {r4-r7, lr}
    ldr     r5, =.Lrotations
    lsrs    r4, r2, #3
    add     r12, r5, r4, lsl #1
    add     r0, r0, r4, lsl #3
    ands    r2, #7
.endm

/* void pqlizard_arm_absorb(state, const uint8_t *data, unsigned offset, unsigned length) */
PQLIZARD_ASM_FUNCTION(pqlizard_arm_absorb)
    find_lane
    bne     4f
    subs    r3, #8
    blo     3f

1:  ldr     r5, [r1, #4]
    ldr     r4, [r1], #8
2:  ldr     r2, [r0]
    ldr     lr, [r0, #4]
    ldrh    r7, [r12], #2
    exchange_halfwords
    exchange 8, 0x00FF00FF
    exchange 4, 0x0F0F0F0F
    exchange 2, 0x33333333
    exchange 1, 0x55555555
    rsb     r7, r7, #0x20202020     /* The state will pay these rotations, so undo them first. */
    rors    r4, r7
    lsrs    r7, #8
    rors    r5, r7
    eors    r4, r2
    eor     r5, lr
    str     r5, [r0, #4]
    str     r4, [r0], #8
    subs    r3, #8
    bhs     1b
3:  movs    r2, #0
    adds    r3, #8
4:  cbnz    r3, 5f
    pop     {r4-r7, pc}

5:  movs    r4, #0
    movs    r5, #0
    push    {r4, r5}
6:  ldrb    r4, [r1], #1
    strb    r4, [sp, r2]
    subs    r3, #1
    beq     7f
    adds    r2, #1
    cmp     r2, #8
    bne     6b
7:  pop     {r4, r5}
    b       2b
PQLIZARD_ASM_END(pqlizard_arm_absorb)

/* void pqlizard_arm_squeeze(state, uint8_t *out, unsigned offset, unsigned length) */
PQLIZARD_ASM_FUNCTION(pqlizard_arm_squeeze)
    find_lane
    cbz     r3, 2f
1:  ldrb    r7, [r12, #1]
    ldr     r5, [r0, #4]
    ldr     r4, [r0], #8
    ldrb    r6, [r12], #2
    rors    r4, r6
    rors    r5, r7
    exchange 1, 0x55555555
    exchange 2, 0x33333333
    exchange 4, 0x0F0F0F0F
    exchange 8, 0x00FF00FF
    exchange_halfwords
    cbnz    r2, 4f
    subs    r3, #8
    blo     3f
    str     r5, [r1, #4]
    str     r4, [r1], #8
    bne     1b
2:  pop     {r4-r7, pc}

3:  adds    r3, #8
4:  push    {r4, r5}
5:  ldrb    r4, [sp, r2]
    strb    r4, [r1], #1
    subs    r3, #1
    beq     6f
    adds    r2, #1
    ands    r2, #7
    bne     5b
6:  add     sp, #8
    cmp     r3, #0
    bne     1b
    b       2b
PQLIZARD_ASM_END(pqlizard_arm_squeeze)

/* For each word of the state, the right rotation that it owes. */
    .section .rodata.pqlizard_arm_rotations, "a", %progbits
    .balign 2
.Lrotations:
    .irp y, 0, 1, 2, 3, 4
    .irp x, 0, 1, 2, 3, 4
    .byte   PQLIZARD_ROTATION(\x, \y, 0), PQLIZARD_ROTATION(\x, \y, 1)
    .endr
    .endr

#endif

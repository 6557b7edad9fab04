/* The sparse multiplier's inner loops. kernels.h describes the operands.
 *
 * Output k is the sum, over the terms of u, of minus the term's sign times entry n + k - p of the
 * table. A block of outputs stays in 24 registers while a group of terms is added, at 81 cycles a
 * term (105 from flash). Secrets choose the pairs that are read and the slot that a group adds to,
 * and nothing else. */
#include "pqlizard/config.h"

#ifdef PQLIZARD_BACKEND_AVR
#include "backend/avr/kernels.h"
#include "backend/avr/macros.inc"

SLOT = PQLIZARD_AVR_SLOT_BYTES
SLOTS = PQLIZARD_AVR_KINDS * SLOT

/* Pair i is summed in LOW + i, HIGH + 2i and HIGH + 2i + 1. X runs through u, Y is the window. */
HIGH = 2
LOW = 18
BYTE = 0
TERMS_LEFT = 1

.macro for_pairs pairs, step, argument
    i = 0
    .rept \pairs
        \step (LOW + i), (HIGH + 2 * i), (HIGH + 2 * i + 1), (3 * i), \argument
        i = i + 1
    .endr
.endm

/* Z points at the slot. */
.macro load_pair low, first, second, offset, unused
    ldd \low, Z + \offset
    ldd \first, Z + \offset + 1
    ldd \second, Z + \offset + 2
.endm

.macro store_pair low, first, second, offset, unused
    std Z + \offset, \low
    std Z + \offset + 1, \first
    std Z + \offset + 2, \second
.endm

/* The first coefficient's low bits carry straight into its high byte. */
.macro add_pair low, first, second, offset, fetch
    \fetch BYTE, Z+
    add \low, BYTE
    \fetch BYTE, Z+
    adc \first, BYTE
    \fetch BYTE, Z+
    add \second, BYTE
.endm

/* The second's carries wait in bits 2 to 5. ZL is 64 and ZH is 15. */
.macro carry_pair low, first, second, offset, unused
    mul \low, ZL
    and r1, ZH
    add \second, r1
    andi \low, 0xC3
.endm

/* Adds every group to its slot. Between groups, Z points at the first slot. */
.macro add_groups pairs, fetch
    ld TERMS_LEFT, X+
1:  ld LOW, X+
    bst LOW, PQLIZARD_AVR_CARRY_BIT
    cbr LOW, 1 << PQLIZARD_AVR_CARRY_BIT
    clr BYTE
    add ZL, LOW
    adc ZH, BYTE
    push LOW
    push ZL
    push ZH
    for_pairs \pairs, load_pair

2:  ld ZL, X+
    ld ZH, X+
    add ZL, YL
    adc ZH, YH
    for_pairs \pairs, add_pair, \fetch
    dec TERMS_LEFT
    brne 2b

    brtc 3f
    ldi ZL, 64
    ldi ZH, 15
    for_pairs \pairs, carry_pair
3:  pop ZH
    pop ZL
    for_pairs \pairs, store_pair
    pop BYTE
    sub ZL, BYTE
    sbci ZH, 0
    ld TERMS_LEFT, X+
    tst TERMS_LEFT
    breq 4f
    rjmp 1b
4:
.endm

/* ---- From slots to outputs. Y runs through the even slots, Z the odd, and X the outputs. ---- */

AHEAD = 24
PAIRS_LEFT = 16
FOUR = 17
PLUS = 2  /* three bytes, as in the table; the first of each is in an upper register */
PLUS_LOW = 18
MINUS = 4
MINUS_LOW = 19
SECOND = 20
SUM = 22

/* The next pair of the negative slot less that of the positive one, in r1:r0 and SECOND. */
.macro subtract_slots pointer
    ldd MINUS_LOW, \pointer + SLOT
    ldd MINUS, \pointer + SLOT + 1
    ldd MINUS + 1, \pointer + SLOT + 2
    ld PLUS_LOW, \pointer+
    ld PLUS, \pointer+
    ld PLUS + 1, \pointer+

    mov SECOND, MINUS_LOW
    ori MINUS_LOW, 0x3F /* so that nothing borrows from the first coefficient's bits */
    sub MINUS_LOW, PLUS_LOW
    sbc MINUS, PLUS

    andi SECOND, 0x3F
    andi PLUS_LOW, 0x3F
    sub SECOND, PLUS_LOW
    sbc SECOND + 1, SECOND + 1
    sub MINUS + 1, PLUS + 1
    mul MINUS + 1, FOUR
    add SECOND, r0
    adc SECOND + 1, r1

    mul MINUS_LOW, FOUR
    mov MINUS_LOW, r1
    mul MINUS, FOUR
    or r0, MINUS_LOW
.endm

.macro add_and_store pair
    add \pair, r0
    adc \pair + 1, r1
    st X+, \pair
    st X+, \pair + 1
.endm

/* uint16_t name(uint16_t *out, const void *u, const uint8_t *window, uint16_t ahead, uint8_t pairs,
 *               uint8_t *slots) */
.macro block name, fetch
function \name
    save_registers
    .irp r, 24, 25, 18, 19, 16
        push \r
    .endr
    movw XL, r22
    movw YL, r20
    movw ZL, r14
    ldi r24, SLOTS / 12
1:  .rept 12
        st Z+, r1
    .endr
    dec r24
    brne 1b
    movw ZL, r14

    cpi r16, 1
    brne 5f
    add_groups 1, \fetch
    jmp pqlizard_avr_write_block
5:  add_groups PQLIZARD_AVR_BLOCK_PAIRS, \fetch
    jmp pqlizard_avr_write_block
end_function \name
.endm

block pqlizard_avr_block_from_ram, ld
block pqlizard_avr_block_from_flash, lpm

/* The end of both functions above. */
function pqlizard_avr_write_block
    movw YL, ZL
    adiw ZL, 2 * SLOT
    .irp r, PAIRS_LEFT, (AHEAD + 1), AHEAD, (PAIR_X + 1), PAIR_X
        pop \r
    .endr
    ldi FOUR, 4

1:  subtract_slots Y
    add_and_store AHEAD
    movw SUM, SECOND
    subtract_slots Z
    add_and_store SUM
    movw AHEAD, SECOND
    dec PAIRS_LEFT
    brne 1b

    clr r1
    restore_registers
    ret
end_function pqlizard_avr_write_block

#elif defined(__linux__)
    .section .note.GNU-stack, "", %progbits /* or the linker makes the stack executable */
#endif

/* Filling and sliding the multiplier's table. kernels.h describes it, and these functions. */
#include "pqlizard/config.h"

#ifdef PQLIZARD_BACKEND_AVR
#include "backend/avr/macros.inc"

function pqlizard_avr_move_down
    movw XL, r24
    movw ZL, r22
1:  .rept 16
        ld r0, Z+
        st X+, r0
    .endr
    subi r20, 16
    sbci r21, 0
    brne 1b
    ret
end_function pqlizard_avr_move_down

LOW = 22
FIRST = 23
SECOND = 24
SECOND_LOW = 25

.macro store_pair
    st X+, LOW
    st X+, FIRST
    st X+, SECOND
.endm

function pqlizard_avr_negate
    movw XL, r24
    movw ZL, r22
1:  ld LOW, Z+
    ld FIRST, Z+
    ld SECOND, Z+
    mov SECOND_LOW, LOW
    andi LOW, 0xC0
    com FIRST
    neg LOW
    sbci FIRST, -1
    andi SECOND_LOW, 0x03
    com SECOND
    neg SECOND_LOW
    sbci SECOND, -1
    andi SECOND_LOW, 0x03
    or LOW, SECOND_LOW
    store_pair
    subi r20, 3
    sbci r21, 0
    brne 1b
    ret
end_function pqlizard_avr_negate

FACTOR = 18
FOUR = 19
COUNT = 20

/* Multiplying a byte by 64 puts its high 6 bits in r1 and its low 2 at the top of r0. */
function pqlizard_avr_load8
    movw XL, r24
    movw ZL, r22
    ldi FACTOR, 64
1:  ld FIRST, Z+
    mul FIRST, FACTOR
    movw LOW, r0
    ld SECOND, Z+
    mov SECOND_LOW, SECOND
    andi SECOND_LOW, 0x03
    or LOW, SECOND_LOW
    lsr SECOND
    lsr SECOND
    store_pair
    subi COUNT, 2
    brne 1b
    clr r1
    ret
end_function pqlizard_avr_load8

/* Five bytes a, b, c, d and e hold two pairs. */
NEXT = 21

function pqlizard_avr_load10
    movw XL, r24
    movw ZL, r22
    ldi FACTOR, 64
    ldi FOUR, 4
1:  ld FIRST, Z+
    mul FIRST, FACTOR
    movw LOW, r0 /* a << 6, a >> 2 */
    ld SECOND, Z+
    mul SECOND, FACTOR
    or FIRST, r0 /* b << 6 */
    mov SECOND_LOW, r1
    andi SECOND_LOW, 0x03
    or LOW, SECOND_LOW /* (b >> 2) & 3 */
    ld NEXT, Z+
    eor SECOND, NEXT
    andi SECOND, 0xF0
    eor SECOND, NEXT
    swap SECOND /* b >> 4 | c << 4 */
    store_pair

    mul NEXT, FOUR
    movw LOW, r0
    andi LOW, 0xC0 /* (c >> 4) << 6, c >> 6 */
    ld NEXT, Z+
    mul NEXT, FOUR
    or FIRST, r0 /* d << 2 */
    or LOW, r1   /* d >> 6 */
    ld SECOND, Z+
    store_pair
    subi COUNT, 4
    brne 1b
    clr r1
    ret
end_function pqlizard_avr_load10

#elif defined(__linux__)
    .section .note.GNU-stack, "", %progbits /* or the linker makes the stack executable */
#endif

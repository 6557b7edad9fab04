/* ChaCha20's twenty rounds. No branch or address depends on the data. */
#include "channel/symmetric/kernels.h"

#if defined(PQLIZARD_BACKEND_AVR) && !defined(PQLIZARD_EXTERNAL_AEAD)

#include "backend/avr/macros.inc"

#define XA 14
#define XB 18
#define XC 22
#define XD 10

/* to = to op from, where each word is held rotated: its lowest byte is in register + turn. */
.macro mix first, rest, to, to_turn, from, from_turn
    \first \to+(\to_turn&3), \from+(\from_turn&3)
    .irp i, 1, 2, 3
    \rest \to+((\to_turn+\i)&3), \from+((\from_turn+\i)&3)
    .endr
.endm

.macro quarter a, b, c, d
    .irp i, 0, 1, 2, 3
    ldd XA+\i, Z+4*\a+\i
    ldd XB+\i, Z+4*\b+\i
    ldd XC+\i, Z+4*\c+\i
    ldd XD+\i, Z+4*\d+\i
    .endr
    rcall .Lquarter
    .irp i, 0, 1, 2, 3
    std Z+4*\a+\i, XA+\i
    std Z+4*\b+\i, XB+((2+\i)&3)
    std Z+4*\c+\i, XC+\i
    std Z+4*\d+\i, XD+((1+\i)&3)
    .endr
.endm

/* void pqlizard_avr_chacha20_rounds(uint32_t x[16]) */
function pqlizard_avr_chacha20_rounds
    .irp r, 10, 11, 12, 13, 14, 15, 16, 17
    push \r
    .endr
    movw r30, r24
    ldi r26, 10
1:  quarter 0, 4, 8, 12
    quarter 1, 5, 9, 13
    quarter 2, 6, 10, 14
    quarter 3, 7, 11, 15
    quarter 0, 5, 10, 15
    quarter 1, 6, 11, 12
    quarter 2, 7, 8, 13
    quarter 3, 4, 9, 14
    dec r26
    breq 2f
    rjmp 1b
2:  .irp r, 17, 16, 15, 14, 13, 12, 11, 10
    pop \r
    .endr
    ret

/* Rotating left by a byte takes one from a word's turn. b ends at turn 2, and d at turn 1. */
.Lquarter:
    mix add, adc, XA, 0, XB, 0
    mix eor, eor, XD, 0, XA, 0 /* 16 */
    mix add, adc, XC, 0, XD, 2
    mix eor, eor, XB, 0, XC, 0 /* 12 = 8 + 4 */
    .rept 4
    lsl XB
    rol XB+1
    rol XB+2
    rol XB+3
    adc XB, r1
    .endr
    mix add, adc, XA, 0, XB, 3
    mix eor, eor, XD, 2, XA, 0 /* 8 */
    mix add, adc, XC, 0, XD, 1
    mix eor, eor, XB, 3, XC, 0 /* 7 = 8 − 1 */
    bst XB, 0
    lsr XB+3
    ror XB+2
    ror XB+1
    ror XB
    bld XB+3, 7
    ret
end_function pqlizard_avr_chacha20_rounds

#elif defined(__linux__)
    .section .note.GNU-stack, "", %progbits
#endif

/* The inner loop of channel/symmetric/poly1305_narrow.c. Its time does not depend on the data. */
#include "channel/symmetric/kernels.h"

#if defined(PQLIZARD_BACKEND_AVR) && !defined(PQLIZARD_EXTERNAL_AEAD)

#include "backend/avr/macros.inc"

#define COLUMN 22
#define F      18
#define R      20
#define ZERO   2

/* column += x·y·256^byte */
.macro multiply_into byte, x, y
    mul \x, \y
    add COLUMN+\byte, r0
    adc COLUMN+\byte+1, r1
    .if \byte == 0
    adc COLUMN+2, ZERO
    .endif
    .if \byte < 2
    adc COLUMN+3, ZERO
    .endif
.endm

/* uint32_t pqlizard_avr_poly1305_column(uint32_t column, const uint16_t *f, const uint16_t *r) */
function pqlizard_avr_poly1305_column
    push ZERO
    clr ZERO
    movw PAIR_X, r20
    movw PAIR_Z, r18
    .rept 10
    ld F, X+
    ld F+1, X+
    ld R+1, -Z
    ld R, -Z
    multiply_into 0, F, R
    multiply_into 1, F+1, R
    multiply_into 1, F, R+1
    multiply_into 2, F+1, R+1
    .endr
    clr r1
    pop ZERO
    ret
end_function pqlizard_avr_poly1305_column

#elif defined(__linux__)
    .section .note.GNU-stack, "", %progbits
#endif

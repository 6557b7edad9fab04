/* Bytes and bit fields: backend.h's absorb, unpack, pack and add_noise. Every branch is on a count
 * or a width. An AVR shifts by one bit at a time, so shifts here are multiplications. */
#include "pqlizard/config.h"

#ifdef PQLIZARD_BACKEND_AVR
#include "backend/avr/macros.inc"

function pqlizard_avr_absorb
    movw ZL, r24
    add ZL, r20
    adc ZH, r21
    movw XL, r22
    rjmp 2f
1:  ld r24, X+
    ld r25, Z
    eor r24, r25
    st Z+, r24
2:  subi r18, 1 /* a state has only 200 bytes */
    brcc 1b
    ret
end_function pqlizard_avr_absorb

/* Z points at the byte where the next field starts, and X at the next 16-bit value. */
ZERO = 10
WHOLE = 11 /* width / 8 */
END = 12   /* where X stops */
MASK = 14  /* 2^width - 1 */
STEP = 16  /* these four suit fmul, which takes r16 to r23 */
SHIFT = 17
BYTE = 18
SPARE = 19
FIELD = 24

/* Sets ZERO, WHOLE, END and MASK from X, a count in r20:21 and a width in `width`. */
.macro measure_fields width
    clr ZERO
    movw END, XL
    .rept 2
        add END, r20
        adc END + 1, r21
    .endr
    clr MASK
    clr MASK + 1
    mov r0, \width
1:  sec
    rol MASK
    rol MASK + 1
    dec r0
    brne 1b
    clr WHOLE
    sbrc \width, 3
    inc WHOLE
.endm

/* Shifts `power` by `bits` % 8, with lsl or lsr, and destroys `bits`. */
.macro shift_power power, shift, bits
    andi \bits, 7
    rjmp 2f
1:  \shift \power
2:  dec \bits
    brpl 1b
.endm

.macro save_field_registers
    .irp r, 10, 11, 12, 13, 14, 15, 16, 17
        push \r
    .endr
.endm

.macro next_or_return again
    cp XL, END
    cpc XH, END + 1
    brne \again
    clr r1
    .irp r, 17, 16, 15, 14, 13, 12, 11, 10
        pop \r
    .endr
    ret
.endm

/* For reading, SHIFT is 128 >> (bits of the byte at Z already used): fmul by it leaves a byte
 * shifted right in r1, and the bits that fell out in r0. STEP is the same for width % 8. */
.macro start_reading width
    measure_fields \width
    ldi SHIFT, 128
    ldi STEP, 128
    shift_power STEP, lsr, \width
.endm

/* It may fetch two bytes past the last field, and masks them away. */
.macro read_field
    ld BYTE, Z
    fmul BYTE, SHIFT
    mov FIELD, r1
    ldd BYTE, Z + 1
    fmul BYTE, SHIFT
    or FIELD, r0
    mov FIELD + 1, r1
    ldd BYTE, Z + 2
    fmul BYTE, SHIFT
    or FIELD + 1, r0
    and FIELD, MASK
    and FIELD + 1, MASK + 1

    fmul SHIFT, STEP
    cp ZERO, r0 /* sets the carry if the shift has wrapped into another byte */
    adc ZL, WHOLE
    adc ZH, ZERO
    mov SHIFT, r0
    or SHIFT, r1
.endm

function pqlizard_avr_unpack
    save_field_registers
    movw XL, r24
    movw ZL, r22
    start_reading r18
3:  read_field
    st X+, FIELD
    st X+, FIELD + 1
    next_or_return 3b
end_function pqlizard_avr_unpack

/* Y runs through the table. */
TABLE = 20
TABLE_END = 22
SIZE = 23
NEGATIVE = SPARE

function pqlizard_avr_add_noise
    push YL
    push YH
    rcall 4f
    pop YH
    pop YL
    ret
4:  save_field_registers
    movw XL, r24
    movw ZL, r22
    movw YL, r18
    ldd r18, Y + 3 /* noise->bits */
    start_reading r18
    ld TABLE, Y
    ldd TABLE + 1, Y + 1
    ldd TABLE_END, Y + 2 /* noise->entries */
    lsl TABLE_END
    add TABLE_END, TABLE

3:  read_field
    movw r0, MASK
    lsr r1
    ror r0
    cp r0, FIELD
    cpc r1, FIELD + 1
    sbc NEGATIVE, NEGATIVE
    and FIELD, r0
    and FIELD + 1, r1

    movw YL, TABLE
    clr SIZE
5:  ld r0, Y+
    ld r1, Y+
    cp r0, FIELD
    cpc r1, FIELD + 1
    adc SIZE, ZERO
    cpse YL, TABLE_END
    rjmp 5b

    ld FIELD, X+
    ld FIELD + 1, X
    eor SIZE, NEGATIVE
    cp ZERO, NEGATIVE /* -size is ~size + 1 */
    adc FIELD, SIZE
    adc FIELD + 1, NEGATIVE
    sbiw XL, 1
    st X+, FIELD
    st X+, FIELD + 1
    next_or_return 3b
end_function pqlizard_avr_add_noise

/* For writing, SHIFT is 1 << (bits waiting in PENDING), and STEP is 1 << (width % 8). */
PENDING = SPARE
DROP = 20 /* 128 >> (drop % 8) */
HALF = 22
DROP_BYTE = 21 /* bit 3 says whether a whole byte is dropped too */

function pqlizard_avr_pack
    save_field_registers
    movw ZL, r24
    movw XL, r22
    measure_fields r18
    mov DROP_BYTE, r16
    ldi HALF, 1
    ldi HALF + 1, 0
    rjmp 2f
1:  lsl HALF
    rol HALF + 1
2:  dec r16
    brpl 1b
    lsr HALF + 1
    ror HALF
    mov r16, DROP_BYTE
    ldi DROP, 128
    shift_power DROP, lsr, r16
    ldi STEP, 1
    shift_power STEP, lsl, r18
    ldi SHIFT, 1
    clr PENDING

3:  ld BYTE, X+
    ld FIELD, X+
    add BYTE, HALF
    adc FIELD, HALF + 1
    sbrs DROP_BYTE, 3
    rjmp 4f
    mov BYTE, FIELD
    clr FIELD
4:  fmul BYTE, DROP
    mov BYTE, FIELD
    mov FIELD, r1
    fmul BYTE, DROP
    or FIELD, r0
    and FIELD, MASK
    and r1, MASK + 1

    mul r1, SHIFT
    mov BYTE, r0
    mov FIELD + 1, r1
    mul FIELD, SHIFT
    or PENDING, r0
    or BYTE, r1 /* PENDING, BYTE and FIELD + 1 now hold the bits to write */
    sbrs WHOLE, 0
    rjmp 5f
    st Z+, PENDING
    mov PENDING, BYTE
    mov BYTE, FIELD + 1
5:  mul SHIFT, STEP
    mov SHIFT, r0
    tst r1
    breq 6f
    mov SHIFT, r1
    st Z+, PENDING
    mov PENDING, BYTE
6:  next_or_return 3b
end_function pqlizard_avr_pack

#elif defined(__linux__)
    .section .note.GNU-stack, "", %progbits /* or the linker makes the stack executable */
#endif

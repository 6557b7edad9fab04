/* SHA-512's compression function. No branch or address depends on the data.
 *
 * A word takes eight registers, lowest byte first. Rotating it by whole bytes is only a renaming, so
 * just the odd bits are shifted. Nothing secret goes on the stack: the function works in the
 * pqlizard_sha512 whose first member it is given. */
#include "pqlizard/config.h"

#ifdef PQLIZARD_BACKEND_AVR

#include "backend/avr/macros.inc"

SUM = 2
SIGMA = 10
WORD = 18
STEP = 26 /* with r27: eight times the number of the round */

/* In the structure. The pending block becomes the schedule, a ring of sixteen big-endian words.
 * Y points at the variable a, with b to h after it, and each round moves Y down by one word. */
SCHEDULE = 64
VARIABLES = 256 /* where Y starts every eight rounds */

.macro each_byte instruction:vararg
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        BYTE = \i
        \instruction
    .endr
.endm

/* Adds with the carry from the byte below. */
.macro add_byte to, from
    .if BYTE
        adc \to, \from
    .else
        add \to, \from
    .endif
.endm

.macro load_variable offset
    each_byte ldd WORD+BYTE, Y+\offset+BYTE
.endm

.macro load_scheduled
    each_byte ldd WORD+BYTE, Z+7-BYTE
.endm

.macro add_to_sum from
    each_byte add_byte SUM+BYTE, \from+BYTE
.endm

.macro rotate_left bits
    .rept \bits
        each_byte add_byte WORD+BYTE, WORD+BYTE
        adc WORD, r1
    .endr
.endm

.macro rotate_right bits
    .rept \bits
        bst WORD, 0
        each_byte ror WORD+7-BYTE
        bld WORD+7, 7
    .endr
.endm

/* SIGMA takes, or has XORed into it, WORD rotated right by whole bytes. */
.macro mix operation, bytes
    each_byte \operation SIGMA+BYTE, WORD+((BYTE+\bytes)&7)
.endm

/* SIGMA = WORD shifted right by 8 - bits, given that WORD has been rotated left by `bits`. */
.macro shifted bits
    ldi SIGMA+7, (1 << \bits) - 1
    and SIGMA+7, WORD
    .irp i, 0, 1, 2, 3, 4, 5, 6
        mov SIGMA+\i, WORD+\i+1
    .endr
.endm

.macro choose_byte
    ldd WORD, Y+32+BYTE
    ldd WORD+1, Y+40+BYTE
    ldd WORD+2, Y+48+BYTE
    eor WORD+1, WORD+2
    and WORD+1, WORD
    eor WORD+1, WORD+2
    add_byte SUM+BYTE, WORD+1
.endm

.macro majority_byte
    ldd WORD, Y+BYTE
    ldd WORD+1, Y+8+BYTE
    ldd WORD+2, Y+16+BYTE
    eor WORD, WORD+1
    eor WORD+2, WORD+1
    and WORD, WORD+2
    eor WORD, WORD+1
    add_byte SUM+BYTE, WORD
.endm

/* Z = the address of the schedule's word t + ahead. */
.macro scheduled ahead
    ldi r30, 8 * \ahead
    rcall .Lscheduled
.endm

/* Copies r18 bytes from Z to X. */
.macro copy_bytes
1:  ld r0, Z+
    st X+, r0
    dec r18
    brne 1b
.endm

/* void (uint64_t state[8], const uint8_t *blocks, size_t count), for a count of 1 or more */
function pqlizard_sha512_compress
    save_registers
    movw PAIR_Y, r24
    add_constant PAIR_Y, VARIABLES
.Lblock:
    movw PAIR_Z, r22
    movw PAIR_X, PAIR_Y
    add_constant PAIR_X, SCHEDULE - VARIABLES
    ldi r18, 128
    copy_bytes
    .irp r, 20, 21, 30, 31
        push \r
    .endr
    movw PAIR_Z, PAIR_Y
    add_constant PAIR_Z, -VARIABLES
    movw PAIR_X, PAIR_Y
    ldi r18, 64
    copy_bytes
    clr STEP
    clr STEP+1

.Lround:
    scheduled 0
    each_byte ldd SUM+BYTE, Z+7-BYTE
    cpi STEP, 16 * 8
    cpc STEP+1, r1
    brsh 1f
    rjmp .Lhave_word
1:  scheduled 9
    load_scheduled
    add_to_sum WORD
    scheduled 1                 /* sigma0: shift 7, rotate 8 and 1 */
    load_scheduled
    rotate_left 1
    shifted 1
    load_scheduled
    mix eor, 1
    rotate_right 1
    mix eor, 0
    add_to_sum SIGMA
    scheduled 14                /* sigma1: shift 6, rotate 61 and 19 */
    load_scheduled
    rotate_left 2
    shifted 2
    rotate_left 1
    mix eor, 0
    load_scheduled
    rotate_right 3
    mix eor, 2
    add_to_sum SIGMA
    scheduled 0
    each_byte std Z+7-BYTE, SUM+BYTE

.Lhave_word:
    movw PAIR_Z, STEP
    add_constant PAIR_Z, pqlizard_sha512_constants
    each_byte lpm WORD+BYTE, Z+
    add_to_sum WORD
    load_variable 56
    add_to_sum WORD
    each_byte choose_byte
    load_variable 32            /* Sigma1: rotate 41, 18 and 14 */
    rotate_right 1
    mix mov, 5
    rotate_right 1
    mix eor, 2
    load_variable 32
    rotate_left 2
    mix eor, 2
    add_to_sum SIGMA
    load_variable 24            /* d becomes the next e */
    each_byte add_byte WORD+BYTE, SUM+BYTE
    each_byte std Y+24+BYTE, WORD+BYTE

    each_byte majority_byte
    load_variable 0             /* Sigma0: rotate 39, 28 and 34 */
    rotate_left 1
    mix mov, 5
    rotate_left 3
    mix eor, 4
    load_variable 0
    rotate_right 2
    mix eor, 4
    add_to_sum SIGMA
    each_byte st -Y, SUM+7-BYTE

    adiw STEP, 8
    mov r18, STEP
    andi r18, 7 * 8
    brne .Lnext_round
    movw r20, STEP              /* the variables go back up to where they started */
    movw PAIR_Z, PAIR_Y
    add_constant PAIR_Y, 64
    movw PAIR_X, PAIR_Y
    ldi r18, 64
    copy_bytes
    movw STEP, r20
    subi r20, lo8(80 * 8)
    sbci r21, hi8(80 * 8)
    breq .Ladd_to_state
.Lnext_round:
    rjmp .Lround

.Ladd_to_state:
    movw PAIR_X, PAIR_Y
    movw PAIR_Z, PAIR_Y
    add_constant PAIR_Z, -VARIABLES
    ldi r18, 8
1:  ldi r19, 8
    clc
2:  ld r0, X+
    ld r20, Z
    adc r20, r0
    st Z+, r20
    dec r19
    brne 2b
    dec r18
    brne 1b
    .irp r, 23, 22, 21, 20
        pop \r
    .endr
    add_constant 20, -1
    breq 1f
    rjmp .Lblock
1:  restore_registers
    ret

/* Y lies (STEP & 56) below VARIABLES. */
.Lscheduled:
    add r30, STEP
    andi r30, 15 * 8
    mov r31, STEP
    andi r31, 7 * 8
    add r30, r31
    clr r31
    add r30, r28
    adc r31, r29
    add_constant PAIR_Z, SCHEDULE - VARIABLES
    ret
end_function pqlizard_sha512_compress

#elif defined(__linux__)
    .section .note.GNU-stack, "", %progbits
#endif

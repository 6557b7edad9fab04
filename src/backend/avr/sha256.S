/* SHA-256's compression function. No branch or address depends on the data.
 *
 * A word lives in four registers, lowest byte first. Rotating by whole bytes is free, since the
 * next operation can name the registers in another order; only the odd bits are shifted. */
#include "channel/symmetric/kernels.h"

#if defined(PQLIZARD_BACKEND_AVR) && !defined(PQLIZARD_EXTERNAL_SHA256)

#include "backend/avr/macros.inc"

#define A      2  /* the working variables a and e */
#define E      6
#define SUM    10
#define SIGMA  14
#define WORD   18
#define ROUNDS 24
#define PASSES 25

/* The frame. Sixteen rounds slide the working variables from VARIABLES + 64 down to VARIABLES,
 * so that each is at a fixed distance from Y. The schedule is a ring of sixteen words. */
#define VARIABLES 0
#define SCHEDULE  96
#define FRAME     160

.macro copy to, from
    movw \to, \from
    movw \to+2, \from+2
.endm

.macro load to, offset
    .irp i, 0, 1, 2, 3
    ldd \to+\i, Y+\offset+\i
    .endr
.endm

/* to = to op (from rotated right by `bytes` bytes) */
.macro combine first, rest, to, from, bytes
    \first \to, \from+(\bytes&3)
    .irp i, 1, 2, 3
    \rest \to+\i, \from+((\bytes+\i)&3)
    .endr
.endm

.macro left x, bits
    .rept \bits
    lsl \x
    rol \x+1
    rol \x+2
    rol \x+3
    adc \x, r1
    .endr
.endm

/* r0 feeds the bits that wrap: copy the low byte there before a word's first rotation. */
.macro right x, bits
    .rept \bits
    lsr r0
    ror \x+3
    ror \x+2
    ror \x+1
    ror \x
    .endr
.endm

/* pointer = the frame + offset */
.macro point pointer, offset
    in \pointer, SPL
    in \pointer+1, SPH
    add_constant \pointer, \offset+1
.endm

/* Y = the word of the schedule that lies `ahead` words after the one being made. In between passes
 * E is free to hold the ring's address. */
.macro seek ahead
    mov PAIR_Y, ROUNDS
    subi PAIR_Y, -4*\ahead
    andi PAIR_Y, 63
    mov PAIR_Y+1, E+1
    add PAIR_Y, E
    adc PAIR_Y+1, r1
.endm

/* void pqlizard_avr_sha256_block(uint32_t chain[8], const uint8_t block[64]) */
function pqlizard_avr_sha256_block
    save_registers
    push r25
    push r24
    point PAIR_Y, -FRAME-1
    set_stack PAIR_Y

    movw r26, r22
    point PAIR_Y, SCHEDULE
    ldi r22, 16
1:  .irp i, 3, 2, 1, 0
    ld r0, X+
    std Y+\i, r0
    .endr
    adiw r28, 4
    dec r22
    brne 1b

    movw r26, r24
    ldi r30, lo8(pqlizard_sha256_constants)
    ldi r31, hi8(pqlizard_sha256_constants)
    ldi PASSES, 4

.Lpass: /* X points at a to h */
    point PAIR_Y, VARIABLES+64
    ldi ROUNDS, 8
1:  .rept 4
    ld r0, X+
    st Y+, r0
    .endr
    dec ROUNDS
    brne 1b
    movw r26, r28 /* SCHEDULE */
    sbiw r28, 32
    load A, 0
    load E, 16
    ldi ROUNDS, 16

.Lround:
    load SUM, 28 /* h + K + W */
    .irp i, 0, 1, 2, 3
    lpm WORD+\i, Z+
    .endr
    combine add, adc, SUM, WORD, 0
    .irp i, 0, 1, 2, 3
    ld WORD+\i, X+
    .endr
    combine add, adc, SUM, WORD, 0

    .irp i, 0, 1, 2, 3 /* Ch = g ^ (e & (f ^ g)) */
    ldd WORD+\i, Y+20+\i
    ldd r0, Y+24+\i
    eor WORD+\i, r0
    and WORD+\i, E+\i
    eor WORD+\i, r0
    .endr
    combine add, adc, SUM, WORD, 0

    copy SIGMA, E /* Σ1, held 8 bits to the left: 6 = 8 − 2, 25 = 24 + 1, 11 = 8 + 3 */
    left SIGMA, 2
    mov r0, E
    right E, 1
    combine eor, eor, SIGMA, E, 2
    right E, 2
    combine eor, eor, SIGMA, E, 0
    combine add, adc, SUM, SIGMA, 1

    load E, 12 /* the next e = d + T1 */
    combine add, adc, E, SUM, 0
    .irp i, 0, 1, 2, 3
    std Y+12+\i, E+\i
    .endr

    copy SIGMA, A /* Σ0: 2, 22 = 24 − 2, 13 = 16 − 3 */
    copy WORD, A
    mov r0, A
    right SIGMA, 2
    left WORD, 2
    combine eor, eor, SIGMA, WORD, 3
    left WORD, 1
    combine eor, eor, SIGMA, WORD, 2
    combine add, adc, SUM, SIGMA, 0

    .irp i, 0, 1, 2, 3 /* Maj = b ^ ((a ^ b) & (b ^ c)) */
    ldd r0, Y+4+\i
    ldd r22, Y+8+\i
    eor r22, r0
    eor A+\i, r0
    and A+\i, r22
    eor A+\i, r0
    .endr
    combine add, adc, A, SUM, 0
    .irp i, 3, 2, 1, 0
    st -Y, A+\i
    .endr
    dec ROUNDS
    breq 1f
    rjmp .Lround

1:  dec PASSES
    brne 1f
    rjmp .Ldone

1:  point PAIR_X, SCHEDULE /* ROUNDS, now 0, counts the schedule's bytes */
    movw E, PAIR_X
.Lschedule:
    seek 9
    load SUM, 0

    seek 1
    load WORD, 0 /* σ0, held 8 bits to the left: 7 = 8 − 1, 18 = 16 + 2, a shift by 3 */
    copy SIGMA, WORD
    left SIGMA, 1
    mov r0, WORD
    right WORD, 2
    combine eor, eor, SIGMA, WORD, 1
    right WORD, 1
    andi WORD+3, 0x1f
    combine eor, eor, SIGMA, WORD, 3
    combine add, adc, SUM, SIGMA, 1

    seek 14
    load WORD, 0 /* σ1, held 16 bits to the left: 17 = 16 + 1, a shift by 8 + 2, 19 = 16 + 3 */
    mov r0, WORD
    right WORD, 1
    copy SIGMA, WORD
    right WORD, 1
    mov r22, WORD+3
    andi r22, 0x3f
    eor SIGMA+2, WORD+1
    eor SIGMA+3, WORD+2
    eor SIGMA, r22
    right WORD, 1
    combine eor, eor, SIGMA, WORD, 0
    combine add, adc, SUM, SIGMA, 2

    .irp i, 0, 1, 2, 3 /* each new word is added to the oldest */
    ld r0, X
    .if \i == 0
    add r0, SUM
    .else
    adc r0, SUM+\i
    .endif
    st X+, r0
    .endr
    subi ROUNDS, -4
    cpi ROUNDS, 64
    breq 1f
    rjmp .Lschedule
1:  point PAIR_X, VARIABLES
    rjmp .Lpass

.Ldone: /* Y is at VARIABLES */
    point PAIR_X, FRAME
    ld r30, X+
    ld r31, X
    ldi ROUNDS, 8
1:  .irp i, 0, 1, 2, 3
    ld SUM+\i, Y+
    ldd WORD+\i, Z+\i
    .endr
    combine add, adc, SUM, WORD, 0
    .irp i, 0, 1, 2, 3
    st Z+, SUM+\i
    .endr
    dec ROUNDS
    brne 1b

    sbiw r28, 32
    ldi ROUNDS, FRAME/16
1:  .rept 16
    st Y+, r1
    .endr
    dec ROUNDS
    brne 1b

    adiw PAIR_Y, 1 /* past the saved `chain` too */
    set_stack PAIR_Y
    restore_registers
    ret
end_function pqlizard_avr_sha256_block

#elif defined(__linux__)
    .section .note.GNU-stack, "", %progbits
#endif

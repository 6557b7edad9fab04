/* What the assembly files share. avr-gcc passes arguments in r24:25, r22:23, r20:21 and so on,
 * expects r1 to be zero, and lets a function change only r0, r18 to r27, r30 and r31.
 * The assembler takes any number for a register, so a name plus an offset picks from a range. */

PAIR_X = 26
PAIR_Y = 28
PAIR_Z = 30
SPL = 0x3D
SPH = 0x3E
SREG = 0x3F

/* Each function has a section of its own, so that the linker can drop it. */
.macro function name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
\name:
.endm

.macro end_function name
    .size \name, . - \name
.endm

.macro save_registers
    .irp r, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
        push \r
    .endr
.endm

.macro restore_registers
    .irp r, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
        pop \r
    .endr
.endm

/* Adds a constant to a pair of upper registers. */
.macro add_constant pair, value
    subi \pair, lo8(-(\value))
    sbci \pair + 1, hi8(-(\value))
.endm

/* Sets the stack pointer as compiled code does, so that no interrupt sees half of it. */
.macro set_stack pair
    in r0, SREG
    cli
    out SPH, \pair + 1
    out SREG, r0
    out SPL, \pair
.endm

/* Keccak-p[1600] (FIPS 202, section 3), in place, with 40 bytes of stack for the column parities.
 *
 * A round reads and writes the state twice:
 *
 *   by lanes   theta and rho, a column at a time so that theta's D stays in registers. Each lane
 *              moves, within its column, to the row that pi gives it.
 *   by slices  chi and iota on one byte of every lane. A row's five inputs now lie in that row,
 *              rotated, so storing them in order completes pi. The next round's parities are
 *              summed on the way.
 */
#include "pqlizard/config.h"

#ifdef PQLIZARD_BACKEND_AVR
#include "backend/avr/macros.inc"

PARITY_BYTES = 40 /* byte z of column x's parity is at 5z + x */

/* Y points `at` bytes into the state, and reaches 63 further. These move it as seldom as they can. */
.macro seek offset
    .if at != \offset
        add_constant PAIR_Y, \offset - at
        at = \offset
    .endif
.endm

.macro reach first, last
    .if \first < at || \last > at + 63
        seek \first
    .endif
.endm

/* ---- By lanes. Z points at the parities. ---- */

D = 2   /* three lanes of eight registers */
P = 10
Q = 18
BYTE = 26
FACTOR = 27

.macro rotate_left lane
    lsl \lane
    .irp i, 1, 2, 3, 4, 5, 6, 7
        rol \lane + \i
    .endr
    adc \lane, r1
.endm

/* D = C[x - 1] ^ (C[x + 1] <<< 1) */
.macro theta_effect x
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ldd D + \i, Z + 5 * \i + (\x + 1) % 5
    .endr
    rotate_left D
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ldd BYTE, Z + 5 * \i + (\x + 4) % 5
        eor D + \i, BYTE
    .endr
.endm

/* rho rotates by 8 * bytes + bits, with bits from -2 to 5. Whole bytes cost nothing: the store
 * sees to them. This loads the lane at `offset`, adds D and rotates by the bits. */
.macro load_lane lane, offset, rho
    reach (\offset), (\offset + 7)
    bits = (\rho + 2) % 8 - 2
    .if bits >= 3
        /* Multiplying a byte by 2^bits shifts it across two. */
        ldi FACTOR, 1 << bits
        .irp i, 0, 2, 4, 6, 1, 3, 5, 7
            ldd BYTE, Y + \offset - at + \i
            eor BYTE, D + \i
            mul BYTE, FACTOR
            .if \i % 2 == 0
                movw \lane + \i, r0
            .else
                or \lane + \i, r0
                or \lane + (\i + 1) % 8, r1
            .endif
        .endr
        clr r1
    .else
        .irp i, 0, 1, 2, 3, 4, 5, 6, 7
            ldd \lane + \i, Y + \offset - at + \i
            eor \lane + \i, D + \i
        .endr
        .if bits >= 0
            .rept bits
                rotate_left \lane
            .endr
        .else
            mov BYTE, \lane
            .rept -bits
                lsr BYTE
                .irp i, 7, 6, 5, 4, 3, 2, 1, 0
                    ror \lane + \i
                .endr
            .endr
        .endif
    .endif
.endm

.macro store_lane lane, offset, rho
    reach (\offset), (\offset + 7)
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        std Y + \offset - at + (\i + (\rho + 2) / 8) % 8, \lane + \i
    .endr
.endm

/* pi sends row y of column x to row 2x + 3y. Row `still` stays; the others follow the cycle
 * a, b, c, d. Each row comes with its rho. */
.macro column x, still, rho_still, a, rho_a, b, rho_b, c, rho_c, d, rho_d
    theta_effect \x
    load_lane  P, (8 * \x + 40 * \still), \rho_still
    store_lane P, (8 * \x + 40 * \still), \rho_still
    load_lane  P, (8 * \x + 40 * \a), \rho_a
    load_lane  Q, (8 * \x + 40 * \b), \rho_b
    store_lane P, (8 * \x + 40 * \b), \rho_a
    load_lane  P, (8 * \x + 40 * \c), \rho_c
    store_lane Q, (8 * \x + 40 * \c), \rho_b
    load_lane  Q, (8 * \x + 40 * \d), \rho_d
    store_lane P, (8 * \x + 40 * \d), \rho_c
    store_lane Q, (8 * \x + 40 * \a), \rho_d
.endm

/* ---- By slices. X runs through the parities, and Z through the round constants. ---- */

IN = 2  /* inputs 1 to 4 of a row */
OUT = 6 /* its five outputs; the last holds input 0 until the end */
SUM = 12 /* five parities */
SLICES_LEFT = 17

/* out[x] = in[x] ^ (~in[x + 1] & in[x + 2]), where in[x] lies in column x + 3y. */
.macro chi y, out
    seek (40 * \y)
    ldd \out + 4, Y + 8 * (3 * \y % 5)
    .irp x, 1, 2, 3, 4
        ldd IN + \x - 1, Y + 8 * ((\x + 3 * \y) % 5)
    .endr
    movw \out, IN
    movw \out + 2, IN + 2
    chi_byte (\out), (\out + 4), (IN + 1)
    chi_byte (\out + 1), IN, (IN + 2)
    chi_byte (\out + 2), (IN + 1), (IN + 3)
    chi_byte (\out + 3), (IN + 2), (\out + 4)
    chi_byte (\out + 4), (IN + 3), IN
.endm

.macro chi_byte next, this, after_next
    com \next
    and \next, \after_next
    eor \next, \this
.endm

.macro store_row out
    .irp x, 0, 1, 2, 3, 4
        std Y + 8 * \x, \out + \x
    .endr
.endm

.macro add_row_to_parities
    .irp x, 0, 1, 2, 3, 4
        eor SUM + \x, OUT + \x
    .endr
.endm

.macro begin_slices
    seek 0
    ldi SLICES_LEFT, 8
1:
.endm

/* Stores the slice's parities and goes on to the next. After the last, X is back at their start. */
.macro end_slices
    .irp x, 0, 1, 2, 3, 4
        st X+, SUM + \x
    .endr
    seek 1
    dec SLICES_LEFT
    breq 2f
    rjmp 1b
2:  at = 8
    sbiw XL, PARITY_BYTES
.endm

/* void pqlizard_avr_keccak(uint64_t state[25], unsigned rounds): the last 1 to 24 rounds. */
function pqlizard_avr_keccak
    save_registers
    movw YL, r24
    at = 0
    in XL, SPL
    in XH, SPH
    sbiw XL, PARITY_BYTES
    set_stack PAIR_X
    adiw XL, 1

    ldi ZL, lo8(.Lround_constants_end)
    ldi ZH, hi8(.Lround_constants_end)
    ldi r24, 8
    mul r22, r24
    sub ZL, r0
    sbc ZH, r1 /* at most 192, so r1 is zero again */

    begin_slices
    .irp x, 0, 1, 2, 3, 4
        ldd SUM + \x, Y + 8 * \x
    .endr
    .irp y, 1, 2, 3, 4
        seek (40 * \y)
        .irp x, 0, 1, 2, 3, 4
            ldd OUT + \x, Y + 8 * \x
        .endr
        add_row_to_parities
    .endr
    end_slices

.Lround:
    push ZL
    push ZH
    movw ZL, XL
    /*     x  still    a       b       c       d   */
    column 0, 0,  0,  1, 36,  3, 41,  4, 18,  2,  3
    column 1, 4,  2,  3, 45,  1, 44,  0,  1,  2, 10
    column 2, 3, 15,  4, 61,  1,  6,  2, 43,  0, 62
    column 3, 2, 25,  3, 21,  0, 28,  1, 55,  4, 56
    column 4, 1, 20,  2, 39,  4, 14,  0, 27,  3,  8
    movw XL, ZL
    pop ZH
    pop ZL

    begin_slices
    chi 0, SUM
    lpm r0, Z+
    eor SUM, r0 /* iota */
    store_row SUM
    .irp y, 1, 2, 3, 4
        chi \y, OUT
        store_row OUT
        add_row_to_parities
    .endr
    end_slices

    cpi ZL, lo8(.Lround_constants_end)
    breq .Lwipe_parities
    rjmp .Lround

.Lwipe_parities:
    ldi r24, PARITY_BYTES
1:  st X+, r1
    dec r24
    brne 1b
    sbiw XL, 1
    set_stack PAIR_X
    restore_registers
    ret
end_function pqlizard_avr_keccak

    .section .progmem.pqlizard_avr_keccak, "a", @progbits
    .quad 0x0000000000000001, 0x0000000000008082, 0x800000000000808A, 0x8000000080008000
    .quad 0x000000000000808B, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009
    .quad 0x000000000000008A, 0x0000000000000088, 0x0000000080008009, 0x000000008000000A
    .quad 0x000000008000808B, 0x800000000000008B, 0x8000000000008089, 0x8000000000008003
    .quad 0x8000000000008002, 0x8000000000000080, 0x000000000000800A, 0x800000008000000A
    .quad 0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008
.Lround_constants_end:

#elif defined(__linux__)
    .section .note.GNU-stack, "", %progbits /* or the linker makes the stack executable */
#endif

/* What the Arm assembly files share, with each other and with C. */
#ifndef PQLIZARD_BACKEND_ARM_ASM_H
#define PQLIZARD_BACKEND_ARM_ASM_H

#include "pqlizard/config.h"

/* ARMv7-M's sweeps take the address of each row this many of its words too early. */
#define PQLIZARD_SPARSE_LAG 5

#ifdef __ASSEMBLER__
/* clang-format off */

/* Without this, a host's linker would make the stack executable. */
#ifdef __linux__
    .section .note.GNU-stack, "", %progbits
#endif

/* A Thumb function in a section of its own, so that the linker can drop it. */
#define PQLIZARD_ASM_FUNCTION(name)                                                                \
    .syntax unified; .thumb; .section .text.name, "ax", %progbits; .balign 4;                      \
    .global name; .hidden name; .type name, %function; .thumb_func; name:
#define PQLIZARD_ASM_END(name) .ltorg; .size name, . - name

/* Keccak's rho and pi steps, by where a lane lands: lane (x, y) comes from column x + 3y of row x,
 * rotated left by PQLIZARD_RHO(x, y). To the assembler a true comparison is all ones. */
#define PQLIZARD_PI_COLUMN(x, y) (((x) + 3 * (y)) % 5)
#define PQLIZARD_RHO_ROW(x, a, b, c, d, e)                                                         \
    ((((x) == 0) & (a)) | (((x) == 1) & (b)) | (((x) == 2) & (c)) | (((x) == 3) & (d)) |           \
     (((x) == 4) & (e)))
#define PQLIZARD_RHO(x, y)                                                                         \
    PQLIZARD_RHO_ROW(y, PQLIZARD_RHO_ROW(x,  0, 44, 43, 21, 14),                                   \
                        PQLIZARD_RHO_ROW(x, 28, 20,  3, 45, 61),                                   \
                        PQLIZARD_RHO_ROW(x,  1,  6, 25,  8, 18),                                   \
                        PQLIZARD_RHO_ROW(x, 27, 36, 10, 15, 56),                                   \
                        PQLIZARD_RHO_ROW(x, 62, 55, 39, 41,  2))

/* A lane is two words: half 0 has its even bits and half 1 its odd bits. Then a lane's rotation is
 * one rotation of each word, and the halves trade places when the amount is odd. These give, for a
 * half that lands at (x, y), the half that it was and the right rotation that it needs. */
#define PQLIZARD_SOURCE_HALF(x, y, half) (((half) + PQLIZARD_RHO(x, y)) & 1)
#define PQLIZARD_ROTATION(x, y, half)    ((32 - ((PQLIZARD_RHO(x, y) + 1 - (half)) >> 1)) & 31)

/* clang-format on */
#endif

#endif

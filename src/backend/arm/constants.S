/* Keccak's round constants, each as its even bits and then its odd bits. */
#include "backend/arm/asm.h"

#ifdef PQLIZARD_ARM

    .section .rodata.pqlizard_arm_round_constants, "a", %progbits
    .balign 4
    .global pqlizard_arm_round_constants
    .hidden pqlizard_arm_round_constants
pqlizard_arm_round_constants:
    .word   0x00000001, 0x00000000, 0x00000000, 0x00000089, 0x00000000, 0x8000008B
    .word   0x00000000, 0x80008080, 0x00000001, 0x0000008B, 0x00000001, 0x00008000
    .word   0x00000001, 0x80008088, 0x00000001, 0x80000082, 0x00000000, 0x0000000B
    .word   0x00000000, 0x0000000A, 0x00000001, 0x00008082, 0x00000000, 0x00008003
    .word   0x00000001, 0x0000808B, 0x00000001, 0x8000000B, 0x00000001, 0x8000008A
    .word   0x00000001, 0x80000081, 0x00000000, 0x80000081, 0x00000000, 0x80000008
    .word   0x00000000, 0x00000083, 0x00000000, 0x80008003, 0x00000001, 0x80008088
    .word   0x00000000, 0x80000088, 0x00000001, 0x00008000, 0x00000000, 0x80008082

#endif

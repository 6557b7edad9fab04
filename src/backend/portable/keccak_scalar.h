/* Keccak-f[1600] on one state, for each back end to compile with the instructions that it has. */
#ifndef PQLIZARD_BACKEND_PORTABLE_KECCAK_SCALAR_H
#define PQLIZARD_BACKEND_PORTABLE_KECCAK_SCALAR_H

#include "base/memory.h"

PQLIZARD_INLINE uint64_t keccak_rotate(uint64_t x, unsigned bits)
{
    return x << bits | x >> (-bits & 63u);
}

#define PQLIZARD_KECCAK_LANE    uint64_t
#define PQLIZARD_KECCAK_ROTATE  keccak_rotate
#define PQLIZARD_KECCAK_ROUND   keccak_round
#define PQLIZARD_KECCAK_PERMUTE keccak_permute
#include "backend/portable/keccak_round.h"

#endif

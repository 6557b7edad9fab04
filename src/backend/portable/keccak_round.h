/* Keccak-f[1600] (FIPS 202), on lanes of any type that has C's bit operators. The including file
 * defines PQLIZARD_KECCAK_LANE, PQLIZARD_KECCAK_ROTATE(lane, bits), and the names
 * PQLIZARD_KECCAK_ROUND and PQLIZARD_KECCAK_PERMUTE that the two functions get. */
#include "base/memory.h"

extern const uint64_t pqlizard_keccak_constants[24];

PQLIZARD_INLINE void PQLIZARD_KECCAK_ROUND(PQLIZARD_KECCAK_LANE *restrict out,
                                           const PQLIZARD_KECCAK_LANE *restrict in,
                                           uint64_t constant)
{
    static const uint8_t rho[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                    25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};
    static const uint8_t mod5[17] = {0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1};
    PQLIZARD_KECCAK_LANE parity[5], theta[5], row[5];

    PQLIZARD_UNROLL_FULLY
    for (unsigned x = 0; x < 5; x++)
        parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
    PQLIZARD_UNROLL_FULLY
    for (unsigned x = 0; x < 5; x++)
        theta[x] = parity[mod5[x + 4]] ^ PQLIZARD_KECCAK_ROTATE(parity[mod5[x + 1]], 1);

    PQLIZARD_UNROLL_FULLY
    for (unsigned y = 0; y < 5; y++) {
#if defined(__GNUC__) && defined(__x86_64__)
        /* Sixteen registers hold just one row's work. Compilers that mix rows spill much more. */
        __asm__ volatile("" : : "r"(in), "r"(out) : "memory");
#endif
        /* pi brings lane (x + 3y, x) to (x, y). */
        PQLIZARD_UNROLL_FULLY
        for (unsigned x = 0; x < 5; x++) {
            unsigned column = mod5[x + 3 * y], from = column + 5 * x;
            row[x] = PQLIZARD_KECCAK_ROTATE(in[from] ^ theta[column], rho[from]);
        }
        PQLIZARD_UNROLL_FULLY
        for (unsigned x = 0; x < 5; x++)
            out[x + 5 * y] =
                row[x] ^ (~row[mod5[x + 1]] & row[mod5[x + 2]]) ^ (x + y == 0 ? constant : 0);
    }
}

/* The last `rounds` rounds, an even number. */
PQLIZARD_INLINE void PQLIZARD_KECCAK_PERMUTE(PQLIZARD_KECCAK_LANE *state, unsigned rounds)
{
    PQLIZARD_KECCAK_LANE other[25];
    for (unsigned round = 24 - rounds; round < 24; round += 2) {
        PQLIZARD_KECCAK_ROUND(other, state, pqlizard_keccak_constants[round]);
        PQLIZARD_KECCAK_ROUND(state, other, pqlizard_keccak_constants[round + 1]);
    }
}

#undef PQLIZARD_KECCAK_PERMUTE
#undef PQLIZARD_KECCAK_LANE
#undef PQLIZARD_KECCAK_ROTATE
#undef PQLIZARD_KECCAK_ROUND

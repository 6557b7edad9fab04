/* Keccak on four states at once, a lane of each in every vector; and on one, with BMI. */
#include "backend/avx2/keccak.h"

#ifdef PQLIZARD_BACKEND_AVX2
PQLIZARD_AVX2_BEGIN

#include "backend/portable/keccak_scalar.h"

void pqlizard_avx2_permute(pqlizard_keccak_state *state, unsigned rounds)
{
    keccak_permute(state->lanes, rounds);
}

PQLIZARD_INLINE four four_rotate(four x, unsigned bits)
{
    const four up = {0x0605040302010007, 0x0E0D0C0B0A09080F, 0x0605040302010007,
                     0x0E0D0C0B0A09080F};
    const four down = {0x0007060504030201, 0x080F0E0D0C0B0A09, 0x0007060504030201,
                       0x080F0E0D0C0B0A09};
    if (bits == 8 || bits == 56)
        return (four)_mm256_shuffle_epi8((__m256i)x, (__m256i)(bits == 8 ? up : down));
    if (bits == 1) { /* any unit can add, and only two can shift */
        four twice = x;
        __asm__("" : "+x"(twice));
        return (x + twice) | x >> 63;
    }
    return bits ? x << bits | x >> (64 - bits) : x;
}

#define PQLIZARD_KECCAK_LANE    four
#define PQLIZARD_KECCAK_ROTATE  four_rotate
#define PQLIZARD_KECCAK_ROUND   four_round
#define PQLIZARD_KECCAK_PERMUTE four_permute_inline
#include "backend/portable/keccak_round.h"

PQLIZARD_NOINLINE void pqlizard_avx2_permute_four(four *state, unsigned rounds)
{
    four_permute_inline(state, rounds);
}

PQLIZARD_AVX2_END
#endif

/* SHA-512's compression function. The vector unit expands two blocks' schedules, one in each half
 * of a register, while the scalar unit runs the rounds of the first block. */
#include "backend/avx2/cpu.h"
#include "base/sha512.h"

#ifdef PQLIZARD_BACKEND_AVX2
#include <immintrin.h>

/* Message words plus round constants: [t / 2][block][t % 2]. */
typedef uint64_t sha512_inputs[PQLIZARD_SHA512_ROUNDS / 2][2][2];

PQLIZARD_AVX2 PQLIZARD_INLINE __m256i sha512_rotate_lanes(__m256i x, int right)
{
    return _mm256_srli_epi64(x, right) ^ _mm256_slli_epi64(x, 64 - right);
}

/* Words t and t + 1, from the sixteen before them, which start at w[i]. */
PQLIZARD_AVX2 PQLIZARD_INLINE __m256i sha512_expand(const __m256i w[8], unsigned i)
{
    __m256i far = _mm256_alignr_epi8(w[(i + 1) & 7], w[i], 8);
    __m256i middle = _mm256_alignr_epi8(w[(i + 5) & 7], w[(i + 4) & 7], 8);
    __m256i near = w[(i + 7) & 7];

    far = sha512_rotate_lanes(far, 1) ^ sha512_rotate_lanes(far, 8) ^ _mm256_srli_epi64(far, 7);
    near =
        sha512_rotate_lanes(near, 19) ^ sha512_rotate_lanes(near, 61) ^ _mm256_srli_epi64(near, 6);
    return _mm256_add_epi64(_mm256_add_epi64(w[i], middle), _mm256_add_epi64(far, near));
}

PQLIZARD_AVX2 PQLIZARD_INLINE void sha512_store_inputs(sha512_inputs inputs, size_t pair, __m256i w)
{
    __m128i constants = _mm_loadu_si128((const void *)&pqlizard_sha512_constants[2 * pair]);

    _mm256_storeu_si256((void *)inputs[pair],
                        _mm256_add_epi64(w, _mm256_broadcastsi128_si256(constants)));
}

/* Runs a block's rounds from `pair` on, and adds the result to the state. */
PQLIZARD_AVX2 PQLIZARD_INLINE void sha512_finish_block(uint64_t state[8], uint64_t v[8],
                                                       sha512_inputs inputs, size_t pair, int block)
{
    for (; pair < PQLIZARD_SHA512_ROUNDS / 2; pair += 4) {
        PQLIZARD_UNROLL
        for (unsigned t = 0; t < 8; t++)
            pqlizard_sha512_round(v, t, inputs[pair + t / 2][block][t % 2]);
    }
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 8; i++) {
        v[i] += ((volatile uint64_t *)state)[i]; /* volatile: the rounds need every register */
        ((volatile uint64_t *)state)[i] = v[i];
    }
}

PQLIZARD_AVX2 void pqlizard_sha512_compress_avx2(uint64_t state[8], const uint8_t *blocks,
                                                 size_t count)
{
    const __m256i reverse = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8));
    sha512_inputs inputs __attribute__((aligned(32)));
    uint64_t v[8] = {state[0], state[1], state[2], state[3],
                     state[4], state[5], state[6], state[7]};

    for (size_t done = 0; done < count; done += 2) {
        const uint8_t *first = blocks + done * PQLIZARD_SHA512_BLOCK_BYTES;
        const uint8_t *second = done + 1 < count ? first + PQLIZARD_SHA512_BLOCK_BYTES : first;
        __m256i w[8];
        size_t pair = 0;

        PQLIZARD_UNROLL
        for (size_t i = 0; i < 8; i++) {
            w[i] = _mm256_shuffle_epi8(_mm256_loadu2_m128i((const void *)(second + 16 * i),
                                                           (const void *)(first + 16 * i)),
                                       reverse);
            sha512_store_inputs(inputs, i, w[i]);
        }
        for (; pair < PQLIZARD_SHA512_ROUNDS / 2 - 8; pair += 8) {
            PQLIZARD_UNROLL
            for (unsigned i = 0; i < 8; i++) {
                w[i] = sha512_expand(w, i);
                sha512_store_inputs(inputs, pair + 8 + i, w[i]);
                pqlizard_sha512_round(v, 2 * i, inputs[pair + i][0][0]);
                pqlizard_sha512_round(v, 2 * i + 1, inputs[pair + i][0][1]);
            }
        }
        sha512_finish_block(state, v, inputs, pair, 0);
        if (done + 1 < count)
            sha512_finish_block(state, v, inputs, 0, 1);
    }
}

#endif

/* ChaCha20, eight blocks at once: vector i holds word i of every block. */
#include "channel/symmetric/kernels.h"

#if defined(PQLIZARD_BACKEND_AVX2) && !defined(PQLIZARD_EXTERNAL_AEAD)

#include <immintrin.h>

#include "backend/avx2/cpu.h"

#define CHACHA8_TARGET __attribute__((target("avx2")))
#define CHACHA8_INLINE CHACHA8_TARGET __attribute__((always_inline)) static inline

CHACHA8_INLINE __m256i chacha8_rotate(__m256i x, int bits)
{
    const __m128i by_8 = _mm_setr_epi8(3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14);
    const __m128i by_16 = _mm_setr_epi8(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13);

    if (bits == 8 || bits == 16)
        return _mm256_shuffle_epi8(x, _mm256_broadcastsi128_si256(bits == 8 ? by_8 : by_16));
    return _mm256_slli_epi32(x, bits) | _mm256_srli_epi32(x, 32 - bits);
}

/* One of a quarter round's four lines, in all four columns (slant 0) or diagonals (slant 1). The
 * rows are numbered 0 to 3: row `sum` += row `term`; row `mixed` ^= row `sum`, and is rotated. */
CHACHA8_INLINE void chacha8_line(__m256i x[16], int slant, int sum, int term, int mixed, int bits)
{
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        __m256i *s = &x[4 * sum + ((i + slant * sum) & 3)];
        __m256i *m = &x[4 * mixed + ((i + slant * mixed) & 3)];
        *s = _mm256_add_epi32(*s, x[4 * term + ((i + slant * term) & 3)]);
        *m = chacha8_rotate(*m ^ *s, bits);
    }
}

CHACHA8_INLINE void chacha8_round(__m256i x[16], int slant)
{
    chacha8_line(x, slant, 0, 1, 3, 16);
    chacha8_line(x, slant, 2, 3, 1, 12);
    chacha8_line(x, slant, 0, 1, 3, 8);
    chacha8_line(x, slant, 2, 3, 1, 7);
}

/* Turns four words of eight blocks into four vectors: vector j has blocks j and j + 4. */
CHACHA8_INLINE void chacha8_transpose(__m256i x[4])
{
    __m256i low01 = _mm256_unpacklo_epi32(x[0], x[1]), high01 = _mm256_unpackhi_epi32(x[0], x[1]);
    __m256i low23 = _mm256_unpacklo_epi32(x[2], x[3]), high23 = _mm256_unpackhi_epi32(x[2], x[3]);

    x[0] = _mm256_unpacklo_epi64(low01, low23);
    x[1] = _mm256_unpackhi_epi64(low01, low23);
    x[2] = _mm256_unpacklo_epi64(high01, high23);
    x[3] = _mm256_unpackhi_epi64(high01, high23);
}

CHACHA8_INLINE void chacha8_xor(uint8_t *out, const uint8_t *in, size_t at, __m256i stream)
{
    _mm256_storeu_si256((void *)(out + at), _mm256_loadu_si256((const void *)(in + at)) ^ stream);
}

CHACHA8_INLINE __m256i chacha8_word(const uint32_t state[16], int i)
{
    __m256i word = _mm256_set1_epi32((int)state[i]);
    return i == 12 ? _mm256_add_epi32(word, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)) : word;
}

CHACHA8_TARGET __attribute__((noinline)) static void chacha8(uint8_t *out, const uint32_t state[16],
                                                             const uint8_t *in)
{
    __m256i x[16];

#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
        x[i] = chacha8_word(state, i);
    for (int round = 0; round < 20; round += 2) {
        chacha8_round(x, 0);
        chacha8_round(x, 1);
    }
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
        x[i] = _mm256_add_epi32(x[i], chacha8_word(state, i));
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        __m256i *words = x + 8 * half;
        chacha8_transpose(words);
        chacha8_transpose(words + 4);
#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++) {
            size_t at = 64 * j + 32 * half;
            chacha8_xor(out, in, at, _mm256_permute2x128_si256(words[j], words[4 + j], 0x20));
            chacha8_xor(out, in, at + 256, _mm256_permute2x128_si256(words[j], words[4 + j], 0x31));
        }
    }
}

size_t pqlizard_x86_chacha20(uint8_t *out, uint32_t state[16], const uint8_t *in, size_t length)
{
    size_t done = 0;

    if (length < 512 || !pqlizard_cpu_has(PQLIZARD_CPU_AVX2))
        return 0;
    for (; length - done >= 512; done += 512, state[12] += 8)
        chacha8(out + done, state, in + done);
    return done;
}

#endif

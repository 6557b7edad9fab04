/* SHA-256's compression function on the x86 SHA extensions. */
#include "channel/symmetric/kernels.h"

#if defined(PQLIZARD_BACKEND_AVX2) && !defined(PQLIZARD_EXTERNAL_SHA256)

#include <immintrin.h>

#include "backend/avx2/cpu.h"

__attribute__((target("sha,sse4.1"))) static void sha_ni_blocks(uint32_t chain[8],
                                                                const uint8_t *data, size_t count)
{
    const __m128i swap = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);

    /* The instructions keep the variables in two vectors, named here from the highest lane. */
    __m128i abcd = _mm_shuffle_epi32(_mm_loadu_si128((const void *)chain), 0x1B);
    __m128i efgh = _mm_shuffle_epi32(_mm_loadu_si128((const void *)(chain + 4)), 0x1B);
    __m128i abef = _mm_unpackhi_epi64(efgh, abcd);
    __m128i cdgh = _mm_unpacklo_epi64(efgh, abcd);

    for (; count > 0; count--, data += 64) {
        const __m128i abef_before = abef, cdgh_before = cdgh;
        __m128i w[4];

#pragma GCC unroll 16
        for (size_t i = 0; i < 16; i++) {
            if (i < 4) {
                w[i] = _mm_shuffle_epi8(_mm_loadu_si128((const void *)(data + 16 * i)), swap);
            } else {
                __m128i last = w[(i + 3) & 3];
                __m128i sum = _mm_add_epi32(_mm_sha256msg1_epu32(w[i & 3], w[(i + 1) & 3]),
                                            _mm_alignr_epi8(last, w[(i + 2) & 3], 4));
                w[i & 3] = _mm_sha256msg2_epu32(sum, last);
            }
            __m128i k = _mm_loadu_si128((const void *)(pqlizard_sha256_constants + 4 * i));
            k = _mm_add_epi32(k, w[i & 3]);
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, k);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(k, k));
        }
        abef = _mm_add_epi32(abef, abef_before);
        cdgh = _mm_add_epi32(cdgh, cdgh_before);
    }
    _mm_storeu_si128((void *)chain, _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh, abef), 0x1B));
    _mm_storeu_si128((void *)(chain + 4), _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh, abef), 0x1B));
}

bool pqlizard_x86_sha256_blocks(uint32_t chain[8], const uint8_t *data, size_t count)
{
    if (!pqlizard_cpu_has(PQLIZARD_CPU_SHA))
        return false;
    sha_ni_blocks(chain, data, count);
    return true;
}

#endif

/* Keccak on four states at once, a lane of each in every vector; and on one, with BMI. */
#include "backend/avx2/avx2.h"
#include "base/sponge.h"

#ifdef PQLIZARD_BACKEND_AVX2
PQLIZARD_AVX2_BEGIN

#include "backend/portable/keccak_scalar.h"

void pqlizard_avx2_permute(pqlizard_keccak_state *state, unsigned rounds)
{
    keccak_permute(state->lanes, rounds);
}

typedef uint64_t four __attribute__((vector_size(32)));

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

PQLIZARD_NOINLINE static void four_permute(four *state, unsigned rounds)
{
    four_permute_inline(state, rounds);
}

PQLIZARD_INLINE void four_transpose(four *out, const four *in)
{
    __m256i a = _mm256_unpacklo_epi64((__m256i)in[0], (__m256i)in[1]);
    __m256i b = _mm256_unpackhi_epi64((__m256i)in[0], (__m256i)in[1]);
    __m256i c = _mm256_unpacklo_epi64((__m256i)in[2], (__m256i)in[3]);
    __m256i d = _mm256_unpackhi_epi64((__m256i)in[2], (__m256i)in[3]);
    out[0] = (four)_mm256_permute2x128_si256(a, c, 0x20);
    out[1] = (four)_mm256_permute2x128_si256(b, d, 0x20);
    out[2] = (four)_mm256_permute2x128_si256(a, c, 0x31);
    out[3] = (four)_mm256_permute2x128_si256(b, d, 0x31);
}

/* XORs in words[job] words from data[job], for each job. A masked load touches no other memory. */
PQLIZARD_INLINE void four_absorb(four *state, const uint8_t *const *data, const size_t *words,
                                 size_t most)
{
    __m256i index = _mm256_setr_epi64x(0, 1, 2, 3);
    for (size_t at = 0; at < most; at += 4, index += 4) {
        four rows[4], columns[4];
        PQLIZARD_UNROLL
        for (unsigned job = 0; job < 4; job++) {
            __m256i mask = _mm256_cmpgt_epi64(_mm256_set1_epi64x((long long)words[job]), index);
            rows[job] = (four)_mm256_maskload_epi64((const void *)(data[job] + 8 * at), mask);
        }
        four_transpose(columns, rows);
        PQLIZARD_UNROLL
        for (unsigned i = 0; i < 4; i++)
            state[at + i] ^= columns[i];
    }
}

/* Gives each job its first lengths[job] bytes. */
PQLIZARD_INLINE void four_squeeze(const four *state, const pqlizard_hash_job *jobs,
                                  const size_t *lengths, size_t most)
{
    for (size_t at = 0; at < most; at += 32) {
        four rows[4];
        four_transpose(rows, state + at / 8);
        PQLIZARD_UNROLL
        for (unsigned job = 0; job < 4; job++) {
            if (lengths[job] >= at + 32) {
                _mm256_storeu_si256((__m256i_u *)(jobs[job].out + at), (__m256i)rows[job]);
            } else if (lengths[job] == at + 8) { /* the end of a block, at either rate */
                pqlizard_store64(jobs[job].out + at, rows[job][0]);
            } else if (lengths[job] > at) {
                four last = rows[job];
                pqlizard_copy(jobs[job].out + at, &last, lengths[job] - at);
            }
        }
    }
}

/* The word that follows a job's data: its label and the domain byte. */
PQLIZARD_INLINE uint64_t hash_ending(const pqlizard_hash_job *job)
{
    return job->label | (uint64_t)PQLIZARD_DOMAIN_XOF << 32;
}

#define PQLIZARD_LAST_BIT ((uint64_t)1 << 63)

/* One job alone is faster on the integer unit. */
static void hash_one(const pqlizard_hash_job *job, unsigned rate, unsigned rounds)
{
    pqlizard_keccak_state state;
    size_t word = 0;
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 24; i += 4)
        _mm256_storeu_si256((__m256i_u *)(state.lanes + i), _mm256_setzero_si256());
    state.lanes[24] = 0;
    for (size_t at = 0; at < job->length; at += 8) {
        state.lanes[word] ^= pqlizard_load64(job->data + at);
        if (++word == rate / 8) {
            pqlizard_avx2_permute(&state, rounds);
            word = 0;
        }
    }
    state.lanes[word] ^= hash_ending(job);
    state.lanes[rate / 8 - 1] ^= PQLIZARD_LAST_BIT;
    pqlizard_avx2_permute(&state, rounds);
    pqlizard_copy(job->out, state.lanes, job->out_length);
}

void pqlizard_avx2_hash_many(const pqlizard_hash_job *jobs, unsigned count, unsigned rate,
                             unsigned rounds)
{
    static const four only[4] = {{~0ull}, {0, ~0ull}, {0, 0, ~0ull}, {0, 0, 0, ~0ull}};
    four state[25];
    if (count == 1) {
        hash_one(jobs, rate, rounds);
        return;
    }
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 25; i++)
        state[i] = (four){0};

    /* Jobs may end in different blocks. One that has ended runs on, unread. */
    for (size_t done = 0, running = count; running; done += rate) {
        const uint8_t *data[4];
        size_t words[4], lengths[4], most_words = 0, most_bytes = 0;
        PQLIZARD_UNROLL
        for (unsigned i = 0; i < 4; i++) {
            const pqlizard_hash_job *job = &jobs[i < count ? i : 0];
            data[i] = job->data;
            words[i] = lengths[i] = 0;
            if (i >= count || job->length < done)
                continue;
            data[i] += done;
            words[i] = pqlizard_min(job->length - done, rate) / 8;
            most_words = most_words > words[i] ? most_words : words[i];
            if (words[i] == rate / 8)
                continue;
            state[words[i]] ^= only[i] & hash_ending(job);
            state[rate / 8 - 1] ^= only[i] & PQLIZARD_LAST_BIT;
            lengths[i] = job->out_length;
            most_bytes = most_bytes > lengths[i] ? most_bytes : lengths[i];
            running--;
        }
        four_absorb(state, data, words, most_words);
        four_permute(state, rounds);
        four_squeeze(state, jobs, lengths, most_bytes);
    }
    _mm256_zeroall();
}

PQLIZARD_AVX2_END
#endif

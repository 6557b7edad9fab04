/* Runs a batch of hash jobs on four Keccak states. */
#include "backend/avx2/keccak.h"
#include "base/sponge.h"

#ifdef PQLIZARD_BACKEND_AVX2
PQLIZARD_AVX2_BEGIN

/* The lane after a job's data. */
PQLIZARD_INLINE uint64_t hash_suffix(const pqlizard_hash_job *job)
{
    return job->label | (uint64_t)PQLIZARD_DOMAIN_XOF << 32;
}

/* One job alone is faster on the integer unit. */
static void hash_one(const pqlizard_hash_job *job, size_t rate, unsigned rounds)
{
    pqlizard_keccak_state state;
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 24; i += 4)
        _mm256_storeu_si256((__m256i_u *)(state.lanes + i), _mm256_setzero_si256());
    state.lanes[24] = 0;
    size_t at = 0;
    for (size_t done = 0; done < job->length; done += 8) {
        state.lanes[at] ^= pqlizard_load64(job->data + done);
        if (++at == rate / 8) {
            pqlizard_avx2_permute(&state, rounds);
            at = 0;
        }
    }
    state.lanes[at] ^= hash_suffix(job);
    state.lanes[rate / 8 - 1] ^= (uint64_t)1 << 63;
    pqlizard_avx2_permute(&state, rounds);
    pqlizard_copy(job->out, state.lanes, job->out_length);
}

/* A state's job in progress. Every store to the states is a whole vector, since a load that spans
 * narrower stores has to wait for them. */
typedef struct {
    const pqlizard_hash_job *job;
    size_t done;
} hash_slot;

static const four hash_only[4] = {{~0ull}, {0, ~0ull}, {0, 0, ~0ull}, {0, 0, 0, ~0ull}};

PQLIZARD_INLINE void four_transpose(four out[4], const four in[4])
{
    PQLIZARD_UNROLL_FULLY
    for (size_t i = 0; i < 2; i++) {
        __m256i a = (__m256i)in[0], b = (__m256i)in[1], c = (__m256i)in[2], d = (__m256i)in[3];
        __m256i upper = i ? _mm256_unpackhi_epi64(a, b) : _mm256_unpacklo_epi64(a, b);
        __m256i lower = i ? _mm256_unpackhi_epi64(c, d) : _mm256_unpacklo_epi64(c, d);
        out[i] = (four)_mm256_permute2x128_si256(upper, lower, 0x20);
        out[i + 2] = (four)_mm256_permute2x128_si256(upper, lower, 0x31);
    }
}

/* XORs in each running job's next block, and returns a bit for each whose last that was. */
PQLIZARD_INLINE unsigned hash_absorb(four *state, hash_slot slots[4], unsigned running, size_t rate)
{
    static const uint8_t zeros[32];
    const uint8_t *data[4] = {0};
    size_t bytes[4] = {0}, most = 0;
    unsigned ending = 0;
    PQLIZARD_UNROLL_FULLY
    for (unsigned i = 0; i < 4; i++) {
        if (!(running >> i & 1))
            continue;
        const pqlizard_hash_job *job = slots[i].job;
        data[i] = job->data + slots[i].done;
        bytes[i] = pqlizard_min(job->length - slots[i].done, rate);
        most = most > bytes[i] ? most : bytes[i];
        slots[i].done += rate;
        for (size_t at = bytes[i] / 32 * 32; at < bytes[i]; at += 8)
            state[at / 8] ^= hash_only[i] & pqlizard_load64(data[i] + at);
        if (bytes[i] < rate) {
            state[bytes[i] / 8] ^= hash_only[i] & hash_suffix(job);
            ending |= 1u << i;
        }
    }
    state[rate / 8 - 1] ^= ((four){0} + ending) << (four){63, 62, 61, 60} & (uint64_t)1 << 63;
    for (size_t at = 0; at + 32 <= most; at += 32) {
        four rows[4], columns[4];
        PQLIZARD_UNROLL_FULLY
        for (size_t i = 0; i < 4; i++)
            rows[i] = (four)_mm256_loadu_si256(
                (const __m256i_u *)(at + 32 <= bytes[i] ? data[i] + at : zeros));
        four_transpose(columns, rows);
        PQLIZARD_UNROLL_FULLY
        for (size_t k = 0; k < 4; k++)
            state[at / 8 + k] ^= columns[k];
    }
    return ending;
}

PQLIZARD_INLINE void hash_squeeze(const four *state, const hash_slot slots[4], unsigned ending)
{
    uint8_t *out[4] = {0};
    size_t bytes[4] = {0}, most = 0;
    PQLIZARD_UNROLL_FULLY
    for (unsigned i = 0; i < 4; i++) {
        if (!(ending >> i & 1))
            continue;
        out[i] = slots[i].job->out;
        bytes[i] = slots[i].job->out_length;
        most = most > bytes[i] ? most : bytes[i];
        size_t at = bytes[i] / 32 * 32;
        for (; at + 8 <= bytes[i]; at += 8)
            pqlizard_store64(out[i] + at, state[at / 8][i]);
        for (; at < bytes[i]; at++)
            out[i][at] = (uint8_t)(state[at / 8][i] >> at % 8 * 8);
    }
    for (size_t at = 0; at + 32 <= most; at += 32) {
        four rows[4];
        four_transpose(rows, state + at / 8);
        PQLIZARD_UNROLL_FULLY
        for (size_t i = 0; i < 4; i++)
            if (at + 32 <= bytes[i])
                _mm256_storeu_si256((__m256i_u *)(out[i] + at), (__m256i)rows[i]);
    }
}

/* Each state takes the next job as soon as it has finished one. */
void pqlizard_avx2_hash_many(const pqlizard_hash_job *jobs, unsigned count, unsigned rate,
                             unsigned rounds)
{
    hash_slot slots[4] = {{0}};
    unsigned running = 0; /* a bit for each state */
    four state[25];
    while (running || count > 1) {
        four kept = ~(four){0};
        unsigned unfinished = running;
        PQLIZARD_UNROLL_FULLY
        for (unsigned i = 0; i < 4; i++) {
            if (!(running >> i & 1) && count) {
                slots[i] = (hash_slot){jobs++, 0};
                count--;
                running |= 1u << i;
                kept &= ~hash_only[i];
            }
        }
        if (!unfinished) {
            PQLIZARD_UNROLL_FULLY
            for (unsigned k = 0; k < 25; k++)
                state[k] = (four){0};
        } else if (running != unfinished) {
            PQLIZARD_UNROLL_FULLY
            for (unsigned k = 0; k < 25; k++)
                state[k] &= kept;
        }
        unsigned ending = hash_absorb(state, slots, running, rate);
        pqlizard_avx2_permute_four(state, rounds);
        hash_squeeze(state, slots, ending);
        running &= ~ending;
    }
    _mm256_zeroall();
    if (count)
        hash_one(jobs, rate, rounds);
}

PQLIZARD_AVX2_END
#endif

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

typedef uint64_t __attribute__((may_alias)) word;

/* A job in progress, in a state whose words lie `stride` apart. */
typedef struct {
    const pqlizard_hash_job *job; /* null if there is none */
    size_t done;
} hash_slot;

/* XORs in the job's next block, and returns whether that was its last. */
PQLIZARD_INLINE int hash_absorb(word *state, size_t stride, hash_slot *slot, size_t rate)
{
    const pqlizard_hash_job *job = slot->job;
    const uint8_t *data = job->data + slot->done;
    size_t words = pqlizard_min(job->length - slot->done, rate) / 8;
    for (size_t i = 0; i < words; i++)
        state[i * stride] ^= pqlizard_load64(data + 8 * i);
    slot->done += rate;
    if (words == rate / 8)
        return 0;
    state[words * stride] ^= job->label | (uint64_t)PQLIZARD_DOMAIN_XOF << 32;
    state[(rate / 8 - 1) * stride] ^= (uint64_t)1 << 63;
    return 1;
}

PQLIZARD_INLINE void hash_squeeze(const word *state, size_t stride, const pqlizard_hash_job *job)
{
    uint8_t *out = job->out;
    size_t words = job->out_length / 8, rest = job->out_length % 8;
    for (size_t i = 0; i < words; i++)
        pqlizard_copy(out + 8 * i, &state[i * stride], 8);
    if (rest)
        pqlizard_copy(out + 8 * words, &state[words * stride], rest);
}

/* One job alone is faster on the integer unit. */
static void hash_one(const pqlizard_hash_job *job, unsigned rate, unsigned rounds)
{
    pqlizard_keccak_state state;
    hash_slot slot = {job, 0};
    PQLIZARD_UNROLL
    for (unsigned i = 0; i < 24; i += 4)
        _mm256_storeu_si256((__m256i_u *)(state.lanes + i), _mm256_setzero_si256());
    state.lanes[24] = 0;
    for (int last = 0; !last; pqlizard_avx2_permute(&state, rounds))
        last = hash_absorb(state.lanes, 1, &slot, rate);
    hash_squeeze(state.lanes, 1, job);
}

/* Each state takes the next job as soon as it has finished one. */
void pqlizard_avx2_hash_many(const pqlizard_hash_job *jobs, unsigned count, unsigned rate,
                             unsigned rounds)
{
    const pqlizard_hash_job *end = jobs + count;
    hash_slot slots[4] = {{0}};
    unsigned running = 0; /* a bit for each state */
    four state[25];
    while (running || end - jobs > 1) {
        if (!running) {
            PQLIZARD_UNROLL
            for (unsigned k = 0; k < 25; k++)
                state[k] = (four){0};
        }
        unsigned ending = 0, stale = running;
        for (unsigned i = 0; i < 4; i++) {
            if (!(running >> i & 1)) {
                if (jobs == end)
                    continue;
                slots[i] = (hash_slot){jobs++, 0};
                running |= 1u << i;
                for (unsigned k = 0; stale && k < 25; k++)
                    state[k][i] = 0;
            }
            ending |= (unsigned)hash_absorb((word *)state + i, 4, &slots[i], rate) << i;
        }
        four_permute(state, rounds);
        for (unsigned i = 0; i < 4; i++)
            if (ending >> i & 1)
                hash_squeeze((word *)state + i, 4, slots[i].job);
        running &= ~ending;
    }
    _mm256_zeroall();
    if (jobs < end)
        hash_one(jobs, rate, rounds);
}

PQLIZARD_AVX2_END
#endif

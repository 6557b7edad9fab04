/* Stream(purpose, data): block i is the first `rate` bytes of XOF(data || id || purpose || i).
 * Blocks are independent, so a vector unit makes several at once, and a microcontroller makes one
 * when it needs it. A stream has at most 2^16 blocks. */
#ifndef PQLIZARD_SAMPLE_EXPAND_H
#define PQLIZARD_SAMPLE_EXPAND_H

#include "base/sponge.h"

enum {
    PQLIZARD_PURPOSE_KEY = 1,
    PQLIZARD_PURPOSE_UNIFORM,
    PQLIZARD_PURPOSE_SECRET,
    PQLIZARD_PURPOSE_NOISE,
    PQLIZARD_PURPOSE_COINS,
    PQLIZARD_PURPOSE_CONFIRM,
    PQLIZARD_PURPOSE_SHARED,
    PQLIZARD_PURPOSE_REJECT,
    PQLIZARD_PURPOSE_LEAF,
    PQLIZARD_PURPOSE_ROOT
};

/* Points `source` at a stream, whose state it takes from the work area. `data` must outlive it.
 * The purpose may be secret. Reads go fastest when they start on a block. */
void pqlizard_expand_source(pqlizard_call *call, pqlizard_source *source, unsigned rate,
                            uint8_t purpose, const uint8_t *data, size_t length);

/* The start of a stream at the 256-bit rate. `out` and `data` must not overlap. */
void pqlizard_expand(pqlizard_call *call, uint8_t *out, size_t out_length, uint8_t purpose,
                     const uint8_t *data, size_t length);

typedef struct {
    uint8_t *out;
    size_t length;
    uint8_t purpose;
} pqlizard_expansion;

/* The label of a stream's first block, as a pqlizard_hash_job takes it. */
PQLIZARD_INLINE uint32_t pqlizard_stream_label(const pqlizard_call *call, uint8_t purpose)
{
    return call->scheme->id | (uint32_t)purpose << 8;
}

/* The same for several streams over one piece of data, where pqlizard_hashes_many() allows. It
 * also runs the jobs that the call has put off. */
void pqlizard_expand_many(pqlizard_call *call, const pqlizard_expansion *wanted, size_t count,
                          const uint8_t *data, size_t length);

/* Puts off the first 32 bytes of a stream until the next pqlizard_expand_many(), where
 * pqlizard_hashes_many() allows. `data` must last until then, and the purpose is public. */
PQLIZARD_INLINE void pqlizard_expand_later(pqlizard_call *call, uint8_t *out, uint8_t purpose,
                                           const uint8_t *data, size_t length)
{
    pqlizard_batch *later = pqlizard_later(call);
    if (later && pqlizard_require(call, later->count < PQLIZARD_BATCH_JOBS, PQLIZARD_ERROR_WORK))
        later->jobs[later->count++] =
            (pqlizard_hash_job){out, data, 32, length, pqlizard_stream_label(call, purpose)};
}

/* Two streams from one seed, side by side if the back end can. */
PQLIZARD_INLINE void pqlizard_expand_both(pqlizard_call *call, pqlizard_expansion first,
                                          pqlizard_expansion second, const uint8_t *seed)
{
    if (pqlizard_hashes_many(call->backend, PQLIZARD_SEED_BYTES)) {
        pqlizard_expand_many(call, (const pqlizard_expansion[]){first, second}, 2, seed,
                             PQLIZARD_SEED_BYTES);
        return;
    }
    pqlizard_expand(call, first.out, first.length, first.purpose, seed, PQLIZARD_SEED_BYTES);
    pqlizard_expand(call, second.out, second.length, second.purpose, seed, PQLIZARD_SEED_BYTES);
}

#endif

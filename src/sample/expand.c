#include "sample/expand.h"

#include "base/mask.h"

/* A stream's label is its id, its purpose, and a 16-bit block number. */
#define PQLIZARD_NEXT_BLOCK 0x10000u

typedef struct {
    pqlizard_sponge sponge; /* the block in use */
    const uint8_t *data;
    size_t length;
    uint8_t label[4]; /* of the next block */
    uint8_t left;     /* unread bytes of the block in use */
    uint8_t skip;     /* bytes of the next block that were read already */
} expander;

/* Blocks that wait to be made side by side, and the data of the next ones. */
typedef struct {
    const pqlizard_backend *backend;
    const uint8_t *data;
    size_t length;
    unsigned rate, rounds;
    pqlizard_batch waiting;
} expand_batch;

PQLIZARD_INLINE void expand_start(expand_batch *batch, const pqlizard_backend *backend,
                                  unsigned rate, unsigned rounds, const uint8_t *data,
                                  size_t length)
{
    batch->backend = backend;
    batch->data = data;
    batch->length = length;
    batch->rate = rate;
    batch->rounds = rounds;
    batch->waiting.count = 0;
}

PQLIZARD_INLINE void expand_flush(expand_batch *batch)
{
    if (batch->waiting.count)
        batch->backend->hash_many(batch->waiting.jobs, batch->waiting.count, batch->rate,
                                  batch->rounds);
    batch->waiting.count = 0;
}

PQLIZARD_INLINE void expand_queue(expand_batch *batch, pqlizard_hash_job job)
{
    batch->waiting.jobs[batch->waiting.count] = job;
    if (++batch->waiting.count == PQLIZARD_BATCH_JOBS)
        expand_flush(batch);
}

/* Adds the blocks that fill `out`, from the one with this label on. */
PQLIZARD_INLINE void expand_add(expand_batch *batch, uint8_t *out, size_t length, uint32_t label)
{
    for (size_t step; length; out += step, length -= step, label += PQLIZARD_NEXT_BLOCK) {
        step = pqlizard_min(length, batch->rate);
        expand_queue(batch, (pqlizard_hash_job){out, batch->data, step, batch->length, label});
    }
}

/* Reads from the start of a block. One that is cut short is not kept: a later read makes it again.
 */
static void expander_read_many(expander *stream, uint8_t *out, size_t length)
{
    const pqlizard_sponge *sponge = &stream->sponge;
    uint32_t label = pqlizard_load32(stream->label);
    expand_batch batch;
    expand_start(&batch, sponge->backend, sponge->rate, sponge->rounds, stream->data,
                 stream->length);
    expand_add(&batch, out, length, label);
    expand_flush(&batch);
    for (; length >= sponge->rate; length -= pqlizard_hide(sponge->rate))
        label += PQLIZARD_NEXT_BLOCK;
    pqlizard_store32(stream->label, label);
    stream->skip = (uint8_t)length;
}

static void expander_make_one(expander *stream)
{
    pqlizard_sponge *sponge = &stream->sponge;
    pqlizard_sponge_start(sponge, sponge->backend, sponge->rate, sponge->rounds);
    pqlizard_sponge_absorb(sponge, stream->data, stream->length);
    pqlizard_sponge_label(sponge, stream->label);
    sponge->backend->permute(&sponge->state, sponge->rounds);
    if (++stream->label[2] == 0)
        stream->label[3]++;
    stream->left = (uint8_t)(sponge->rate - stream->skip);
    stream->skip = 0;
}

static int expander_read(void *state, uint8_t *out, size_t offset, size_t length)
{
    expander *stream = state;
    const pqlizard_sponge *sponge = &stream->sponge;
    (void)offset;
    for (size_t step; length; out += step, length -= step) {
        if (pqlizard_hashes_many(sponge->backend, stream->length) && !stream->left &&
            !stream->skip && length > sponge->rate) {
            expander_read_many(stream, out, length);
            break;
        }
        if (!stream->left)
            expander_make_one(stream);
        step = pqlizard_min(length, stream->left);
        sponge->backend->squeeze(&sponge->state, out, (unsigned)(sponge->rate - stream->left),
                                 (unsigned)step);
        stream->left = (uint8_t)(stream->left - step);
    }
    return 0;
}

void pqlizard_expand_source(pqlizard_call *call, pqlizard_source *source, unsigned rate,
                            uint8_t purpose, const uint8_t *data, size_t length)
{
    expander *stream = pqlizard_take(call, sizeof *stream);
    source->bytes = NULL;
    source->reader.read = expander_read;
    source->reader.state = stream;
    source->offset = 0;
    if (!stream)
        return;
    stream->sponge.backend = call->backend;
    stream->sponge.rate = (uint8_t)rate;
    stream->sponge.rounds = call->scheme->rounds;
    stream->data = data;
    stream->length = length;
    stream->label[0] = call->scheme->id;
    stream->label[1] = purpose;
    stream->label[2] = stream->label[3] = stream->left = stream->skip = 0;
}

void pqlizard_expand_many(pqlizard_call *call, const pqlizard_expansion *wanted, size_t count,
                          const uint8_t *data, size_t length)
{
    pqlizard_batch *later = pqlizard_later(call);
    expand_batch batch;
    if (!later || call->failure)
        return;
    expand_start(&batch, call->backend, PQLIZARD_RATE_256, call->scheme->rounds, data, length);
    for (unsigned i = 0; i < later->count; i++)
        expand_queue(&batch, later->jobs[i]);
    later->count = 0;
    for (size_t i = 0; i < count; i++)
        expand_add(&batch, wanted[i].out, wanted[i].length,
                   pqlizard_stream_label(call, wanted[i].purpose));
    expand_flush(&batch);
}

void pqlizard_expand(pqlizard_call *call, uint8_t *out, size_t out_length, uint8_t purpose,
                     const uint8_t *data, size_t length)
{
    if (pqlizard_hashes_many(call->backend, length)) {
        pqlizard_expansion wanted = {out, out_length, purpose};
        pqlizard_expand_many(call, &wanted, 1, data, length);
        return;
    }
    size_t mark = call->used;
    pqlizard_source stream;
    pqlizard_expand_source(call, &stream, PQLIZARD_RATE_256, purpose, data, length);
    pqlizard_next(call, &stream, out, out_length);
    call->used = mark;
}

#include "sample/expand.h"

typedef struct {
    pqlizard_sponge sponge; /* the block in use */
    const uint8_t *data;
    size_t length;
    uint8_t label[4]; /* id, purpose, and the number of the next block */
    uint8_t left;     /* unread bytes of the block in use */
    uint8_t skip;     /* bytes of the next block that were read already */
} expander;

static void expander_advance(expander *stream)
{
    if (++stream->label[2] == 0)
        stream->label[3]++;
}

/* Makes several blocks side by side, and returns the bytes written. A block cut short is not kept:
 * a later read makes it again. */
static size_t expander_make_many(expander *stream, uint8_t *out, size_t length)
{
    const pqlizard_sponge *sponge = &stream->sponge;
    pqlizard_hash_job jobs[PQLIZARD_HASH_LANES];
    size_t done = 0;
    unsigned count = 0;
    for (; count < PQLIZARD_HASH_LANES && done < length; count++) {
        pqlizard_hash_job *job = &jobs[count];
        job->out = out + done;
        job->out_length = pqlizard_min(length - done, sponge->rate);
        job->data = stream->data;
        job->length = stream->length;
        pqlizard_copy(job->label, stream->label, sizeof job->label);
        done += job->out_length;
        if (job->out_length == sponge->rate)
            expander_advance(stream);
        else
            stream->skip = (uint8_t)job->out_length;
    }
    sponge->backend->hash_many(jobs, count, sponge->rate, sponge->rounds);
    return done;
}

static void expander_make_one(expander *stream)
{
    pqlizard_sponge *sponge = &stream->sponge;
    pqlizard_sponge_start(sponge, sponge->backend, sponge->rate, sponge->rounds);
    pqlizard_sponge_absorb(sponge, stream->data, stream->length);
    pqlizard_sponge_absorb(sponge, stream->label, sizeof stream->label);
    pqlizard_sponge_finish(sponge, PQLIZARD_DOMAIN_XOF);
    sponge->backend->permute(&sponge->state, sponge->rounds);
    expander_advance(stream);
    stream->left = (uint8_t)(sponge->rate - stream->skip);
    stream->skip = 0;
}

static int expander_read(void *state, uint8_t *out, size_t offset, size_t length)
{
    expander *stream = state;
    const pqlizard_sponge *sponge = &stream->sponge;
    (void)offset;
    for (size_t step; length; out += step, length -= step) {
        if (PQLIZARD_HASH_LANES > 1 && sponge->backend->hash_many && !stream->left &&
            !stream->skip && length > sponge->rate && stream->length % 8 == 0) {
            step = expander_make_many(stream, out, length);
            continue;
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

void pqlizard_expand(pqlizard_call *call, uint8_t *out, size_t out_length, uint8_t purpose,
                     const uint8_t *data, size_t length)
{
    size_t mark = call->used;
    pqlizard_source stream;
    pqlizard_expand_source(call, &stream, PQLIZARD_RATE_256, purpose, data, length);
    pqlizard_next(call, &stream, out, out_length);
    call->used = mark;
}

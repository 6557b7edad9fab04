/* Presents round-1 polynomials to ring encryption as the packed coefficients that it expects. */
#include "kem/round1/round1.h"
#include "pke/ring.h"
#include "pke/round1/values.h"

typedef struct {
    pqlizard_call *call;
    pqlizard_source stored; /* the offset of a ciphertext counts values, not bytes */
    uint8_t is_key;
} round1_repacker;

/* Ring encryption reads one chunk at a time. */
static int round1_repack(void *state, uint8_t *out, size_t offset, size_t length)
{
    round1_repacker *from = state;
    pqlizard_call *call = from->call;
    const pqlizard_scheme *set = call->scheme;
    unsigned count = (unsigned)pqlizard_min(pqlizard_ring_of(call)->chunk, set->n);
    size_t mark = call->used;
    uint16_t *values = pqlizard_take(call, count * sizeof *values);
    (void)offset;
    (void)length;
    if (!values)
        return -1;
    if (from->is_key) {
        pqlizard_round1_read_key(call, values, &from->stored, count);
    } else {
        pqlizard_round1_read_ciphertext(call, values, from->stored.bytes, from->stored.offset,
                                        count);
        from->stored.offset += count;
    }
    call->backend->pack(out, values, count, from->is_key ? set->log_q : set->log_p, 0);
    call->used = mark;
    return 0;
}

/* Puts a repacker between `source` and whoever reads it. */
static void round1_wrap(pqlizard_call *call, pqlizard_source *source, uint8_t is_key)
{
    round1_repacker *repacker = pqlizard_take(call, sizeof *repacker);
    if (repacker)
        *repacker = (round1_repacker){call, *source, is_key};
    *source = (pqlizard_source){NULL, {round1_repack, repacker}, 0};
}

void pqlizard_round1_key_source(pqlizard_call *call, pqlizard_source *source,
                                const pqlizard_public_key *key, unsigned part)
{
    *source = key->source;
    source->offset += part == PQLIZARD_FIRST ? 0 : 2u * call->scheme->n;
    round1_wrap(call, source, 1);
}

void pqlizard_round1_ciphertext_source(pqlizard_call *call, pqlizard_source *source,
                                       const uint8_t *ciphertext, unsigned part)
{
    *source = (pqlizard_source){ciphertext, {0, 0}, part == PQLIZARD_FIRST ? 0 : call->scheme->n};
    if (call->scheme->log_p != 8) /* single bytes are packed already */
        round1_wrap(call, source, 0);
}

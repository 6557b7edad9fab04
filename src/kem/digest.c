#include "kem/digest.h"

#include "base/mask.h"
#include "sample/expand.h"

#define PQLIZARD_PIECE_BYTES 400u

typedef struct {
    pqlizard_sponge sponge; /* the piece in progress */
#if PQLIZARD_BATCH_JOBS > 1
    pqlizard_call *call; /* which keeps the pieces that are put off */
#endif
    size_t left;       /* of the whole input */
    size_t leaf_bytes; /* filled so far */
    uint16_t piece_left;
    uint8_t label[4];
    uint8_t leaves[];
} digester;

static void digester_close(digester *digest, uint8_t *out)
{
    pqlizard_sponge *sponge = &digest->sponge;
    pqlizard_sponge_label(sponge, digest->label);
    pqlizard_sponge_squeeze(sponge, out, PQLIZARD_DIGEST_BYTES);
    pqlizard_sponge_start(sponge, sponge->backend, sponge->rate, sponge->rounds);
}

static int digester_write(void *state, const uint8_t *data, size_t length)
{
    digester *digest = state;
    if (length > digest->left)
        return 1;
#if PQLIZARD_BATCH_JOBS > 1
    /* The pieces of a whole input are left to a vector unit. */
    if (pqlizard_hashes_many(digest->sponge.backend, length) && length == digest->left &&
        !digest->leaf_bytes && !digest->piece_left) {
        for (size_t step; digest->left; data += step, digest->left -= step) {
            step = pqlizard_min(digest->left, PQLIZARD_PIECE_BYTES);
            pqlizard_expand_later(digest->call, digest->leaves + digest->leaf_bytes,
                                  PQLIZARD_PURPOSE_LEAF, data, step);
            digest->leaf_bytes += PQLIZARD_DIGEST_BYTES;
        }
        return 0;
    }
#endif
    for (size_t step; length; data += step, length -= step, digest->left -= step) {
        if (!digest->piece_left)
            digest->piece_left = (uint16_t)pqlizard_min(digest->left, PQLIZARD_PIECE_BYTES);
        step = pqlizard_min(length, digest->piece_left);
        pqlizard_sponge_absorb(&digest->sponge, data, step);
        digest->piece_left = (uint16_t)(digest->piece_left - step);
        if (!digest->piece_left) {
            digester_close(digest, digest->leaves + digest->leaf_bytes);
            digest->leaf_bytes += PQLIZARD_DIGEST_BYTES;
        }
    }
    return 0;
}

void pqlizard_digest_start(pqlizard_call *call, pqlizard_writer *writer, size_t length)
{
    /* Counted by a loop, since small cores have no divider. */
    size_t bytes = sizeof(digester);
    for (size_t at = 0; at < length; at += pqlizard_hide(PQLIZARD_PIECE_BYTES))
        bytes += PQLIZARD_DIGEST_BYTES;
    digester *digest = pqlizard_take(call, bytes);
    writer->write = digester_write;
    writer->state = digest;
    if (!digest)
        return;
    pqlizard_sponge_start(&digest->sponge, call->backend, PQLIZARD_RATE_256, call->scheme->rounds);
#if PQLIZARD_BATCH_JOBS > 1
    digest->call = call;
#endif
    digest->left = length;
    digest->leaf_bytes = digest->piece_left = 0;
    digest->label[0] = call->scheme->id;
    digest->label[1] = PQLIZARD_PURPOSE_LEAF;
    digest->label[2] = digest->label[3] = 0;
}

void pqlizard_digest_finish(pqlizard_call *call, uint8_t *digest, const pqlizard_writer *writer)
{
    digester *tree = writer->state;
    if (call->failure)
        return;
    if (pqlizard_hashes_many(call->backend, tree->leaf_bytes)) {
        pqlizard_expand_many(call, NULL, 0, NULL, 0); /* any leaves that still wait */
        pqlizard_expand(call, digest, PQLIZARD_DIGEST_BYTES, PQLIZARD_PURPOSE_ROOT, tree->leaves,
                        tree->leaf_bytes);
        return;
    }
    tree->label[1] = PQLIZARD_PURPOSE_ROOT;
    pqlizard_sponge_absorb(&tree->sponge, tree->leaves, tree->leaf_bytes);
    digester_close(tree, digest);
}

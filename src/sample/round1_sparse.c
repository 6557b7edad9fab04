#include "sample/round1_sparse.h"

#include "base/mask.h"
#include "base/tuplehash.h"
#include "sample/expand.h"

/* Candidates on their way to becoming terms. Both arrays end in zeros, as far as a move reaches. */
typedef struct {
    uint16_t *terms;
    uint16_t *skipped;
    unsigned count;
    unsigned weight;
    unsigned longest_move; /* the largest power of two up to count - weight */
    unsigned room;
} sparse_pool;

static unsigned sparse_log2(unsigned power)
{
    unsigned log = 0;
    while (power >>= 1)
        log++;
    return log;
}

uint16_t *pqlizard_sparse_take_positions(pqlizard_call *call, unsigned count)
{
    size_t bytes = (32u + pqlizard_whole_32s(count)) * sizeof(uint16_t);
    uint16_t *positions = pqlizard_take(call, bytes);
    if (!positions)
        return NULL;
    pqlizard_fill(positions, 0, bytes);
    return positions + 32; /* past the margin, and still aligned */
}

static int sparse_take_pool(pqlizard_call *call, sparse_pool *pool, unsigned count, unsigned weight)
{
    pool->count = count;
    pool->weight = weight;
    pool->longest_move = 1u << sparse_log2(count - weight);
    pool->room = pqlizard_whole_32s(count) + pool->longest_move;
    pool->terms = pqlizard_sparse_take_positions(call, pool->room);
    pool->skipped = pqlizard_sparse_take_positions(call, pool->room);
    return pool->skipped != NULL;
}

/* Writes the first `weight` candidates whose positions are new. Returns how many candidates that
 * took, which is secret. */
static unsigned sparse_first_distinct(const pqlizard_call *call, uint16_t *out,
                                      const sparse_pool *pool)
{
    uint16_t *terms = pool->terms, *skipped = pool->skipped;
    unsigned count = pqlizard_whole_32s(pool->count), so_far = 0;
    for (unsigned i = 0; i < count; i++)
        skipped[i] = terms[i] & (PQLIZARD_TERM_NEGATIVE - 1u);
    pqlizard_round1_kernels_of(call)->find_repeats(pool->skipped, count);
    for (size_t i = 0; i < count; i++) {
        unsigned repeated = skipped[i], fresh = pqlizard_hide(repeated - 1u);
        so_far += repeated;
        skipped[i] = (uint16_t)(so_far & fresh);
        terms[i] &= (uint16_t)fresh;
    }
    /* Taken from the lowest bit up, the moves that close the gaps never collide. */
    for (unsigned bit = 0; 1u << bit <= pool->longest_move; bit++)
        pqlizard_round1_kernels_of(call)->move(terms, skipped, count, bit);
    pqlizard_copy(out, terms, pool->weight * sizeof *out);
    return pool->weight + skipped[pool->weight - 1];
}

void pqlizard_sparse_secret(pqlizard_call *call, uint16_t *terms, const uint8_t *seed,
                            const pqlizard_sparse_bounds *bounds)
{
    const pqlizard_scheme *set = call->scheme;
    unsigned log_n = sparse_log2(set->n), count = pqlizard_whole_32s(bounds->for_secret);
    size_t mark = call->used, bytes = (size_t)(count / 8) * (log_n + 1);
    uint8_t *draws = pqlizard_take(call, bytes);
    sparse_pool pool;
    if (!draws)
        return;
    pqlizard_expand(call, draws, bytes, PQLIZARD_PURPOSE_SECRET, seed, PQLIZARD_SEED_BYTES);
    if (!sparse_take_pool(call, &pool, count, set->weight_s))
        return;
    call->backend->unpack(pool.terms, draws, count, log_n + 1);
    for (unsigned i = 0; i < count; i++)
        pool.terms[i] = (uint16_t)((pool.terms[i] & (set->n - 1u)) | pool.terms[i] >> log_n << 15);
    sparse_first_distinct(call, terms, &pool);
    call->used = mark;
}

/* The first `bytes` bytes of blocks that are each the hash of the one before, then `slack` zeros.
 */
static const uint8_t *sparse_stream(pqlizard_call *call, const uint8_t *message, size_t block_bytes,
                                    size_t bytes, size_t slack)
{
    uint8_t *stream = pqlizard_take(call, bytes + slack);
    size_t mark = call->used, length = call->scheme->coins_bytes;
    pqlizard_tuplehash *hash = pqlizard_take(call, sizeof *hash);
    if (!hash)
        return NULL;
    pqlizard_tuplehash_start(hash, call->backend);
    for (size_t done = 0; done < bytes; done += block_bytes) {
        pqlizard_tuplehash_absorb(hash, message, length, block_bytes);
        pqlizard_sponge_squeeze(&hash->sponge, stream + done,
                                pqlizard_min(block_bytes, bytes - done));
        message = stream + done;
        length = block_bytes;
    }
    pqlizard_fill(stream + bytes, 0, slack);
    call->used = mark;
    return stream;
}

/* A field is a position, an unused bit, and a bit that is clear for -1. */
static void sparse_read_fields(const sparse_pool *pool, const uint8_t *integers, unsigned length,
                               unsigned fields)
{
    unsigned width = sparse_log2(length) + 2, i = 0;
    for (; i < pool->count; integers += 8) {
        uint64_t integer = pqlizard_load64(integers);
        for (unsigned end = i + fields; i < end; i++, integer >>= width) {
            unsigned field = (unsigned)integer, negative = ~field << (16 - width);
            pool->terms[i] = (uint16_t)((field & (length - 1u)) | (negative & 0x8000u));
        }
    }
    pqlizard_fill(pool->terms + i, 0, (pool->room - i) * sizeof *pool->terms);
}

#ifdef PQLIZARD_HAS_MATRIX_SETS
/* Copies `count` integers from a secret offset, below 2^bits, to the start of `window`. */
static void sparse_slide(uint8_t *window, const uint8_t *stream, size_t count, unsigned offset,
                         unsigned bits)
{
    for (const uint8_t *from = stream; bits--; from = window) {
        uint64_t far = 0 - (uint64_t)pqlizard_hide(offset >> bits & 1u);
        size_t step = (size_t)8 << bits;
        for (size_t i = 0; i < 8 * count + step - 8; i += 8) {
            uint64_t x, y;
            pqlizard_copy(&x, from + i, 8);
            pqlizard_copy(&y, from + i + step, 8);
            x ^= (x ^ y) & far;
            pqlizard_copy(window + i, &x, 8);
        }
    }
}

/* Each vector starts at the integer after the last that the one before it used. That place is
 * secret: it is the least it could be, which is public, plus an excess. */
static void sparse_later_vectors(pqlizard_call *call, uint16_t *terms, const sparse_pool *pool,
                                 const uint8_t *stream, unsigned fields, unsigned used,
                                 const pqlizard_sparse_bounds *bounds)
{
    unsigned least = 0, excess = 0;
    while (least * fields < pool->weight)
        least++;
    unsigned bits = sparse_log2(bounds->in_all - PQLIZARD_MATRIX_ROWS * least) + 1;
    uint8_t *window = pqlizard_take(call, 8 * (bounds->per_vector + ((size_t)1 << bits)));
    for (unsigned k = 1; window && k < PQLIZARD_MATRIX_ROWS; k++) {
        for (unsigned i = least; i < bounds->per_vector; i++)
            excess += pqlizard_hide((uint16_t)(i * fields - used) >> 15);
        sparse_slide(window, stream + (size_t)8 * k * least, bounds->per_vector, excess, bits);
        sparse_read_fields(pool, window, call->scheme->m, fields);
        used = sparse_first_distinct(call, terms + (size_t)k * pool->weight, pool);
    }
}
#endif

void pqlizard_sparse_derive(pqlizard_call *call, uint16_t *terms, const uint8_t *message,
                            unsigned length, unsigned vectors, const pqlizard_sparse_bounds *bounds)
{
    unsigned fields = length == 1024 ? 5 : 4; /* of 12 or 13 bits, in 64 */
    size_t mark = call->used;

    /* The last window reaches at most 256 integers past the stream, where nothing is needed. */
    const uint8_t *stream = sparse_stream(call, message, (size_t)(length / 8) * vectors,
                                          (size_t)8 * bounds->in_all, vectors > 1 ? 8 * 256 : 0);
    sparse_pool pool;
    if (!sparse_take_pool(call, &pool, bounds->per_vector * fields, call->scheme->weight_r))
        return;
    sparse_read_fields(&pool, stream, length, fields);
    unsigned used = sparse_first_distinct(call, terms, &pool);
#ifdef PQLIZARD_HAS_MATRIX_SETS
    if (vectors > 1)
        sparse_later_vectors(call, terms, &pool, stream, fields, used, bounds);
#endif
    (void)used;
    call->used = mark;
}

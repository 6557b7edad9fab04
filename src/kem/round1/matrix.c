/* Lizard.KEM's keys. */
#include "pke/matrix.h"
#include "kem/round1/round1.h"
#include "sample/expand.h"

#ifdef PQLIZARD_HAS_MATRIX_SETS

/* Writes S and places it. A draw of 0 gives -1, a draw of 1 gives +1, and any other gives 0. */
static void round1_make_s(pqlizard_call *call, const pqlizard_writer *out, uint16_t *s,
                          const uint8_t *seed)
{
    const pqlizard_scheme *set = call->scheme;
    unsigned count = set->n * pqlizard_matrix_columns(set), whole = pqlizard_whole_32s(count);
    unsigned bits = set->sparsity == 4 ? 2 : 3;
    size_t mark = call->used;
    uint16_t *restrict draws = pqlizard_take(call, whole * sizeof *draws);
    uint8_t *restrict entries = pqlizard_take(call, whole);
    if (!entries)
        return;
    pqlizard_expand(call, entries, (size_t)(whole / 8) * bits, PQLIZARD_PURPOSE_SECRET, seed,
                    PQLIZARD_SEED_BYTES);
    call->backend->unpack(draws, entries, whole, bits);
    for (unsigned i = 0; i < whole; i++) {
        uint16_t below_two = (uint16_t)(draws[i] - 2u) >> 8;
        entries[i] = (uint8_t)((2u * draws[i] - 1u) & below_two);
    }
    pqlizard_write(call, out, entries, count);
    pqlizard_matrix_place_s(set, s, entries);
    call->used = mark;
}

void pqlizard_round1_matrix_keygen(pqlizard_call *call, const pqlizard_writer *public_out,
                                   const pqlizard_writer *secret_out, const uint8_t *seed)
{
    pqlizard_source noise;
    uint16_t *s = pqlizard_matrix_take_s(call);
    round1_make_s(call, secret_out, s, seed);
    const uint8_t *rho = pqlizard_round1_start_key(call, secret_out, seed);
    pqlizard_expand_source(call, &noise, PQLIZARD_RATE_256, PQLIZARD_PURPOSE_NOISE, seed,
                           PQLIZARD_SEED_BYTES);
    pqlizard_matrix_generate(call, public_out, s, rho, &noise);
}

const void *pqlizard_round1_matrix_secret(pqlizard_call *call, uint8_t *rejection,
                                          const pqlizard_public_key *key)
{
    const pqlizard_scheme *set = call->scheme;
    pqlizard_source source = pqlizard_round1_secret_source(call, key);
    uint16_t *s = pqlizard_matrix_take_s(call);
    size_t mark = call->used, count = (size_t)set->n * pqlizard_matrix_columns(set);
    uint8_t *scratch = pqlizard_take(call, source.bytes ? 0 : count);
    if (!scratch)
        return NULL;
    uint8_t damaged = pqlizard_matrix_place_s(set, s, pqlizard_next(call, &source, scratch, count));
    pqlizard_read(call, &source, rejection, set->coins_bytes);
    call->used = mark;
    if (call->opening)
        damaged |= pqlizard_matrix_mismatch(call, s, key);
    call->used = mark;
    return pqlizard_round1_require_sound(call, damaged, rejection) ? s : NULL;
}

const void *pqlizard_round1_matrix_r(pqlizard_call *call, const pqlizard_public_key *key,
                                     const uint8_t *message)
{
    const pqlizard_scheme *set = call->scheme;
    uint16_t *r = pqlizard_matrix_take_r(call);
    size_t mark = call->used;
    uint16_t *terms = pqlizard_take(call, sizeof *terms * PQLIZARD_MATRIX_ROWS * set->weight_r);
    (void)key;
    pqlizard_sparse_derive(call, terms, message, set->m, PQLIZARD_MATRIX_ROWS,
                           pqlizard_round1_bounds(call));
    if (call->failure)
        return NULL;
    pqlizard_matrix_place_r(call, r, terms);
    call->used = mark;
    return r;
}

#endif

/* Hashes that a vector unit runs side by side. It takes as long for two as for four, so a hash that
 * is not needed yet can be put off, to fill the idle part of a later run. */
#ifndef PQLIZARD_BASE_BATCH_H
#define PQLIZARD_BASE_BATCH_H

#include "base/memory.h"

/* The first out_length <= rate bytes of the XOF, with domain byte 0x1F, over data and then label.
 * The data's length is a multiple of 8. */
typedef struct {
    uint8_t *out;
    const uint8_t *data;
    size_t out_length;
    size_t length;
    uint32_t label; /* hashed as four bytes, lowest first */
} pqlizard_hash_job;

/* Without a vector unit, no code that fills a batch is compiled in. */
#ifdef PQLIZARD_BACKEND_AVX2
#define PQLIZARD_BATCH_JOBS 8u
#else
#define PQLIZARD_BATCH_JOBS 1u
#endif

typedef struct {
    unsigned count;
    pqlizard_hash_job jobs[PQLIZARD_BATCH_JOBS];
} pqlizard_batch;

#endif

/* One call into the library: its work area, its input and output, and its first error.
 *
 * Errors stick. After one, readers, writers and the random source are left alone and
 * pqlizard_take() gives null, so code checks only its allocations and otherwise runs straight on.
 */
#ifndef PQLIZARD_BASE_CALL_H
#define PQLIZARD_BASE_CALL_H

#include "base/batch.h"
#include "pqlizard/stream.h"

typedef struct {
    const pqlizard_kem *kem;
    const pqlizard_scheme *scheme;
    const pqlizard_backend *backend;
    uint8_t *work;   /* aligned */
    size_t room;     /* bytes at `work` */
    size_t used;     /* the work area is a stack: restore this to give memory back */
    size_t peak;     /* what pqlizard_end() must wipe */
    uint8_t failure; /* a pqlizard_status */
    uint8_t opening; /* whether a key is being opened for many uses, which pays for slow checks */
#if PQLIZARD_BATCH_JOBS > 1
    pqlizard_batch later; /* jobs that were put off; no label here is secret */
#endif
} pqlizard_call;

/* Null if this build puts no job off. */
PQLIZARD_INLINE pqlizard_batch *pqlizard_later(pqlizard_call *call)
{
#if PQLIZARD_BATCH_JOBS > 1
    return &call->later;
#else
    (void)call;
    return NULL;
#endif
}

/* False, with the call failed, if `kem` or its scheme is null. */
int pqlizard_begin(pqlizard_call *call, const pqlizard_kem *kem);

/* The same for code that needs no scheme. `kem` is not null. */
void pqlizard_begin_work(pqlizard_call *call, const pqlizard_kem *kem);

/* Wipes the work area and the stack below the caller, which must itself hold no secret. */
pqlizard_status pqlizard_end(pqlizard_call *call);

/* Fails the call unless `holds`. Returns whether the call is still good. */
int pqlizard_require(pqlizard_call *call, int holds, pqlizard_status otherwise);

/* Aligned, uninitialised memory from the work area, or null with the call failed. So a check of the
 * last of several allocations covers them all. */
void *pqlizard_take(pqlizard_call *call, size_t bytes);

PQLIZARD_INLINE size_t pqlizard_aligned(size_t bytes)
{
    return (bytes + (PQLIZARD_ALIGNMENT - 1u)) & ~(size_t)(PQLIZARD_ALIGNMENT - 1u);
}

/* The bytes from `memory` to the next aligned address. */
PQLIZARD_INLINE size_t pqlizard_padding(const void *memory)
{
    return (size_t)(0u - (uintptr_t)memory) & (PQLIZARD_ALIGNMENT - 1u);
}

/* A copy in the work area of `given`, or random bytes if that is null. */
uint8_t *pqlizard_take_random(pqlizard_call *call, const uint8_t *given, size_t length);

/* The next `length` bytes of a source: in place if they are in memory, else read into `scratch`. */
const uint8_t *pqlizard_next(pqlizard_call *call, pqlizard_source *source, uint8_t *scratch,
                             size_t length);

/* The same, always into `out`. */
void pqlizard_read(pqlizard_call *call, pqlizard_source *source, uint8_t *out, size_t length);

void pqlizard_write(pqlizard_call *call, const pqlizard_writer *out, const uint8_t *data,
                    size_t length);

/* A writer's function whose state is a `uint8_t **`: it fills memory and moves that pointer on. */
int pqlizard_write_memory(void *cursor, const uint8_t *data, size_t length);

/* Where such a writer will put its next byte, or null for any other writer. */
PQLIZARD_INLINE uint8_t *pqlizard_writer_memory(const pqlizard_writer *writer)
{
    return writer->write == pqlizard_write_memory ? *(uint8_t **)writer->state : NULL;
}

/* A writer's function whose state is two writers in an array: both get every byte. */
int pqlizard_write_both(void *writers, const uint8_t *data, size_t length);

#endif

#include "base/call.h"

#include "backend/backend.h"

void pqlizard_begin_work(pqlizard_call *call, const pqlizard_kem *kem)
{
    call->room = call->used = call->peak = 0;
    call->failure = PQLIZARD_OK;
    call->opening = 0;
    if (pqlizard_later(call))
        pqlizard_later(call)->count = 0;
    call->kem = kem;
    call->scheme = kem->scheme;
    call->backend = kem->backend ? kem->backend : pqlizard_backend_at(0);
    size_t padding = pqlizard_padding(kem->work);
    if (kem->work && kem->work_bytes > padding) {
        call->work = (uint8_t *)kem->work + padding;
        call->room = kem->work_bytes - padding;
    }
}

int pqlizard_begin(pqlizard_call *call, const pqlizard_kem *kem)
{
    if (!kem || !kem->scheme) {
        call->room = call->used = call->peak = 0;
        call->failure = PQLIZARD_ERROR_ARGUMENT;
        return 0;
    }
    pqlizard_begin_work(call, kem);
    return 1;
}

pqlizard_status pqlizard_end(pqlizard_call *call)
{
    if (call->peak)
        pqlizard_wipe(call->work, call->peak);
    pqlizard_wipe_stack();
    return (pqlizard_status)call->failure;
}

int pqlizard_require(pqlizard_call *call, int holds, pqlizard_status otherwise)
{
    if (!holds && !call->failure)
        call->failure = (uint8_t)otherwise;
    return !call->failure;
}

void *pqlizard_take(pqlizard_call *call, size_t bytes)
{
    bytes = pqlizard_aligned(bytes);
    if (!pqlizard_require(call, call->room && bytes <= call->room - call->used,
                          PQLIZARD_ERROR_WORK))
        return NULL;
    uint8_t *piece = call->work + call->used;
    call->used += bytes;
    if (call->peak < call->used)
        call->peak = call->used;
#ifdef __GNUC__
    /* These bytes may have held another type: no access to them may move across this point. */
    __asm__ volatile("" : "+r"(piece) : : "memory");
#endif
    return piece;
}

uint8_t *pqlizard_take_random(pqlizard_call *call, const uint8_t *given, size_t length)
{
    const pqlizard_random *random = &call->kem->random;
    uint8_t *out = pqlizard_take(call, length);
    if (!out)
        return NULL;
    if (given)
        pqlizard_copy(out, given, length);
    else if (!pqlizard_require(call, random->fill && !random->fill(random->state, out, length),
                               PQLIZARD_ERROR_RANDOM))
        return NULL;
    return out;
}

const uint8_t *pqlizard_next(pqlizard_call *call, pqlizard_source *source, uint8_t *scratch,
                             size_t length)
{
    const pqlizard_reader *reader = &source->reader;
    size_t offset = source->offset;
    source->offset += length;
    if (source->bytes)
        return source->bytes + offset;
    if (call->failure || !reader->read || reader->read(reader->state, scratch, offset, length)) {
        pqlizard_require(call, 0, PQLIZARD_ERROR_READ);
        pqlizard_fill(scratch, 0, length);
    }
    return scratch;
}

void pqlizard_read(pqlizard_call *call, pqlizard_source *source, uint8_t *out, size_t length)
{
    const uint8_t *data = pqlizard_next(call, source, out, length);
    if (data != out)
        pqlizard_copy(out, data, length);
}

void pqlizard_write(pqlizard_call *call, const pqlizard_writer *out, const uint8_t *data,
                    size_t length)
{
    if (!call->failure && out->write(out->state, data, length))
        pqlizard_require(call, 0, PQLIZARD_ERROR_WRITE);
}

int pqlizard_write_memory(void *cursor, const uint8_t *data, size_t length)
{
    uint8_t **next = cursor;
    pqlizard_copy(*next, data, length);
    *next += length;
    return 0;
}

int pqlizard_write_both(void *writers, const uint8_t *data, size_t length)
{
    const pqlizard_writer *both = writers;
    return both[0].write(both[0].state, data, length) || both[1].write(both[1].state, data, length);
}

/* Digest(data): Stream(ROOT) over the Stream(LEAF) of each 400-byte piece. */
#ifndef PQLIZARD_KEM_DIGEST_H
#define PQLIZARD_KEM_DIGEST_H

#include "base/call.h"

#define PQLIZARD_DIGEST_BYTES 32u

/* Makes `writer` take exactly `length` bytes, with its state in the work area. One write of them
 * all is the fastest, since a vector unit then hashes the pieces side by side. It may put that
 * off, so the bytes of such a write must last until pqlizard_digest_finish(). */
void pqlizard_digest_start(pqlizard_call *call, pqlizard_writer *writer, size_t length);

void pqlizard_digest_finish(pqlizard_call *call, uint8_t *digest, const pqlizard_writer *writer);

#endif

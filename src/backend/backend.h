/* All that scheme code knows of a processor. No function here lets a secret steer a branch, and
 * only the back ends for cores without a data cache let one steer an address. */
#ifndef PQLIZARD_BACKEND_BACKEND_H
#define PQLIZARD_BACKEND_BACKEND_H

#include "base/call.h"

/* One ring product u * v modulo X^n + 1 and 2^bits, with u ternary. Each operand is in the form
 * that its back end likes, in aligned memory. */
typedef struct {
    uint16_t n;
    uint16_t weight;  /* of u: even */
    uint16_t outputs; /* only this many first coefficients are wanted */
    uint8_t bits;     /* of v and of the result: 8 or 10 for a back end's own ring */
    const void *u;
    const void *v;
    void *scratch; /* multiply() may take this at offset 0, and keeps it for the whole product */
} pqlizard_product;

/* A term of a ternary polynomial is a uint16_t: its position, plus this if it is negative. */
#define PQLIZARD_TERM_NEGATIVE 0x8000u

/* load(), multiply() and sums() cover a polynomial in order, min(chunk, what is left) coefficients
 * at a time. Any function may take memory from the work area, and returns at once if it gets none.
 * The caller gives that memory back: after a whole product, or else after each function. */
typedef struct pqlizard_ring {
    uint16_t chunk; /* a power of two, 32 at least */

    /* Whether a prepared key holds dense operands. If not, it holds packed coefficients, which are
     * loaded on each use: secret addresses must not point into an Arm part's flash. */
    uint8_t prepares_operands;

    /* At least 2 * weight + ceil(weight / 8) bytes. Does not depend on `outputs`. */
    size_t (*ternary_bytes)(const pqlizard_call *call, const pqlizard_product *product);
    size_t (*dense_bytes)(const pqlizard_call *call, const pqlizard_product *product);

    /* Turns the `weight` terms at the start of u, distinct and in any order, into an operand for
     * any number of outputs. Null if they are one already. */
    void (*place)(pqlizard_call *call, const pqlizard_product *product, void *u);

    /* Takes `count` coefficients of v, packed at `bits` bits each. product->u is set by now,
     * unless the ring prepares operands. */
    void (*load)(pqlizard_call *call, const pqlizard_product *product, void *v,
                 const uint8_t *packed, unsigned offset, unsigned count);

    /* Gives `count` coefficients of the product. What lies above their `bits` bits is arbitrary.
     * It may destroy a v that lies in the work area, which serves one product only. It must not
     * write to u or to any other v: threads share prepared keys. */
    void (*multiply)(pqlizard_call *call, pqlizard_product *product, uint16_t *out, unsigned offset,
                     unsigned count);

    /* For the centred decoder: out[k] = (J * u)[offset + k] / 2 modulo 2^10 at least, which is the
     * sum of u's coefficients up to and including that one, less half the sum of them all. */
    void (*sums)(pqlizard_call *call, const pqlizard_product *product, uint16_t *out,
                 unsigned offset, unsigned count);

    /* Makes the operand of u0 + u1 from two placed ones, for Karatsuba's method; sums() need not
     * work on it. May be null. A ring that has it also skips, in place(), any term whose position
     * is n or more. */
    void (*add)(const pqlizard_product *product, void *sum, const void *u0, const void *u1);
} pqlizard_ring;

/* Keccak's state, in the back end's own bit order. All zero is the starting state. */
typedef struct {
    uint64_t lanes[25];
} pqlizard_keccak_state;

struct pqlizard_backend {
    const char *name;
    const pqlizard_ring *ring;

    /* The last 12 or all 24 rounds of Keccak-f[1600]; XOR into, and copy from, any of its bytes. */
    void (*permute)(pqlizard_keccak_state *state, unsigned rounds);
    void (*absorb)(pqlizard_keccak_state *state, const uint8_t *data, unsigned offset,
                   unsigned length);
    void (*squeeze)(const pqlizard_keccak_state *state, uint8_t *out, unsigned offset,
                    unsigned length);

    /* Runs independent jobs side by side, fastest if the long ones come first. Null where there is
     * no vector unit. */
    void (*hash_many)(const pqlizard_hash_job *jobs, unsigned count, unsigned rate,
                      unsigned rounds);

    /* Floyd's sampler, in place: from `weight` 16-bit draws and then as many sign bits, to terms.
     */
    void (*floyd)(pqlizard_call *call, void *terms, unsigned n, unsigned weight);

    /* Here `count` is a multiple of 32 and `width` is from 1 to 12. The 16-bit arrays are aligned
     * as the work area is, and the bytes need not be.
     * pack() first rounds away `drop` low bits, halves upward, and keeps `width` bits of the rest.
     */
    void (*unpack)(uint16_t *out, const uint8_t *packed, unsigned count, unsigned width);
    void (*pack)(uint8_t *packed, const uint16_t *in, unsigned count, unsigned width,
                 unsigned drop);
    void (*add_noise)(uint16_t *sum, const uint8_t *draws, unsigned count,
                      const pqlizard_noise *noise);
};

extern const pqlizard_backend PQLIZARD_DEFAULT_BACKEND;

/* Whether hash_many() can take data of this length. Without a vector unit it is constant, so that a
 * firmware carries none of the code that it guards. */
PQLIZARD_INLINE int pqlizard_hashes_many(const pqlizard_backend *backend, size_t length)
{
    return PQLIZARD_BATCH_JOBS > 1 && backend->hash_many && length % 8 == 0;
}

/* Plain C, for any back end to put in its table. */
void pqlizard_portable_permute(pqlizard_keccak_state *state, unsigned rounds);
void pqlizard_portable_absorb(pqlizard_keccak_state *state, const uint8_t *data, unsigned offset,
                              unsigned length);
void pqlizard_portable_squeeze(const pqlizard_keccak_state *state, uint8_t *out, unsigned offset,
                               unsigned length);
void pqlizard_portable_floyd(pqlizard_call *call, void *terms, unsigned n, unsigned weight);
void pqlizard_portable_unpack(uint16_t *out, const uint8_t *packed, unsigned count, unsigned width);
void pqlizard_portable_pack(uint8_t *packed, const uint16_t *in, unsigned count, unsigned width,
                            unsigned drop);
void pqlizard_portable_add_noise(uint16_t *sum, const uint8_t *draws, unsigned count,
                                 const pqlizard_noise *noise);

#endif

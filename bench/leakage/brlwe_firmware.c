/* One Binary Ring-LWE decryption, for the register tracer. brlwe_device.py has the same struct. */
#include "base/memory.h"
#include "brlwe/multiply.h"

enum { N = 256, MAX_TERMS = 16, POOL_BYTES = 2048 };

struct {
    uint8_t three_parts, shuffle;
    uint8_t key[PQLIZARD_BRLWE_PRIVATE_BYTES(N)];
    uint8_t ciphertext[PQLIZARD_BRLWE_CIPHERTEXT_BYTES(N)];
    uint8_t pool[POOL_BYTES];

    uint8_t failed;
    uint8_t message[PQLIZARD_BRLWE_MESSAGE_BYTES(N)];
    uint8_t terms[MAX_TERMS]; /* The parts of the key in each sub-product, then zeros. */
} traced_io;

static int draw(void *state, uint8_t *out, size_t length)
{
    size_t *used = state;

    if (length > POOL_BYTES - *used)
        return 1;
    pqlizard_copy(out, traced_io.pool + *used, length);
    *used += length;
    return 0;
}

__attribute__((noinline)) void traced(void)
{
    static uint8_t work[PQLIZARD_BRLWE_WORK_BYTES(N)];
    size_t used = 0;
    const pqlizard_brlwe brlwe = {
        .n = N,
        .work = work,
        .work_bytes = sizeof work,
        .random = {draw, &used},
        .multiplier =
            traced_io.three_parts ? &pqlizard_brlwe_karatsuba3 : &pqlizard_brlwe_schoolbook,
        .shuffle = (pqlizard_brlwe_shuffle)traced_io.shuffle,
    };

    traced_io.failed = pqlizard_brlwe_decrypt(&brlwe, traced_io.message, sizeof traced_io.message,
                                              traced_io.ciphertext, sizeof traced_io.ciphertext,
                                              traced_io.key, sizeof traced_io.key) != PQLIZARD_OK;
    for (unsigned t = 0; t < brlwe.multiplier->term_count; t++)
        traced_io.terms[t] = brlwe.multiplier->terms[t].parts;
}

int main(void)
{
    traced();
    return traced_io.failed;
}

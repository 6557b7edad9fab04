/* The C calls that python_calls.py compares the binding with. They take fixed coins, so the cost of
 * the system's randomness counts against Python. */
#include <stdlib.h>
#include <x86intrin.h>

#include "pqlizard/stream.h"

enum { KEYGEN, ENCAPS, DECAPS, ENCAPS_PREPARED, DECAPS_PREPARED };

static pqlizard_kem kem;
static pqlizard_private_key prepared;
static uint8_t *public_key, *private_key, *ciphertext, *storage;
static uint8_t shared[64];
static const uint8_t coins[256] = {1};

uint64_t baseline_ticks(void)
{
    return __rdtsc();
}

/* Returns 0, or the status of the call that failed. */
int baseline_run(int operation, int count)
{
    const pqlizard_scheme *s = kem.scheme;
    pqlizard_status status = PQLIZARD_OK;
    while (count-- && status == PQLIZARD_OK) {
        if (operation == KEYGEN)
            status = pqlizard_keygen_from_seed(&kem, public_key, s->public_bytes, private_key,
                                               s->private_bytes, coins, PQLIZARD_SEED_BYTES);
        else if (operation == ENCAPS)
            status = pqlizard_encaps_from_coins(&kem, shared, s->shared_bytes, ciphertext,
                                                s->ciphertext_bytes, public_key, s->public_bytes,
                                                coins, s->coins_bytes);
        else if (operation == DECAPS)
            status = pqlizard_decaps(&kem, shared, s->shared_bytes, ciphertext, s->ciphertext_bytes,
                                     private_key, s->private_bytes);
        else if (operation == ENCAPS_PREPARED)
            status = pqlizard_encaps_opened(&kem, shared, s->shared_bytes, ciphertext,
                                            s->ciphertext_bytes, &prepared.public_key, coins,
                                            s->coins_bytes);
        else
            status = pqlizard_decaps_opened(&kem, shared, s->shared_bytes, ciphertext,
                                            s->ciphertext_bytes, &prepared);
    }
    return (int)status;
}

int baseline_select(const char *name)
{
    const pqlizard_scheme *s = pqlizard_scheme_named(name);
    free(kem.work);
    kem.scheme = s;
    kem.work_bytes = s->work_bytes;
    kem.work = malloc(s->work_bytes + s->public_bytes + s->private_bytes + s->ciphertext_bytes +
                      s->prepared_private_bytes);
    if (!kem.work)
        return PQLIZARD_ERROR_WORK;
    public_key = (uint8_t *)kem.work + s->work_bytes;
    private_key = public_key + s->public_bytes;
    ciphertext = private_key + s->private_bytes;
    storage = ciphertext + s->ciphertext_bytes;
    return baseline_run(KEYGEN, 1) ||
           pqlizard_open_private(&kem, &prepared, private_key, s->private_bytes) ||
           pqlizard_prepare_private(&kem, &prepared, storage, s->prepared_private_bytes);
}

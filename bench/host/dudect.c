/* Usage: dudect BACKEND EXPERIMENT SAMPLES. Times decapsulations of two classes, in random order,
 * and writes each one's class and cycles as two 32-bit words.
 *
 * validity: valid against altered ciphertexts.   key: one private key against many.
 * planted: as validity, but a rejection is followed by a little more work. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pqlizard/stream.h"
#include "timing.h"

enum { batch = 256 };

typedef struct {
    uint8_t private_key[PQLIZARD_TURBO_PRIVATE_BYTES], ciphertext[PQLIZARD_TURBO_CIPHERTEXT_BYTES];
    uint32_t class;
} trial;

static int fill(void *state, uint8_t *out, size_t length)
{
    (void)state;
    while (length--)
        *out++ = (uint8_t)random();
    return 0;
}

static int make(const pqlizard_kem *kem, trial *t, int vary_key)
{
    uint8_t seed[PQLIZARD_SEED_BYTES] = {0}, shared[PQLIZARD_SHARED_BYTES];
    uint8_t public_key[PQLIZARD_TURBO_PUBLIC_BYTES];
    t->class = random() & 1;
    if (vary_key && t->class)
        fill(NULL, seed, sizeof seed);
    if (pqlizard_keygen_from_seed(kem, public_key, sizeof public_key, t->private_key,
                                  sizeof t->private_key, seed, sizeof seed) ||
        pqlizard_encaps(kem, shared, sizeof shared, t->ciphertext, sizeof t->ciphertext, public_key,
                        sizeof public_key))
        return 1;
    t->ciphertext[random() % sizeof t->ciphertext] ^= (uint8_t)(!vary_key && t->class);
    return 0;
}

int main(int argc, char **argv)
{
    static uint8_t work[PQLIZARD_TURBO_WORK_BYTES], storage[PQLIZARD_TURBO_PREPARED_PRIVATE_BYTES];
    static trial trials[batch], current;
    static uint32_t results[batch][2];
    if (argc != 4)
        return 2;
    pqlizard_kem kem = {&pqlizard_rlizard_turbo, work, sizeof work, {fill, NULL}, NULL};
    for (size_t i = 0; (kem.backend = pqlizard_backend_at(i)) != NULL; i++)
        if (strcmp(pqlizard_backend_name(kem.backend), argv[1]) == 0)
            break;
    int planted = strcmp(argv[2], "planted") == 0;

    for (long left = strtol(argv[3], NULL, 10); left > 0; left -= batch) {
        for (size_t i = 0; i < batch; i++)
            if (!kem.backend || make(&kem, &trials[i], strcmp(argv[2], "key") == 0))
                return 1;
        for (size_t i = 0; i < batch; i++) {
            uint8_t shared[PQLIZARD_SHARED_BYTES];
            pqlizard_private_key key;
            current = trials[i];
            /* Checking a key branches on its public part, so that is left out of the timing. */
            if (pqlizard_open_private(&kem, &key, current.private_key, sizeof current.private_key))
                return 1;
            uint64_t start = timing_now();
            pqlizard_status status = pqlizard_decaps_opened(
                &kem, shared, sizeof shared, current.ciphertext, sizeof current.ciphertext, &key);
            if (planted && current.class)
                pqlizard_wipe(storage, sizeof storage);
            results[i][1] = (uint32_t)(timing_now() - start);
            results[i][0] = current.class;
            if (status)
                return 1;
        }
        if (fwrite(results, sizeof results, 1, stdout) != 1)
            return 1;
    }
    return 0;
}

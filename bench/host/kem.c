/* Usage: kem ROUNDS [SCHEME]. Times every scheme on every back end, beside the peers. Like the
 * peers, ours are given their randomness, and each decapsulation must find the right key. */
#include <stdlib.h>
#include <string.h>

#include "pqlizard/stream.h"
#include "timing.h"

typedef struct {
    pqlizard_kem kem;
    uint8_t *public_key, *private_key, *ciphertext, shared[64];
    pqlizard_private_key prepared;
} exchange;

static int keygen(void *state, const uint8_t *random)
{
    exchange *x = state;
    const pqlizard_scheme *set = x->kem.scheme;
    return pqlizard_keygen_from_seed(&x->kem, x->public_key, set->public_bytes, x->private_key,
                                     set->private_bytes, random, PQLIZARD_SEED_BYTES);
}

static int encaps(void *state, const uint8_t *random)
{
    exchange *x = state;
    const pqlizard_scheme *set = x->kem.scheme;
    if (x->prepared.prepared)
        return pqlizard_encaps_opened(&x->kem, x->shared, set->shared_bytes, x->ciphertext,
                                      set->ciphertext_bytes, &x->prepared.public_key, random,
                                      set->coins_bytes);
    return pqlizard_encaps_from_coins(&x->kem, x->shared, set->shared_bytes, x->ciphertext,
                                      set->ciphertext_bytes, x->public_key, set->public_bytes,
                                      random, set->coins_bytes);
}

static int decaps(void *state, const uint8_t *random)
{
    exchange *x = state;
    const pqlizard_scheme *set = x->kem.scheme;
    uint8_t shared[64];
    (void)random;
    pqlizard_status status =
        x->prepared.prepared
            ? pqlizard_decaps_opened(&x->kem, shared, set->shared_bytes, x->ciphertext,
                                     set->ciphertext_bytes, &x->prepared)
            : pqlizard_decaps(&x->kem, shared, set->shared_bytes, x->ciphertext,
                              set->ciphertext_bytes, x->private_key, set->private_bytes);
    return status || memcmp(shared, x->shared, set->shared_bytes) != 0;
}

static exchange *new_exchange(const pqlizard_scheme *set, const pqlizard_backend *backend)
{
    exchange *x = timing_memory(sizeof *x);
    x->kem = (pqlizard_kem){.scheme = set,
                            .work = timing_memory(set->work_bytes),
                            .work_bytes = set->work_bytes,
                            .backend = backend};
    x->public_key = timing_memory(set->public_bytes);
    x->private_key = timing_memory(set->private_bytes);
    x->ciphertext = timing_memory(set->ciphertext_bytes);
    return x;
}

static void add_scheme(const pqlizard_scheme *set, const pqlizard_backend *backend)
{
    const char *platform = pqlizard_backend_name(backend), *name = pqlizard_scheme_name(set);
    exchange *x = new_exchange(set, backend);
    timing_add(platform, name, "keygen", keygen, x);
    timing_add(platform, name, "encaps", encaps, x);
    timing_add(platform, name, "decaps", decaps, x);
    if (!set->prepared_private_bytes)
        return;

    x = new_exchange(set, backend);
    if (keygen(x, (const uint8_t[PQLIZARD_SEED_BYTES]){1}) ||
        pqlizard_open_private(&x->kem, &x->prepared, x->private_key, set->private_bytes) ||
        pqlizard_prepare_private(&x->kem, &x->prepared, timing_memory(set->prepared_private_bytes),
                                 set->prepared_private_bytes))
        abort();
    timing_add(platform, name, "encaps-prepared", encaps, x);
    timing_add(platform, name, "decaps-prepared", decaps, x);
}

int main(int argc, char **argv)
{
    const pqlizard_scheme *set;
    const pqlizard_backend *backend;
    if (argc < 2)
        return 2;
    add_peers();
    for (size_t i = 0; (set = pqlizard_scheme_at(i)) != NULL; i++)
        for (size_t k = 0; (backend = pqlizard_backend_at(k)) != NULL; k++)
            if (argc < 3 || set == pqlizard_scheme_named(argv[2]))
                add_scheme(set, backend);
    timing_run((unsigned)strtoul(argv[1], NULL, 10));
    return 0;
}

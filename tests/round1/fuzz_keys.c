/* Damages a round-1 private key and a ciphertext, and gives them to every parser on every back end.
 *
 * The first byte picks the set. Each six after it are an edit: its kind, a three-byte offset, a
 * value and a length. Keys have megabytes, so edits reach further than whole inputs would. */
#include <stdlib.h>
#include <string.h>

#include "pqlizard/round1.h"

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* The matrix sets are slow, so they come up seldom. */
static const pqlizard_scheme *choose(uint8_t choice)
{
    static const pqlizard_scheme *const sets[] = {
        &pqlizard_rlizard_r1_cat1, &pqlizard_rlizard_r1_cat3_n1024, &pqlizard_rlizard_r1_cat3_n2048,
        &pqlizard_rlizard_r1_cat5, &pqlizard_lizard_r1_n536,        &pqlizard_lizard_r1_n663,
        &pqlizard_lizard_r1_n816,  &pqlizard_lizard_r1_n952,        &pqlizard_lizard_r1_n1088,
        &pqlizard_lizard_r1_n1300};
    return sets[choice < 250 ? choice % 4 : choice - 246];
}

/* Separate allocations of exact sizes, so that the sanitizer sees any overrun. */
typedef struct {
    uint8_t *key, *ciphertext, shared[64];
} exchange;

static const exchange *honest_exchange(const pqlizard_kem *kem)
{
    static exchange made[256];
    static const uint8_t secret[256] = {1, 2, 3};
    const pqlizard_scheme *set = kem->scheme;
    exchange *own = &made[set->id];
    if (own->key)
        return own;
    uint8_t *public_key = malloc(set->public_bytes);
    own->key = malloc(set->private_bytes);
    own->ciphertext = malloc(set->ciphertext_bytes);
    REQUIRE(!pqlizard_keygen_from_seed(kem, public_key, set->public_bytes, own->key,
                                       set->private_bytes, secret, PQLIZARD_SEED_BYTES));
    REQUIRE(!pqlizard_encaps_from_coins(kem, own->shared, set->shared_bytes, own->ciphertext,
                                        set->ciphertext_bytes, public_key, set->public_bytes,
                                        secret, set->coins_bytes));
    free(public_key);
    return own;
}

static uint8_t *duplicate(const uint8_t *data, size_t length)
{
    uint8_t *copy = malloc(length);
    REQUIRE(copy);
    return memcpy(copy, data, length);
}

static void edit(const pqlizard_scheme *set, const exchange *damaged, const uint8_t how[6])
{
    const size_t sizes[4] = {set->private_bytes - set->public_bytes,
                             set->private_bytes - set->public_bytes, set->private_bytes,
                             set->ciphertext_bytes};
    size_t size = sizes[how[0] % 4], at = (how[1] | how[2] << 8 | (size_t)how[3] << 16) % size;
    uint8_t *bytes = how[0] % 4 == 3 ? damaged->ciphertext : damaged->key;
    if (how[0] & 4)
        memset(bytes + at, how[4], how[5] < size - at ? how[5] : size - at);
    else
        bytes[at] ^= how[4];
}

typedef struct {
    uint8_t opened, plain, streamed, shared[64];
} outcome;

static int read_memory(void *key, uint8_t *out, size_t offset, size_t length)
{
    memcpy(out, (const uint8_t *)key + offset, length);
    return 0;
}

static outcome use(const pqlizard_kem *kem, const exchange *damaged)
{
    const pqlizard_scheme *set = kem->scheme;
    const pqlizard_reader reader = {read_memory, damaged->key};
    pqlizard_private_key key;
    outcome got = {0};
    uint8_t streamed[64] = {0};
    got.plain = pqlizard_decaps(kem, got.shared, set->shared_bytes, damaged->ciphertext,
                                set->ciphertext_bytes, damaged->key, set->private_bytes);
    got.opened = pqlizard_open_private_from(kem, &key, &reader);
    got.streamed = pqlizard_decaps_opened(kem, streamed, set->shared_bytes, damaged->ciphertext,
                                          set->ciphertext_bytes, &key);

    REQUIRE(!got.plain || got.plain == PQLIZARD_ERROR_BLANK_KEY ||
            got.plain == PQLIZARD_ERROR_PADDING || got.plain == PQLIZARD_ERROR_PRIVATE_KEY);
    REQUIRE(!got.opened || got.streamed == PQLIZARD_ERROR_ARGUMENT);
    REQUIRE(got.opened || (got.streamed == got.plain && !memcmp(streamed, got.shared, 64)));
    return got;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    const pqlizard_scheme *set = choose(data[0]);
    pqlizard_kem kem = {
        .scheme = set, .work = malloc(set->work_bytes), .work_bytes = set->work_bytes};
    const exchange *honest = honest_exchange(&kem);
    exchange damaged = {duplicate(honest->key, set->private_bytes),
                        duplicate(honest->ciphertext, set->ciphertext_bytes),
                        {0}};
    for (size_t at = 1; at + 6 <= size; at += 6)
        edit(set, &damaged, data + at);

    outcome first = use(&kem, &damaged);
    for (size_t i = 1; (kem.backend = pqlizard_backend_at(i)) != NULL; i++) {
        outcome other = use(&kem, &damaged);
        REQUIRE(!memcmp(&first, &other, sizeof first));
    }
    int same_key = !memcmp(damaged.key, honest->key, set->private_bytes);
    int same_ciphertext = !memcmp(damaged.ciphertext, honest->ciphertext, set->ciphertext_bytes);
    int same_shared = !memcmp(first.shared, honest->shared, set->shared_bytes);
    REQUIRE(!same_key || (!first.opened && !first.plain && same_shared == same_ciphertext));
    REQUIRE(same_ciphertext || !same_shared);

    free(damaged.key);
    free(damaged.ciphertext);
    free(kem.work);
    return 0;
}

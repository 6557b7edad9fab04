/* Every back end must give the same status and the same bytes. The input's first byte picks a ring
 * set; then come a seed, and changes to XOR over the coins, the public key and the ciphertext. */
#include "buffers.h"

typedef struct {
    const uint8_t *data;
    size_t left;
} input;

static void change(uint8_t *target, size_t length, input *from, size_t most)
{
    for (size_t i = 0; i < length && i < most && from->left; i++, from->left--)
        target[i] ^= *from->data++;
}

static void compare(const buffers *a, const buffers *b)
{
    CHECK(memcmp(a->private_key, b->private_key, a->set->private_bytes) == 0);
    CHECK(memcmp(a->ciphertext, b->ciphertext, a->set->ciphertext_bytes) == 0);
    CHECK(memcmp(a->shared, b->shared, a->set->shared_bytes) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const pqlizard_scheme *set = size ? pqlizard_scheme_at(data[0] % 8) : NULL;
    if (!set || set->m)
        return 0;
    CHECK(pqlizard_backend_at(1));
    buffers b[2];
    input from[2];
    pqlizard_status status[2];
    for (size_t i = 0; i < 2; i++) {
        b[i] = buffers_new(set, pqlizard_backend_at(i), data[0] / 8 % 8);
        from[i] = (input){data + 1, size - 1};
        change(b[i].seed, PQLIZARD_SEED_BYTES, &from[i], SIZE_MAX);
        change(b[i].coins, set->coins_bytes, &from[i], SIZE_MAX);
        CHECK(!buffers_keygen(&b[i]));
        change(b[i].public_key, set->public_bytes, &from[i], data[0] & 64 ? from[i].left / 2 : 0);
        status[i] = buffers_encaps(&b[i]);
    }
    CHECK(status[0] == status[1]);
    compare(&b[0], &b[1]);
    for (size_t i = 0; i < 2; i++) {
        change(b[i].ciphertext, set->ciphertext_bytes, &from[i], data[0] & 128 ? SIZE_MAX : 0);
        CHECK(!buffers_decaps(&b[i]));
    }
    compare(&b[0], &b[1]);
    buffers_free(&b[0]);
    buffers_free(&b[1]);
    return 0;
}

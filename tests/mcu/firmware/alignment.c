/* One exchange at each alignment of every buffer, the work area and prepared storage included. */
#include "device.h"

#define BUFFER(name, bytes)                                                                        \
    static uint8_t name##_room[(bytes) + 8u] __attribute__((aligned(8)));                          \
    uint8_t *name = name##_room + offset /* NOLINT(bugprone-macro-parentheses) */

static void exchange(unsigned offset)
{
    BUFFER(work, SIZE(WORK));
    BUFFER(storage, SIZE(PREPARED_PRIVATE));
    BUFFER(secret, SIZE(COINS));
    BUFFER(public_key, SIZE(PUBLIC));
    BUFFER(private_key, SIZE(PRIVATE));
    BUFFER(ciphertext, SIZE(CIPHERTEXT));
    BUFFER(shared, PQLIZARD_SHARED_BYTES);
    const pqlizard_kem kem = {.scheme = &SCHEME, .work = work, .work_bytes = SIZE(WORK)};
    pqlizard_private_key key;

    device_secret(secret, SIZE(COINS), 2);
    CHECK(!pqlizard_keygen_from_seed(&kem, public_key, SIZE(PUBLIC), private_key, SIZE(PRIVATE),
                                     secret, PQLIZARD_SEED_BYTES));
    CHECK(!pqlizard_encaps_from_coins(&kem, shared, PQLIZARD_SHARED_BYTES, ciphertext,
                                      SIZE(CIPHERTEXT), public_key, SIZE(PUBLIC), secret,
                                      SIZE(COINS)));
    bench_put_hex("shared", shared, PQLIZARD_SHARED_BYTES);
    CHECK(!pqlizard_decaps(&kem, shared, PQLIZARD_SHARED_BYTES, ciphertext, SIZE(CIPHERTEXT),
                           private_key, SIZE(PRIVATE)));
    bench_put_hex("shared", shared, PQLIZARD_SHARED_BYTES);
    CHECK(!pqlizard_open_private(&kem, &key, private_key, SIZE(PRIVATE)));
    CHECK(!pqlizard_prepare_private(&kem, &key, storage, SIZE(PREPARED_PRIVATE)));
    CHECK(!pqlizard_decaps_opened(&kem, shared, PQLIZARD_SHARED_BYTES, ciphertext, SIZE(CIPHERTEXT),
                                  &key));
    bench_put_hex("shared", shared, PQLIZARD_SHARED_BYTES);
}

int main(void)
{
    for (unsigned offset = 0; offset < 8; offset++)
        exchange(offset);
    return 0;
}

/* Fails the callbacks of each streamed operation in turn, and prints what its reader saw. */
#include "device.h"

#define NEVER 0xFFFFu

static uint8_t work[SIZE(WORK)], ciphertext[SIZE(CIPHERTEXT)], shared[PQLIZARD_SHARED_BYTES];
static uint8_t secret[SIZE(COINS)];
static pqlizard_private_key key;
static const pqlizard_kem kem = {.scheme = &SCHEME, .work = work, .work_bytes = sizeof work};

static unsigned calls, failing_call;
static pqlizard_status expected;
static int logging;

static int fails(pqlizard_status error)
{
    if (calls++ != failing_call)
        return 0;
    expected = error;
    return 1;
}

static int flaky_read(void *state, uint8_t *out, size_t offset, size_t length)
{
    const uint16_t seen[2] = {(uint16_t)offset, (uint16_t)length};
    if (logging)
        bench_put_hex("read", seen, sizeof seen);
    return fails(PQLIZARD_ERROR_READ) || device_read(state, out, offset, length);
}

static int flaky_write_key(void *state, const uint8_t *data, size_t length)
{
    return fails(PQLIZARD_ERROR_WRITE) || device_write(state, data, length);
}

static int flaky_write_ciphertext(void *state, const uint8_t *data, size_t length)
{
    return fails(PQLIZARD_ERROR_WRITE) || device_write_memory(state, data, length);
}

static pqlizard_status keygen(void)
{
    uint8_t *next_secret = DEVICE_KEY, *next_public = DEVICE_KEY + SECRET_BYTES;
    const pqlizard_writer public_out = {flaky_write_key, &next_public};
    const pqlizard_writer secret_out = {flaky_write_key, &next_secret};
    memset(shared, 0, sizeof shared);
    return pqlizard_keygen_to(&kem, &public_out, &secret_out, secret, PQLIZARD_SEED_BYTES);
}

static pqlizard_status decaps(void)
{
    return pqlizard_decaps_opened(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext, &key);
}

static pqlizard_status open_key(void)
{
    const pqlizard_reader reader = {flaky_read, DEVICE_KEY};
    pqlizard_status status = pqlizard_open_private_from(&kem, &key, &reader);
    if (status != PQLIZARD_OK)
        CHECK(decaps() == PQLIZARD_ERROR_ARGUMENT); /* A key that did not open is of no use. */
    return status;
}

static pqlizard_status encaps(void)
{
    uint8_t *next = ciphertext;
    const pqlizard_writer out = {flaky_write_ciphertext, &next};
    return pqlizard_encaps_to(&kem, shared, sizeof shared, &out, &key.public_key, secret,
                              sizeof secret);
}

static pqlizard_status attempt(pqlizard_status (*operation)(void), unsigned failing)
{
    memset(shared, 0xEE, sizeof shared);
    calls = 0;
    failing_call = failing;
    return operation();
}

/* Fails about eight of the operation's callbacks, the first and the last among them. */
static void fail_in_turn(pqlizard_status (*operation)(void))
{
    CHECK(attempt(operation, NEVER) == PQLIZARD_OK);
    unsigned last = calls - 1u;
    for (unsigned eighth = 0; eighth <= 8; eighth++) {
        unsigned failing = last * eighth / 8u;
        pqlizard_status status = attempt(operation, failing);
        CHECK(status == expected && calls == failing + 1u);
        for (size_t i = 0; i < sizeof shared; i++)
            CHECK(shared[i] == 0);
        bench_put_hex("error", &(uint8_t){(uint8_t)status}, 1);
    }
    CHECK(attempt(operation, NEVER) == PQLIZARD_OK);
}

int main(void)
{
    pqlizard_status (*const operations[])(void) = {keygen, open_key, encaps, decaps};
    for (unsigned i = 0; i < 4; i++)
        fail_in_turn(operations[i]);

    logging = 1;
    for (unsigned trial = 0; trial < 4; trial++) {
        bench_puts("trial\n");
        device_secret(secret, sizeof secret, trial + 1u);
        for (unsigned i = 0; i < 4; i++) {
            if (operations[i] == decaps)
                ciphertext[0] ^= (uint8_t)(trial & 1u);
            CHECK(attempt(operations[i], NEVER) == PQLIZARD_OK);
        }
    }
    return 0;
}

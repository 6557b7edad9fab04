/* Runs each operation on two different secrets, and prints the dead stack after each. Whatever
 * differs between the two depends on a secret. The work area must hold nothing at all. */
#include "device.h"

#ifdef __AVR__
#define DEAD_BYTES 640u
#else
#define DEAD_BYTES 3072u
#endif
#ifndef WRITER_ROOM
#define WRITER_ROOM 0u
#endif

static uint8_t work[SIZE(WORK)], ciphertext[SIZE(CIPHERTEXT)], shared[PQLIZARD_SHARED_BYTES];
static uint8_t secret[SIZE(COINS)], dead[DEAD_BYTES];
static pqlizard_private_key key;
static const pqlizard_kem kem = {.scheme = &SCHEME, .work = work, .work_bytes = sizeof work};

/* The state is how many more bytes it takes before it fails. */
static int broken_write(void *state, const uint8_t *data, size_t length)
{
    size_t *room = state;
    (void)data;
    if (length > *room)
        return 1;
    *room -= length;
    return 0;
}

static void keygen(void)
{
    uint8_t *next_secret = DEVICE_KEY, *next_public = DEVICE_KEY + SECRET_BYTES;
    const pqlizard_writer public_out = {device_write, &next_public};
    const pqlizard_writer secret_out = {device_write, &next_secret};
    CHECK(!pqlizard_keygen_to(&kem, &public_out, &secret_out, secret, PQLIZARD_SEED_BYTES));
}

static void open_key(void)
{
    const pqlizard_reader reader = {device_read, DEVICE_KEY};
    CHECK(!pqlizard_open_private_from(&kem, &key, &reader));
}

static void encaps(void)
{
    uint8_t *next = ciphertext;
    const pqlizard_writer out = {device_write_memory, &next};
    CHECK(!pqlizard_encaps_to(&kem, shared, sizeof shared, &out, &key.public_key, secret,
                              sizeof secret));
}

static void failed_encaps(void)
{
    size_t room = WRITER_ROOM;
    const pqlizard_writer out = {broken_write, &room};
    CHECK(pqlizard_encaps_to(&kem, shared, sizeof shared, &out, &key.public_key, secret,
                             sizeof secret) == PQLIZARD_ERROR_WRITE);
}

static void decaps(void)
{
    CHECK(
        !pqlizard_decaps_opened(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext, &key));
}

/* The fault that this program must catch. */
static void planted(void)
{
    volatile uint8_t copy[16];
    for (size_t i = 0; i < sizeof copy; i++)
        copy[i] = secret[i];
}

__attribute__((always_inline)) static inline volatile uint8_t *stack_pointer(void)
{
#ifdef __AVR__
    return (volatile uint8_t *)SP;
#else
    volatile uint8_t *sp;
    __asm__ volatile("mov %0, sp" : "=r"(sp));
    return sp;
#endif
}

/* Makes no call between the operation and the copy, which would overwrite the evidence. */
__attribute__((noinline)) static void inspect(const char *name, void (*volatile operation)(void))
{
    volatile uint8_t *bottom = stack_pointer() - DEAD_BYTES;
    for (size_t i = 0; i < DEAD_BYTES; i++)
        bottom[i] = 0;
    operation();
    for (size_t i = 0; i < DEAD_BYTES; i++)
        dead[i] = bottom[i];
    bench_put_hex(name, dead, sizeof dead);
    for (size_t i = 0; i < sizeof work; i++)
        CHECK(work[i] == 0);
}

/* Nothing that depends on the trial may stay in main's registers, which a callee would save. */
static volatile uint8_t trial;

__attribute__((noinline)) static void choose_secret(void)
{
    device_secret(secret, sizeof secret, 4u + trial);
}

__attribute__((noinline)) static void spoil_one_ciphertext(void)
{
    ciphertext[0] ^= trial;
}

int main(void)
{
    for (trial = 0; trial < 2; trial++) {
        choose_secret();
        inspect("keygen", keygen);
        inspect("open", open_key);
        inspect("encaps", encaps);
        inspect("failed-encaps", failed_encaps);
        spoil_one_ciphertext();
        inspect("decaps", decaps);
        inspect("planted", planted);
    }
    return 0;
}

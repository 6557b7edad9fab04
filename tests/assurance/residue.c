/* Usage: residue SCHEME... Makes each call, failing and not, on a stack of its own, and prints a
 * line for each that leaves a trace of a secret there or in the work area.
 *
 * Two tests find traces. Any eight bytes of the seed, the coins or the shared key are one. So is a
 * byte of the work area, or of the stack below the public call's own frames, that changes with the
 * secrets. With PLANT set, one call copies its seed to the stack. */
#define _GNU_SOURCE
#include <ucontext.h>

#include "buffers.h"

enum { stack_bytes = 1 << 17, own_frames = 1024 };

static uint8_t stack[stack_bytes] __attribute__((aligned(64)));
static buffers b;
static pqlizard_private_key key;
static uint8_t true_shared[64];
static size_t budget;

static int draw(void *source, uint8_t *out, size_t length)
{
    for (size_t i = 0; i < length; i++)
        ((volatile uint8_t *)out)[i] = ((const uint8_t *)source)[i];
    return !budget;
}

static int write_some(void *state, const uint8_t *data, size_t length)
{
    (void)state;
    (void)data;
    budget -= length < budget ? length : budget;
    return !budget;
}

static const pqlizard_writer failing = {write_some, NULL};

static __attribute__((noinline)) void keygen(void)
{
    b.kem.random = (pqlizard_random){draw, b.seed};
    CHECK(!pqlizard_keygen(&b.kem, b.public_key, b.set->public_bytes, b.private_key,
                           b.set->private_bytes));
    if (getenv("PLANT")) {
        volatile uint8_t copy[PQLIZARD_SEED_BYTES];
        for (size_t i = 0; i < sizeof copy; i++)
            copy[i] = b.seed[i];
    }
}

static void encaps(void)
{
    b.kem.random = (pqlizard_random){draw, b.coins};
    CHECK(!pqlizard_encaps(&b.kem, true_shared, b.set->shared_bytes, b.ciphertext,
                           b.set->ciphertext_bytes, b.public_key, b.set->public_bytes));
}

static void decaps(void)
{
    CHECK(!buffers_decaps(&b));
}

static void prepare(void)
{
    CHECK(!buffers_prepare(&b, &key));
}

static void decaps_rejected(void)
{
    b.ciphertext[0] ^= 0x80;
    CHECK(!buffers_decaps_opened(&b, &key));
}

static void keygen_writer_fails(void)
{
    budget = b.set->public_bytes - 1;
    CHECK(pqlizard_keygen_to(&b.kem, &failing, &failing, b.seed, PQLIZARD_SEED_BYTES));
}

static void encaps_writer_fails(void)
{
    budget = b.set->ciphertext_bytes - 1;
    CHECK(pqlizard_encaps_to(&b.kem, b.shared, b.set->shared_bytes, &failing, &key.public_key, NULL,
                             0));
}

static void random_fails(void)
{
    budget = 0;
    CHECK(pqlizard_encaps_to(&b.kem, b.shared, b.set->shared_bytes, &failing, &key.public_key, NULL,
                             0));
}

static void decaps_key_damaged(void)
{
    memset(b.private_key + b.set->private_bytes - 64, 0xFF, 64);
    CHECK(buffers_decaps(&b));
}

#define STEP(function)                                                                             \
    {                                                                                              \
        function, #function                                                                        \
    }
static const struct {
    void (*run)(void);
    const char *name;
} steps[] = {
    STEP(keygen),
    STEP(encaps),
    STEP(decaps),
    STEP(prepare),
    STEP(decaps_rejected),
    STEP(keygen_writer_fails),
    STEP(encaps_writer_fails),
    STEP(random_fails),
    STEP(decaps_key_damaged),
};
enum { step_count = sizeof steps / sizeof *steps };

static void run_on_own_stack(void (*step)(void))
{
    static ucontext_t caller, callee;
    static int ready;
    if (!ready++)
        CHECK(!getcontext(&callee)); /* once, so that no secret comes in through a register */
    memset(stack, 0, sizeof stack);
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    callee.uc_link = &caller;
    makecontext(&callee, step, 0);
    budget = 1;
    CHECK(!swapcontext(&caller, &callee));
}

static int holds(const uint8_t *secret, size_t length)
{
    for (size_t at = 0; at + 8 <= length; at += 8)
        if (memmem(stack, sizeof stack, secret + at, 8) ||
            memmem(b.work, b.set->work_bytes, secret + at, 8))
            return 1;
    return 0;
}

static void examine(void)
{
    static uint8_t first[step_count][stack_bytes - own_frames];
    /* Pass 0 lets lazy binding settle. Passes 1 and 2 differ in their secrets alone. */
    for (unsigned pass = 0; pass < 3; pass++) {
        srandom(pass + 1);
        for (size_t i = 0; i < PQLIZARD_SEED_BYTES + b.set->coins_bytes; i++)
            *(i < PQLIZARD_SEED_BYTES ? b.seed + i : b.coins + i - PQLIZARD_SEED_BYTES) =
                (uint8_t)random();
        for (size_t i = 0; i < step_count; i++) {
            run_on_own_stack(steps[i].run);
            int found = holds(b.seed, PQLIZARD_SEED_BYTES) || holds(b.coins, b.set->coins_bytes) ||
                        (i > 0 && holds(true_shared, b.set->shared_bytes));
            for (size_t at = 0; at < b.set->work_bytes; at++)
                found |= b.work[at];
            size_t deepest = 0;
            while (pass == 2 && deepest < sizeof first[i] && first[i][deepest] == stack[deepest])
                deepest++;
            if (found || (pass == 2 && deepest < sizeof first[i]))
                printf("%s %s %s: %s\n", pqlizard_backend_name(b.kem.backend),
                       pqlizard_scheme_name(b.set), steps[i].name,
                       found ? "a secret remains" : "the stack depends on secrets");

            memcpy(first[i], stack, sizeof first[i]);
        }
    }
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        for (size_t k = 0; pqlizard_backend_at(k); k++) {
            b = buffers_new(pqlizard_scheme_named(argv[i]), pqlizard_backend_at(k), 0);
            examine();
            buffers_free(&b);
        }
    }
    return 0;
}

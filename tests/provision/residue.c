/* Runs each call of the generator on a cleared stack, and prints the stack that it leaves. */
#include "memory_storage.h"
#include "pqlizard/seed_store.h"
#include "rig.h"

#define DEPTH 1300

static uint8_t memory[PQLIZARD_SEED_STORE_BYTES], seed[PQLIZARD_SEED_BYTES], left[DEPTH];
static pqlizard_seed_store store;

static __attribute__((noinline)) void take_stack(void)
{
    uint8_t stack[DEPTH];
    __asm__ volatile("" : : "r"(stack) : "memory");
    memcpy(left, stack, DEPTH);
    memset(stack, 0, DEPTH);
    __asm__ volatile("" : : "r"(stack) : "memory");
}

static __attribute__((noinline)) void leave_on_stack(const uint8_t *secret)
{
    uint8_t copy[32];
    memcpy(copy, secret, sizeof copy);
    __asm__ volatile("" : : "r"(copy) : "memory");
}

int main(void)
{
    const pqlizard_storage storage = {read_slot, write_slot, memory};

    /* The same calls on two seeds: a byte of the stack that then differs comes from the seed. */
    for (seed[0] = 0; seed[0] < 2; seed[0]++) {
        uint8_t out[32];
        pqlizard_seed_store_format(memory, seed);
        take_stack();
        pqlizard_seed_store_open(&store, &storage, NULL, 0);
        take_stack();
        bench_put_hex("open", left, DEPTH);
        take_stack();
        pqlizard_seed_store_fill(&store, out, sizeof out);
        take_stack();
        bench_put_hex("fill", left, DEPTH);
        take_stack();
        pqlizard_seed_store_mix(&store, out, sizeof out);
        take_stack();
        bench_put_hex("mix", left, DEPTH);
        take_stack();
        leave_on_stack(out);
        take_stack();
        bench_put_hex("planted", left, DEPTH);
    }
    return 0;
}

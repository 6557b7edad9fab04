/* Faults that the checkers must catch. Each is run on two secrets. */
#include <stdint.h>

#include "rig.h"

static volatile uint32_t secret, sink;

#if defined(BRANCH)
static void fault(void)
{
    if (secret)
        sink = sink * 3u;
}
#elif defined(UNALIGNED)
static void fault(void)
{
    static uint32_t words[2];
    __asm__ volatile("ldr r0, [%0]" : : "l"((uint8_t *)words + 2u * secret) : "r0");
}
#elif defined(OVERFLOW)
static void fault(void)
{
    static volatile uint8_t byte = 0xFF;
    sink = (uint32_t)(byte * (int)(secret << 8));
}
#elif defined(STACK_BYTES)
static void fault(void)
{
    volatile uint8_t hog[STACK_BYTES];
    for (size_t i = sizeof hog; i > 0; i--)
        hog[i - 1u] = 0;
}
#else
static void fault(void)
{
    sink = sink / (secret + 1u);
    sink = (uint32_t)((uint64_t)sink * secret >> 32);
}
#endif

#ifdef STATIC_BYTES
static volatile uint8_t filler[STATIC_BYTES];
#endif

int main(void)
{
    void (*volatile run)(void) = fault;
    for (uint8_t trial = 0; trial < 2; trial++) {
        secret = trial;
        bench_begin("fault");
        run();
        bench_end();
    }
#ifdef STATIC_BYTES
    return filler[0];
#endif
    return 0;
}

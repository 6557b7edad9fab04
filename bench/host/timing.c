#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <x86intrin.h>

enum { most_operations = 256, warm_up = 2, burst = 8 };

static struct {
    const char *platform, *subject, *operation;
    timed_function run;
    void *state;
    uint64_t *samples;
} operations[most_operations];
static size_t count;

void *timing_memory(size_t bytes)
{
    void *memory = calloc(1, bytes + 1);
    if (!memory)
        abort();
    return memory;
}

void timing_add(const char *platform, const char *subject, const char *operation,
                timed_function run, void *state)
{
    if (count == most_operations)
        abort();
    operations[count].platform = platform;
    operations[count].subject = subject;
    operations[count].operation = operation;
    operations[count].run = run;
    operations[count++].state = state;
}

uint64_t timing_now(void)
{
    _mm_lfence();
    uint64_t cycles = __rdtsc();
    _mm_lfence();
    return cycles;
}

static int ascending(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

void timing_run(unsigned rounds)
{
    static uint8_t random[warm_up + burst][256];
    size_t samples = (size_t)rounds * burst;
    for (size_t i = 0; i < count; i++)
        operations[i].samples = timing_memory(samples * sizeof(uint64_t));
    for (size_t round = 0; round < rounds; round++) {
        if (getrandom(random, sizeof random, 0) != sizeof random)
            abort();
        for (size_t i = 0; i < count; i++) {
            for (size_t k = 0; k < warm_up + burst; k++) {
                uint64_t start = timing_now();
                int failed = operations[i].run(operations[i].state, random[k]);
                uint64_t cycles = timing_now() - start;
                if (failed) {
                    fprintf(stderr, "%s %s failed\n", operations[i].subject,
                            operations[i].operation);
                    exit(1);
                }
                if (k >= warm_up)
                    operations[i].samples[round * burst + k - warm_up] = cycles;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        qsort(operations[i].samples, samples, sizeof(uint64_t), ascending);
        printf("%s %s %s %llu\n", operations[i].platform, operations[i].subject,
               operations[i].operation, (unsigned long long)operations[i].samples[samples / 2]);
    }
}

/* Times operations side by side on x86-64, and prints each one's median as a line of
 * "platform subject operation cycles". */
#ifndef BENCH_HOST_TIMING_H
#define BENCH_HOST_TIMING_H

#include <stddef.h>
#include <stdint.h>

/* `run` gets `state` and 256 fresh random bytes, and returns 0 on success. */
typedef int (*timed_function)(void *state, const uint8_t *random);

void timing_add(const char *platform, const char *subject, const char *operation,
                timed_function run, void *state);

/* Every round visits every operation, in the order added, so that drift hits all of them alike. */
void timing_run(unsigned rounds);

/* The time-stamp counter, after all earlier instructions have finished. */
uint64_t timing_now(void);

/* Zeroed memory that lives until the program ends. */
void *timing_memory(size_t bytes);

void add_peers(void);

#endif

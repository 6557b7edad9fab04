/* Prints "operation metric value" for whole handshakes, records and sealed messages. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <x86intrin.h>

#include "tests/channel/parties.h"

enum { LARGEST = 100 << 20, TRIALS = 5 };

static couple both;
static uint8_t *message, *sealed;

static int system_random(void *state, uint8_t *out, size_t length)
{
    (void)state;
    return getrandom(out, length, 0) != (ssize_t)length;
}

static void handshake(size_t length)
{
    (void)length;
    REQUIRE(!pqlizard_device_connect(&both.device));
    couple_settle(&both);
    REQUIRE(pqlizard_device_get_state(&both.device) == PQLIZARD_DEVICE_CONNECTED);
}

static void record(size_t length)
{
    pqlizard_event event;

    REQUIRE(!pqlizard_device_send(&both.device, both.packet, sizeof both.packet, message, length));
    REQUIRE(!pqlizard_gateway_receive(&both.gateway, &both.peer, 0, message, length, &event,
                                      both.packet, length + PQLIZARD_RECORD_OVERHEAD));
}

static void seal(size_t length)
{
    REQUIRE(!pqlizard_seal(&both.gateway_party.kem, sealed, length + PQLIZARD_SEAL_OVERHEAD,
                           message, length, &both.gateway_party.public_key, NULL));
}

static void unseal(size_t length)
{
    REQUIRE(!pqlizard_unseal(&both.gateway_party.kem, message, length, sealed,
                             length + PQLIZARD_SEAL_OVERHEAD, &both.gateway_party.key, NULL));
}

static double seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The best of a few trials, each of at least a fifth of a second. */
static void report(const char *name, void (*run)(size_t), size_t length)
{
    double rate = 0, cycles = 0;

    for (int trial = 0; trial < TRIALS; trial++) {
        const double start = seconds();
        const uint64_t start_cycles = __rdtsc();
        double elapsed, runs = 0;
        do {
            run(length);
            runs++;
        } while ((elapsed = seconds() - start) < 0.2);
        if (runs / elapsed > rate) {
            rate = runs / elapsed;
            cycles = (double)(__rdtsc() - start_cycles) / runs;
        }
    }
    printf("%s cycles %.0f\n%s per_second %.1f\n", name, cycles, name, rate);
}

int main(void)
{
    message = malloc(LARGEST);
    sealed = malloc(LARGEST + PQLIZARD_SEAL_OVERHEAD);
    REQUIRE(message && sealed);
    memset(message, 1, LARGEST);
    couple_init(&both, 1280, 0);
    both.device_party.kem.random.fill = both.gateway_party.kem.random.fill = system_random;

    report("handshake", handshake, 0);
    report("record", record, 16);
    report("seal", seal, 16);
    report("unseal", unseal, 16);
    report("seal-64KiB", seal, 64 << 10);
    report("unseal-64KiB", unseal, 64 << 10);
    report("seal-100MiB", seal, LARGEST);
    report("unseal-100MiB", unseal, LARGEST);
    return 0;
}

/* Prints "operation metric value" for whole handshakes, records and sealed messages. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <x86intrin.h>

#include "tests/channel/parties.h"

enum { LARGEST = 100 << 20, FEWEST_TRIALS = 5, MOST_TRIALS = 1000 };

static couple both;
static uint8_t *message, *sealed;

static int system_random(void *state, uint8_t *out, size_t length)
{
    (void)state;
    return getrandom(out, length, 0) != (ssize_t)length;
}

/* Prepares the keys that a side uses for every peer. A gateway has too many peers to prepare. */
static void prepare_own_keys(void)
{
    static uint8_t private_keys[2][PQLIZARD_TURBO_PREPARED_PRIVATE_BYTES];
    static uint8_t public_key[PQLIZARD_TURBO_PREPARED_PUBLIC_BYTES];
    party *device = &both.device_party, *gateway = &both.gateway_party;

    REQUIRE(!pqlizard_prepare_private(&device->kem, &device->key, private_keys[0],
                                      sizeof private_keys[0]));
    REQUIRE(!pqlizard_prepare_private(&gateway->kem, &gateway->key, private_keys[1],
                                      sizeof private_keys[1]));
    REQUIRE(!pqlizard_prepare_public(&device->kem, &gateway->public_key, public_key,
                                     sizeof public_key));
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

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median of a second's trials, each of a millisecond or one run. */
static void report(const char *name, void (*run)(size_t), size_t length)
{
    static double rates[MOST_TRIALS];
    const double first = seconds();
    const uint64_t first_cycle = __rdtsc();
    size_t trials = 0;

    while (trials < FEWEST_TRIALS || (trials < MOST_TRIALS && seconds() - first < 1)) {
        const double start = seconds();
        double elapsed, runs = 0;
        do {
            run(length);
            runs++;
        } while ((elapsed = seconds() - start) < 0.001);
        rates[trials++] = runs / elapsed;
    }
    const double hertz = (double)(__rdtsc() - first_cycle) / (seconds() - first);
    qsort(rates, trials, sizeof *rates, ascending);
    const double rate = rates[trials / 2];
    printf("%s cycles %.0f\n%s per_second %.2f\n", name, hertz / rate, name, rate);
}

int main(void)
{
    message = malloc(LARGEST);
    sealed = malloc(LARGEST + PQLIZARD_SEAL_OVERHEAD);
    REQUIRE(message && sealed);
    memset(message, 1, LARGEST);
    couple_init(&both, 1280, 0);
    prepare_own_keys();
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

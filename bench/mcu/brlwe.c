/* Binary Ring-LWE at n = 256, RUNS times with each of MULTIPLIER and SHUFFLE. All randomness comes
 * from the stored-seed generator, inside the measured regions. */
#include "pqlizard/brlwe.h"
#include "pqlizard/seed_store.h"
#include "rig.h"

#ifndef RUNS
#define RUNS       1
#define MULTIPLIER pqlizard_brlwe_schoolbook
#define SHUFFLE    PQLIZARD_BRLWE_SHUFFLE_FRESH
#endif

#define N 256

static uint8_t eeprom[PQLIZARD_SEED_STORE_BYTES];
static pqlizard_seed_store store;
static uint32_t work[PQLIZARD_BRLWE_WORK_BYTES(N) / 4]; /* aligned, so it needs no slack */
static uint8_t public_key[PQLIZARD_BRLWE_PUBLIC_BYTES(N)];
static uint8_t private_key[PQLIZARD_BRLWE_PRIVATE_BYTES(N)];
static uint8_t ciphertext[PQLIZARD_BRLWE_CIPHERTEXT_BYTES(N)];
static uint8_t sent[PQLIZARD_BRLWE_MESSAGE_BYTES(N)], received[sizeof sent];

static int read_slot(void *state, uint8_t *out, size_t offset, size_t length)
{
    memcpy(out, (uint8_t *)state + offset, length);
    return 0;
}

static int write_slot(void *state, const uint8_t *data, size_t offset, size_t length)
{
    memcpy((uint8_t *)state + offset, data, length);
    return 0;
}

/* A call zeroes just the part of the work area that it used. Prints that, with the generator. */
static void report_memory(void)
{
    uint32_t used = sizeof work;
    while (used > 0 && ((uint8_t *)work)[used - 1] != 0)
        used--;
    used += sizeof store;
    bench_put_hex("memory", &used, sizeof used);
    memset(work, 0xFF, sizeof work);
}

int main(void)
{
    const pqlizard_storage storage = {read_slot, write_slot, eeprom};
    const pqlizard_brlwe brlwe = {
        N, work, sizeof work, {pqlizard_seed_store_fill, &store}, &MULTIPLIER, SHUFFLE};

    pqlizard_seed_store_format(eeprom, sent);
    unsigned failed = pqlizard_seed_store_open(&store, &storage, NULL, 0);
    memset(work, 0xFF, sizeof work);

    for (int run = 0; run < RUNS; run++) {
        failed |= (unsigned)pqlizard_seed_store_fill(&store, sent, sizeof sent);
        bench_begin("keygen");
        failed |= pqlizard_brlwe_keygen(&brlwe, public_key, sizeof public_key, private_key,
                                        sizeof private_key, NULL, 0);
        bench_end();
        report_memory();
        bench_begin("encrypt");
        failed |= pqlizard_brlwe_encrypt(&brlwe, ciphertext, sizeof ciphertext, sent, sizeof sent,
                                         public_key, sizeof public_key, NULL, 0);
        bench_end();
        report_memory();
        bench_begin("decrypt");
        failed |= pqlizard_brlwe_decrypt(&brlwe, received, sizeof received, ciphertext,
                                         sizeof ciphertext, private_key, sizeof private_key);
        bench_end();
        report_memory();
        failed |= memcmp(sent, received, sizeof sent) != 0;
    }
    return (int)failed;
}

/* A key exchange through the driver, for where no simulated coprocessor can go: a microcontroller,
 * and Valgrind. A stand-in for the bus reports success and returns arbitrary results. */
#include "base/mask.h"
#include "pqlizard/coprocessor.h"

#ifdef PQLIZARD_VALGRIND
#define CLASSIFY(data, length) ((void)VALGRIND_MAKE_MEM_UNDEFINED(data, length))
#else
#define CLASSIFY(data, length) ((void)0)
#endif

#ifndef CORE
#define CORE 0 /* the masked one, whose driver needs the most memory */
#endif

static volatile uint32_t events;

static uint32_t read32(void *bus, uint32_t offset)
{
    uint32_t result = offset * 0x00350021ul;
    (void)bus;
    CLASSIFY(&result, sizeof result);
    switch (offset) {
    case 0x00:
        return 0x524C5A44ul;
    case 0x04:
        return CORE << 8 | 1;
    case 0x08:
        return 0;
    case 0x10:
        return events;
    default:
        return result;
    }
}

static void write32(void *bus, uint32_t offset, uint32_t value)
{
    (void)bus;
    if (offset == 0x0C)
        events = value == 8 ? 2 : 1;
#ifdef PLANT_A_BRANCH
    if (offset == 0x1000 && (value & 1))
        events = 0;
#endif
}

static int fill(void *state, uint8_t *out, size_t length)
{
    (void)state;
    for (size_t i = 0; i < length; i++)
        out[i] = (uint8_t)i;
    CLASSIFY(out, length);
    return 0;
}

int main(void)
{
    static uint8_t work[PQLIZARD_TURBO_WORK_BYTES], private_key[PQLIZARD_TURBO_PRIVATE_BYTES];
    static uint8_t public_key[PQLIZARD_TURBO_PUBLIC_BYTES], shared[PQLIZARD_SHARED_BYTES];
    static uint8_t ciphertext[PQLIZARD_TURBO_CIPHERTEXT_BYTES];
    pqlizard_coprocessor device = {.read32 = read32, .write32 = write32, .random = {fill, NULL}};
    pqlizard_kem kem = {.scheme = &pqlizard_rlizard_turbo,
                        .work = work,
                        .work_bytes = sizeof work,
                        .random = {fill, NULL}};

    pqlizard_status status = pqlizard_coprocessor_attach(&device, &kem);
    if (!status)
        status =
            pqlizard_keygen(&kem, public_key, sizeof public_key, private_key, sizeof private_key);
    PQLIZARD_DECLASSIFY(public_key, sizeof public_key);
    PQLIZARD_DECLASSIFY(private_key + PQLIZARD_SEED_BYTES,
                        sizeof private_key - PQLIZARD_SEED_BYTES);
    if (!status)
        status = pqlizard_encaps(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext,
                                 public_key, sizeof public_key);
    if (!status)
        status = pqlizard_decaps(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext,
                                 private_key, sizeof private_key);
    return (int)status;
}

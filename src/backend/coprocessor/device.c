/* Finding the coprocessor, and commanding it with a limit on every wait. */
#include "backend/coprocessor/device.h"

#define PQLIZARD_DEVICE_MAGIC   0x524C5A44ul /* "RLZD" */
#define PQLIZARD_DEVICE_VERSION 1u
#define PQLIZARD_DEVICE_BUSY    1u
#define PQLIZARD_DEVICE_DONE    1u
#define PQLIZARD_DEVICE_WIPED   2u
#define PQLIZARD_DEVICE_ALL     7u

typedef char pqlizard_device_table_fits
    [sizeof(pqlizard_backend) <= offsetof(pqlizard_coprocessor, core) ? 1 : -1];

void pqlizard_device_write_pairs(const pqlizard_coprocessor *device, unsigned address,
                                 const uint16_t *fields, unsigned count)
{
    for (unsigned i = 0; i < count; i += 2)
        device->write32(device->bus, address + 2u * i, fields[i] | (uint32_t)fields[i + 1] << 16);
}

static int device_idle(const pqlizard_coprocessor *device)
{
    uint32_t polls = device->polls ? device->polls : PQLIZARD_COPROCESSOR_DEFAULT_POLLS;
    for (; polls; polls--)
        if (!(device->read32(device->bus, PQLIZARD_DEVICE_STATUS) & PQLIZARD_DEVICE_BUSY))
            return 1;
    return 0;
}

int pqlizard_device_claim(const pqlizard_coprocessor *device)
{
    if (!device_idle(device))
        return 0;
    device->write32(device->bus, PQLIZARD_DEVICE_EVENTS, PQLIZARD_DEVICE_ALL);
    return 1;
}

int pqlizard_device_run(const pqlizard_coprocessor *device, uint32_t command)
{
    device->write32(device->bus, PQLIZARD_DEVICE_COMMAND, command);
    return device_idle(device);
}

/* A reset leaves zeros where the operands were, and a product of zero would hide no message. It
 * shows here: it clears DONE at once, and sets WIPED before the device takes another command. */
int pqlizard_device_sound(const pqlizard_coprocessor *device)
{
    return device->read32(device->bus, PQLIZARD_DEVICE_EVENTS) == PQLIZARD_DEVICE_DONE;
}

int pqlizard_device_wipe(const pqlizard_coprocessor *device)
{
    device->write32(device->bus, PQLIZARD_DEVICE_EVENTS, PQLIZARD_DEVICE_ALL);
    return pqlizard_device_run(device, PQLIZARD_DEVICE_WIPE) &&
           device->read32(device->bus, PQLIZARD_DEVICE_EVENTS) == PQLIZARD_DEVICE_WIPED;
}

static int device_serves(const pqlizard_scheme *set)
{
    return !set->m && !set->ring && set->log_q == 10 && set->n <= 1024 && set->weight_s <= 256 &&
           set->weight_r <= 256;
}

static pqlizard_status device_open(pqlizard_coprocessor *device, const pqlizard_scheme *set)
{
    if (!device || !device->read32 || !device->write32 || !set)
        return PQLIZARD_ERROR_ARGUMENT;
    if (!device_serves(set))
        return PQLIZARD_ERROR_LIMIT;

    /* Nothing is written to what may be some other peripheral. */
    if (device->read32(device->bus, PQLIZARD_DEVICE_IDENTITY) != PQLIZARD_DEVICE_MAGIC)
        return PQLIZARD_ERROR_DEVICE;
    uint32_t configuration = device->read32(device->bus, PQLIZARD_DEVICE_CONFIGURATION);
    if ((configuration & 0xFFu) != PQLIZARD_DEVICE_VERSION)
        return PQLIZARD_ERROR_DEVICE;

    device->core = (uint8_t)(configuration >> 8);
    if (device->core == PQLIZARD_DEVICE_MASKED && !device->random.fill)
        return PQLIZARD_ERROR_RANDOM;
    return pqlizard_device_wipe(device) ? PQLIZARD_OK : PQLIZARD_ERROR_DEVICE;
}

pqlizard_status pqlizard_coprocessor_attach(pqlizard_coprocessor *device, pqlizard_kem *kem)
{
    if (!kem)
        return PQLIZARD_ERROR_ARGUMENT;
    pqlizard_status status = device_open(device, kem->scheme);
    if (status != PQLIZARD_OK) {
        kem->scheme = NULL;
        return status;
    }

    pqlizard_backend table = *pqlizard_backend_at(0);
    table.name = "coprocessor";
    table.ring = &pqlizard_coprocessor_ring;
    pqlizard_copy(&device->table, &table, sizeof table);
    kem->backend = (const void *)&device->table;
    return PQLIZARD_OK;
}

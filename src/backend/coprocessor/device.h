/* The coprocessor's address map (docs/coprocessor.md), and the steps of a run. */
#ifndef PQLIZARD_BACKEND_COPROCESSOR_DEVICE_H
#define PQLIZARD_BACKEND_COPROCESSOR_DEVICE_H

#include "backend/backend.h"
#include "pqlizard/coprocessor.h"

enum {
    PQLIZARD_DEVICE_IDENTITY = 0x00,
    PQLIZARD_DEVICE_CONFIGURATION = 0x04,
    PQLIZARD_DEVICE_STATUS = 0x08,
    PQLIZARD_DEVICE_COMMAND = 0x0C,
    PQLIZARD_DEVICE_EVENTS = 0x10,
    PQLIZARD_DEVICE_DEGREE = 0x18,
    PQLIZARD_DEVICE_WEIGHT = 0x1C,
    PQLIZARD_DEVICE_LENGTH = 0x20,
    PQLIZARD_DEVICE_OPERAND = 0x0800,
    PQLIZARD_DEVICE_C2 = 0x0C00,
    PQLIZARD_DEVICE_SECRET = 0x1000,
    PQLIZARD_DEVICE_RESULT = 0x3000,
    PQLIZARD_DEVICE_NEXT_SHARE = 0x0800 /* added to SECRET or RESULT */
};

enum { PQLIZARD_DEVICE_ENCRYPT1 = 5, PQLIZARD_DEVICE_DECRYPT = 7, PQLIZARD_DEVICE_WIPE = 8 };
enum { PQLIZARD_DEVICE_MASKED = 0, PQLIZARD_DEVICE_WIDE = 8 };

extern const pqlizard_ring pqlizard_coprocessor_ring;

/* A call's back end is the table that opens its device. */
PQLIZARD_INLINE const pqlizard_coprocessor *pqlizard_device_of(const pqlizard_call *call)
{
    return (const void *)call->backend;
}

/* Writes an even number of 16-bit fields, two to a word. */
void pqlizard_device_write_pairs(const pqlizard_coprocessor *device, unsigned address,
                                 const uint16_t *fields, unsigned count);

/* Each of these returns whether the device did as it should. */

/* Waits until the device is idle, and forgets its earlier events. */
int pqlizard_device_claim(const pqlizard_coprocessor *device);

/* Runs a command to its end. */
int pqlizard_device_run(const pqlizard_coprocessor *device, uint32_t command);

/* Whether the run has ended, with no refused access and no reset since the claim. */
int pqlizard_device_sound(const pqlizard_coprocessor *device);

/* Stops any run, and erases the device's memories and datapath. */
int pqlizard_device_wipe(const pqlizard_coprocessor *device);

#endif

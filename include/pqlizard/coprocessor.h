/* The driver for the coprocessor in rtl/: a back end that multiplies in hardware.
 *
 * Hashing, sampling and decoding stay in this processor's own back end, unmasked. A device serves
 * one call at a time. Any fault makes the call return PQLIZARD_ERROR_DEVICE: the driver never
 * multiplies in software instead. */
#ifndef PQLIZARD_COPROCESSOR_H
#define PQLIZARD_COPROCESSOR_H

#include "pqlizard/kem.h"

/* About four times the cycles of the longest run, and no read is as short as a cycle. */
#define PQLIZARD_COPROCESSOR_DEFAULT_POLLS 1048576ul

typedef struct {
    /* Private to the driver. */
    struct {
        const void *data[2];
        void (*functions[14])(void);
    } table;
    uint8_t core;

    /* One aligned 32-bit access, at a byte offset from the coprocessor's base address. */
    uint32_t (*read32)(void *bus, uint32_t offset);
    void (*write32)(void *bus, uint32_t offset, uint32_t value);
    void *bus;

    /* Splits secrets for the masked core, at 10n/8 bytes a product. Even the calls that take their
     * coins draw from it, but no output depends on it. The other cores need none. */
    pqlizard_random random;

    /* Reads of the status register before a wait times out, or 0 for the default. */
    uint32_t polls;
} pqlizard_coprocessor;

/* Identifies and wipes the device, and makes it kem's back end. `device` must then stay alive and
 * in place. Attach it again after changing kem->scheme.
 *
 * PQLIZARD_ERROR_LIMIT means that the cores cannot serve the scheme: they take rings with q = 1024,
 * n up to 1024 and weights up to 256. After any error, a `kem` that was given refuses every call
 * until its scheme is set again, so that ignoring the error cannot select software. */
PQLIZARD_API pqlizard_status pqlizard_coprocessor_attach(pqlizard_coprocessor *device,
                                                         pqlizard_kem *kem);

#endif

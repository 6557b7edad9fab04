/* A device that holds one private key, for the firmware of tests and benchmarks. An ATmega keeps
 * the key in its EEPROM, and a Cortex-M in memory. rigs/exchange.py defines SCHEME and SET. */
#ifndef RIG_DEVICE_H
#define RIG_DEVICE_H

#include "pqlizard/stream.h"
#include "rig.h"

/* SIZE(PUBLIC) is the set's PQLIZARD_..._PUBLIC_BYTES. */
#define SIZE(name)               SIZE_OF(SET, name)
#define SIZE_OF(set, name)       SIZE_OF_NAMED(set, name)
#define SIZE_OF_NAMED(set, name) PQLIZARD_##set##_##name##_BYTES
#define SECRET_BYTES             (SIZE(PRIVATE) - SIZE(PUBLIC))

#ifdef __AVR__
#include "pqlizard/avr.h"

#define device_read  pqlizard_avr_read_eeprom
#define device_write pqlizard_avr_write_eeprom
#define DEVICE_KEY   ((uint8_t *)0)
#else
static uint8_t device_key[SIZE(PRIVATE)] __attribute__((aligned(4), unused));
#define DEVICE_KEY device_key

/* The state is where the key starts. */
static inline int device_read(void *state, uint8_t *out, size_t offset, size_t length)
{
    memcpy(out, (const uint8_t *)state + offset, length);
    return 0;
}

#define device_write device_write_memory
#endif

/* The state points to a pointer to the next byte. */
static inline int device_write_memory(void *state, const uint8_t *data, size_t length)
{
    uint8_t **next = state;
    memcpy(*next, data, length);
    *next += length;
    return 0;
}

/* Repeatable stand-ins for secrets; rigs/exchange.py makes the same ones. */
static inline void device_secret(uint8_t *out, size_t length, unsigned number)
{
    for (size_t i = 0; i < length; i++)
        out[i] = (uint8_t)(number * (i * i + 3u * number) + (number >> 1) * 0xA7u * i);
}

/* Ends the run with the line number as a message, unless the condition holds. */
#define CHECK(condition) device_check(condition, __LINE__)
static inline void device_check(int holds, unsigned line)
{
    const uint8_t number[2] = {(uint8_t)(line >> 8), (uint8_t)line};
    if (!holds) {
        bench_put_hex("failed-line", number, sizeof number);
        bench_exit(1);
    }
}

#endif

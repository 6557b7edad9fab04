/* A harness with no static data, so that all of an image's static data counts against the calls. */
#ifndef HARNESS_H
#define HARNESS_H

#include <avr/io.h>

#include "pqlizard/avr.h"
#include "rig.h"

/* Measures a call that returns a status, and ends the run if it fails. */
#define MEASURE(name, call)                                                                        \
    do {                                                                                           \
        char name_in_ram[sizeof(name)];                                                            \
        bench_begin(strcpy_P(name_in_ram, PSTR(name)));                                            \
        pqlizard_status status = (call);                                                           \
        bench_end();                                                                               \
        if (status != PQLIZARD_OK)                                                                 \
            bench_exit((int)status);                                                               \
    } while (0)

/* A writer's function: the bytes become the run's output, as they are. */
static int harness_send(void *unused, const uint8_t *data, size_t length)
{
    (void)unused;
    while (length--)
        GPIOR0 = *data++;
    return 0;
}

/* A random source: the last bytes of the EEPROM. */
static int harness_draw(void *unused, uint8_t *out, size_t length)
{
    (void)unused;
#ifdef KEEP_A_COPY /* a fault that the tests plant: a secret, deeper in the stack than any wipe */
    uint8_t copy[400];
    pqlizard_avr_read_eeprom(NULL, copy, E2END, 1);
#endif
    return pqlizard_avr_read_eeprom(NULL, out, E2END + 1u - length, length);
}

#endif

/* The AVR side of rig.h. avr-libc supplies the start-up code. */
#include <stdint.h>

#include "rig.h"
#include "signals.h"

#define PORT(address) (*(volatile uint8_t *)(address))

/* Inlined, because the runner takes bench_begin for a function with no frame of its own. */
__attribute__((always_inline)) static inline void send(const char *text)
{
    while (*text != '\0') {
        PORT(RIG_PORT_TEXT) = (uint8_t)*text++;
    }
}

void bench_begin(const char *name)
{
    PORT(RIG_PORT_MARK) = RIG_MARK_NAME;
    send(name);
    PORT(RIG_PORT_MARK) = RIG_MARK_BEGIN;
}

void bench_end(void)
{
    PORT(RIG_PORT_MARK) = RIG_MARK_END;
}

void bench_puts(const char *text)
{
    send(text);
}

void bench_exit(int status)
{
    PORT(RIG_PORT_EXIT) = (uint8_t)status;
}

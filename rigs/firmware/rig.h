/* What a test or benchmark firmware may ask of the simulator that runs it. */
#ifndef RIG_H
#define RIG_H

#include <stddef.h>
#include <string.h>

/* BENCH_FLASH keeps a constant out of an AVR's RAM; bench_read_flash reads it back. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define BENCH_FLASH      PROGMEM
#define bench_read_flash memcpy_P
#else
#define BENCH_FLASH
#define bench_read_flash memcpy
#endif

/* Mark a region whose cycles and stack are measured. Call both from the same function. */
void bench_begin(const char *name);
void bench_end(void);

/* Prints text as it is, with no newline added. */
void bench_puts(const char *text);

/* Prints the line "label=hex". */
void bench_put_hex(const char *label, const void *bytes, size_t length);

/* Ends the run, as returning from main does. */
void bench_exit(int status);

#endif

/* The labels that the protocols hash. An AVR keeps them in flash, since its constants cost RAM. */
#ifndef PQLIZARD_CHANNEL_TEXT_H
#define PQLIZARD_CHANNEL_TEXT_H

#include "pqlizard/symmetric.h"

#ifdef __AVR__
#define PQLIZARD_TEXT_STORAGE __attribute__((progmem))
#else
#define PQLIZARD_TEXT_STORAGE
#endif

/* A length and that many bytes. Only pqlizard_hash_text() can read it. */
typedef struct pqlizard_text pqlizard_text;

#define PQLIZARD_DEFINE_TEXT(name, literal)                                                        \
    static const struct {                                                                          \
        uint8_t length;                                                                            \
        char bytes[sizeof(literal)];                                                               \
    } name PQLIZARD_TEXT_STORAGE = {sizeof(literal) - 1, literal}

#define PQLIZARD_TEXT(name) ((const pqlizard_text *)&(name))

void pqlizard_hash_text(pqlizard_sha256 *state, const pqlizard_text *text);

#endif

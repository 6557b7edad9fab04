/* What a call returns. A ciphertext is never an error: a forged one gives an unrelated key. */
#ifndef PQLIZARD_STATUS_H
#define PQLIZARD_STATUS_H

#include "pqlizard/config.h"

typedef enum {
    PQLIZARD_OK = 0,
    PQLIZARD_ERROR_ARGUMENT,       /* a null pointer, or a key for another scheme or back end */
    PQLIZARD_ERROR_LENGTH,         /* a buffer is not the size that the scheme needs */
    PQLIZARD_ERROR_WORK,           /* the work area is too small */
    PQLIZARD_ERROR_RANDOM,         /* the random source is missing or failed */
    PQLIZARD_ERROR_READ,           /* a reader failed */
    PQLIZARD_ERROR_WRITE,          /* a writer failed */
    PQLIZARD_ERROR_BLANK_KEY,      /* a public key holds what erased memory holds */
    PQLIZARD_ERROR_PADDING,        /* a round-1 public key has non-zero padding bits */
    PQLIZARD_ERROR_PRIVATE_KEY,    /* a private key is damaged */
    PQLIZARD_ERROR_IMAGE,          /* a key image is erased, damaged or of another kind */
    PQLIZARD_ERROR_SEED,           /* the seed store holds no valid seed */
    PQLIZARD_ERROR_DEVICE,         /* the coprocessor timed out or reported a fault */
    PQLIZARD_ERROR_PSK,            /* a PSK is too short, or it and its id do not come together */
    PQLIZARD_ERROR_AUTHENTICATION, /* a sealed message or a packet is forged or damaged */
    PQLIZARD_ERROR_PACKET,         /* a packet is malformed or not expected now */
    PQLIZARD_ERROR_REPLAY,         /* a record was seen before, or is too old */
    PQLIZARD_ERROR_NO_SESSION,     /* there is no session, or it has used all its record numbers */
    PQLIZARD_ERROR_TIMEOUT,        /* the gateway does not answer */
    PQLIZARD_ERROR_LIMIT           /* a size or a counter is past its limit */
} pqlizard_status;

/* A short phrase for people. It never holds a secret. */
PQLIZARD_API const char *pqlizard_status_text(pqlizard_status status);

#endif

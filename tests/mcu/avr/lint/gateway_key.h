/* Stands in for the header that `pqlizard export` writes, when clang-tidy runs. */
#ifdef __AVR__
#include "pqlizard/avr.h"
#endif
#include "pqlizard/key_image.h"

#define GATEWAY_SCHEME  (&pqlizard_rlizard_turbo)
#define GATEWAY_BACKEND (&pqlizard_backend_avr_flash)
#define GATEWAY_SOURCE                                                                             \
    {                                                                                              \
        NULL, {NULL, NULL}, 0                                                                      \
    }
extern const uint8_t gateway_prepared[];

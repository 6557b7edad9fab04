/* Stands in for the header that `pqlizard export --prepared` writes, when clang-tidy runs. */
#include "pqlizard/avr.h"
#include "pqlizard/key_image.h"

#define GATEWAY_SCHEME  (&pqlizard_rlizard_turbo)
#define GATEWAY_BACKEND (&pqlizard_backend_avr_flash)
extern const uint8_t gateway_prepared[];

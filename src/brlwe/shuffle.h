/* Uniform permutations from the caller's randomness. */
#ifndef PQLIZARD_BRLWE_SHUFFLE_H
#define PQLIZARD_BRLWE_SHUFFLE_H

#include "base/call.h"

/* Fills `order` with a permutation of 0 to count - 1, for a count from 1 to 256. */
void pqlizard_brlwe_draw_order(pqlizard_call *call, uint8_t *order, unsigned count);

#endif

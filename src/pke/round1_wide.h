/* The rings with q = 2^11 or 2^12 and n = 1024 or 2048, built on a back end's own product. */
#ifndef PQLIZARD_PKE_ROUND1_WIDE_H
#define PQLIZARD_PKE_ROUND1_WIDE_H

#include "backend/backend.h"

/* It has no sums(): no set with such a ring has the centred decoder. */
extern const pqlizard_ring pqlizard_wide_ring;

#endif

/* The rings with q = 2^11 or 2^12, and n = 1024 or 2048. */
#ifndef PQLIZARD_PKE_ROUND1_WIDE_H
#define PQLIZARD_PKE_ROUND1_WIDE_H

#include "backend/backend.h"

extern const pqlizard_ring pqlizard_wide_ring;

/* Its products on any back end. Like every multiplier under it, this takes a polynomial in one
 * chunk and has no sums(). */
extern const pqlizard_ring pqlizard_limb_ring;

#endif

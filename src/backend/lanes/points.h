/* How a transform lies in memory. nussbaumer.h explains the transform. */
#ifndef PQLIZARD_BACKEND_LANES_POINTS_H
#define PQLIZARD_BACKEND_LANES_POINTS_H

#include "backend/lanes/lanes.h"

enum { block_length = 32 };

/* Point b + 8 c is number 8 i + c, where b is entry i here. b is taken near 0, so that low * b
 * stays within one turn of 32, and the even ones come first, since n = 512 needs no others.
 *
 * The points are kept transposed, so that each has a lane: PQLIZARD_LANES of them make block_length
 * vectors, one for each coefficient. */
static const int8_t nussbaumer_b[8] = {0, 4, 2, -2, 1, -1, 3, -3};

#endif

/* Four Keccak states side by side. */
#ifndef PQLIZARD_BACKEND_AVX2_KECCAK_H
#define PQLIZARD_BACKEND_AVX2_KECCAK_H

#include "backend/avx2/avx2.h"

#ifdef PQLIZARD_BACKEND_AVX2

/* One lane of each state. */
typedef uint64_t four __attribute__((vector_size(32)));

void pqlizard_avx2_permute_four(four *state, unsigned rounds);

#endif
#endif

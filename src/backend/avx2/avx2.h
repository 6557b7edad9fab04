/* The parts of the AVX2 back end. A file puts its code between the two macros, which let the
 * compiler use AVX2 there and nowhere else. */
#ifndef PQLIZARD_BACKEND_AVX2_AVX2_H
#define PQLIZARD_BACKEND_AVX2_AVX2_H

#include "backend/avx2/cpu.h"

#ifdef PQLIZARD_BACKEND_AVX2
#include <immintrin.h>

#define PQLIZARD_PRAGMA(...) _Pragma(#__VA_ARGS__)
#ifdef __clang__
#define PQLIZARD_AVX2_BEGIN                                                                        \
    PQLIZARD_PRAGMA(                                                                               \
        clang attribute push(__attribute__((target("avx2,bmi,bmi2"))), apply_to = function))
#define PQLIZARD_AVX2_END PQLIZARD_PRAGMA(clang attribute pop)
#else
#define PQLIZARD_AVX2_BEGIN                                                                        \
    PQLIZARD_PRAGMA(GCC push_options) PQLIZARD_PRAGMA(GCC target("avx2,bmi,bmi2"))
#define PQLIZARD_AVX2_END PQLIZARD_PRAGMA(GCC pop_options)
#endif

extern const pqlizard_backend pqlizard_backend_avx2;

void pqlizard_avx2_permute(pqlizard_keccak_state *state, unsigned rounds);
void pqlizard_avx2_hash_many(const pqlizard_hash_job *jobs, unsigned count, unsigned rate,
                             unsigned rounds);
void pqlizard_avx2_unpack(uint16_t *out, const uint8_t *packed, unsigned count, unsigned width);
void pqlizard_avx2_pack(uint8_t *packed, const uint16_t *in, unsigned count, unsigned width,
                        unsigned drop);

#endif
#endif

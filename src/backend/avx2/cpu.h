/* What this x86-64 processor can do, and how a function asks the compiler for it. The library is
 * built for plain x86-64, so one binary runs everywhere. */
#ifndef PQLIZARD_BACKEND_AVX2_CPU_H
#define PQLIZARD_BACKEND_AVX2_CPU_H

#include "backend/backend.h"

#ifdef PQLIZARD_BACKEND_AVX2

#define PQLIZARD_CPU_AVX2 2u /* with BMI1 and BMI2 */
#define PQLIZARD_CPU_SHA  4u /* with SSE4.1 */
#define PQLIZARD_CPU_AES  8u

/* Safe from any thread. */
int pqlizard_cpu_has(unsigned features);

#define PQLIZARD_AVX2 __attribute__((target("avx2,bmi,bmi2")))

#endif
#endif

#include "backend/avx2/cpu.h"

#ifdef PQLIZARD_BACKEND_AVX2
#include <cpuid.h>

#define PQLIZARD_CPU_KNOWN 1u

static unsigned cpu_detect(void)
{
    unsigned a, b, c, d, features = PQLIZARD_CPU_KNOWN;
    unsigned basic = __get_cpuid(1, &a, &b, &c, &d) ? c : 0;
    unsigned extended = __get_cpuid_count(7, 0, &a, &b, &c, &d) ? b : 0;
    unsigned wanted = bit_AVX2 | bit_BMI | bit_BMI2;
    if ((basic & bit_SSE4_1) && (extended & bit_SHA))
        features |= PQLIZARD_CPU_SHA;
    if (basic & bit_AES)
        features |= PQLIZARD_CPU_AES;
    if ((basic & bit_OSXSAVE) && (basic & bit_AVX) && (extended & wanted) == wanted) {
        /* The operating system must also save the vector registers. */
        __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
        if ((a & 6u) == 6u)
            features |= PQLIZARD_CPU_AVX2;
    }
    return features;
}

int pqlizard_cpu_has(unsigned features)
{
    /* The library's only mutable global. Threads that race here all store the same word. */
    static unsigned known;
    unsigned found = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (!found) {
        found = cpu_detect();
        __atomic_store_n(&known, found, __ATOMIC_RELAXED);
    }
    return (found & features) == features;
}
#endif

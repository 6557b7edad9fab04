/* Which back ends this build can run. */
#include "backend/avx2/avx2.h"

const pqlizard_backend *pqlizard_backend_at(size_t index)
{
#ifdef PQLIZARD_BACKEND_AVX2
    if (pqlizard_cpu_has(PQLIZARD_CPU_AVX2) && index-- == 0)
        return &pqlizard_backend_avx2;
#endif
    return index == 0 ? &PQLIZARD_DEFAULT_BACKEND : NULL;
}

const char *pqlizard_backend_name(const pqlizard_backend *backend)
{
    return (backend ? backend : pqlizard_backend_at(0))->name;
}

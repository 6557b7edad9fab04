/* Which back ends this build can run. */
#include "backend/backend.h"

const pqlizard_backend *pqlizard_backend_at(size_t index)
{
    return index == 0 ? &PQLIZARD_DEFAULT_BACKEND : NULL;
}

const char *pqlizard_backend_name(const pqlizard_backend *backend)
{
    return (backend ? backend : pqlizard_backend_at(0))->name;
}

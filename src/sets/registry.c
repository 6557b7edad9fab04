/* Every set by name. Names live here alone, so that a firmware carries none of them. */
#include "pqlizard/sets.h"

static const struct {
    const char *name;
    const pqlizard_scheme *scheme;
} registry[] = {
    {"rlizard-turbo", &pqlizard_rlizard_turbo},
    {"rlizard104", &pqlizard_rlizard104},
    {"rlizard128", &pqlizard_rlizard128},
};

#define PQLIZARD_SET_COUNT (sizeof registry / sizeof registry[0])

const pqlizard_scheme *pqlizard_scheme_at(size_t index)
{
    return index < PQLIZARD_SET_COUNT ? registry[index].scheme : NULL;
}

const pqlizard_scheme *pqlizard_scheme_named(const char *name)
{
    for (size_t i = 0; name && i < PQLIZARD_SET_COUNT; i++)
        for (size_t k = 0; name[k] == registry[i].name[k]; k++)
            if (!name[k])
                return registry[i].scheme;
    return NULL;
}

const char *pqlizard_scheme_name(const pqlizard_scheme *scheme)
{
    for (size_t i = 0; i < PQLIZARD_SET_COUNT; i++)
        if (registry[i].scheme == scheme)
            return registry[i].name;
    return NULL;
}

/* Every set by name. Names live here alone, so that a firmware carries none of them. */
#include "pqlizard/round1.h"

static const struct {
    const char *name;
    const pqlizard_scheme *scheme;
} registry[] = {
    {"rlizard-turbo", &pqlizard_rlizard_turbo},
    {"rlizard104", &pqlizard_rlizard104},
    {"rlizard128", &pqlizard_rlizard128},
    {"rlizard-r1-cat1", &pqlizard_rlizard_r1_cat1},
    {"rlizard-r1-cat3-n1024", &pqlizard_rlizard_r1_cat3_n1024},
    {"rlizard-r1-cat3-n2048", &pqlizard_rlizard_r1_cat3_n2048},
    {"rlizard-r1-cat5", &pqlizard_rlizard_r1_cat5},
#ifdef PQLIZARD_HAS_MATRIX_SETS
    {"lizard-r1-n536", &pqlizard_lizard_r1_n536},
    {"lizard-r1-n663", &pqlizard_lizard_r1_n663},
    {"lizard-r1-n816", &pqlizard_lizard_r1_n816},
    {"lizard-r1-n952", &pqlizard_lizard_r1_n952},
    {"lizard-r1-n1088", &pqlizard_lizard_r1_n1088},
    {"lizard-r1-n1300", &pqlizard_lizard_r1_n1300},
#endif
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

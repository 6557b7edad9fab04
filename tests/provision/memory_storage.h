/* A pqlizard_storage whose state is an array in RAM. */
#ifndef TESTS_PROVISION_MEMORY_STORAGE_H
#define TESTS_PROVISION_MEMORY_STORAGE_H

#include <stdint.h>
#include <string.h>

static inline int read_slot(void *state, uint8_t *out, size_t offset, size_t length)
{
    return memcpy(out, (uint8_t *)state + offset, length) == NULL;
}

static inline int write_slot(void *state, const uint8_t *data, size_t offset, size_t length)
{
    return memcpy((uint8_t *)state + offset, data, length) == NULL;
}

#endif

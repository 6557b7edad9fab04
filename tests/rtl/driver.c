/* The library's calls on a coprocessor, in a shape that test_driver.py can reach through ctypes. */
#include <stdlib.h>

#include "backend/backend.h"
#include "pqlizard/coprocessor.h"

typedef struct {
    pqlizard_coprocessor device;
    pqlizard_kem kem;
} host;

host *host_new(uint32_t (*read32)(void *, uint32_t), void (*write32)(void *, uint32_t, uint32_t),
               void *bus, int (*fill)(void *, uint8_t *, size_t), uint32_t polls)
{
    host *self = calloc(1, sizeof *self);
    if (self)
        self->device = (pqlizard_coprocessor){.read32 = read32,
                                              .write32 = write32,
                                              .bus = bus,
                                              .random = {fill, NULL},
                                              .polls = polls};
    return self;
}

pqlizard_kem *host_kem(host *self)
{
    return &self->kem;
}

pqlizard_status host_attach(host *self, const char *scheme, void *work, size_t work_bytes)
{
    self->kem = (pqlizard_kem){
        .scheme = pqlizard_scheme_named(scheme), .work = work, .work_bytes = work_bytes};
    return pqlizard_coprocessor_attach(&self->device, &self->kem);
}

void host_use_software(host *self)
{
    self->kem.backend = NULL;
}

void host_sizes(size_t sizes[6], const char *scheme)
{
    const pqlizard_scheme *set = pqlizard_scheme_named(scheme);
    const size_t found[] = {set->public_bytes, set->private_bytes, set->ciphertext_bytes,
                            set->shared_bytes, set->coins_bytes,   set->work_bytes};
    pqlizard_copy(sizes, found, sizeof found);
}

/* Decapsulates with a prepared key. */
pqlizard_status host_decaps_prepared(host *self, uint8_t *shared, const uint8_t *ciphertext,
                                     const uint8_t *private_key)
{
    const pqlizard_kem *kem = &self->kem;
    const pqlizard_scheme *set = kem->scheme;
    pqlizard_private_key key;
    void *storage = malloc(set->prepared_private_bytes);
    pqlizard_status status = pqlizard_open_private(kem, &key, private_key, set->private_bytes);
    if (!status)
        status = pqlizard_prepare_private(kem, &key, storage, set->prepared_private_bytes);
    if (!status)
        status = pqlizard_decaps_opened(kem, shared, set->shared_bytes, ciphertext,
                                        set->ciphertext_bytes, &key);
    free(storage);
    return status;
}

/* The centred decoder's running sums, which no round trip would miss. */
pqlizard_status host_sums(host *self, uint16_t *out, const uint16_t *terms, uint16_t n,
                          uint16_t weight)
{
    pqlizard_product product = {.n = n, .weight = weight, .outputs = n, .bits = 8, .u = terms};
    pqlizard_call call;
    pqlizard_begin(&call, &self->kem);
    const pqlizard_ring *ring = call.backend->ring;
    for (unsigned offset = 0; offset < n; offset += ring->chunk)
        ring->sums(&call, &product, out + offset, offset, ring->chunk);
    return pqlizard_end(&call);
}

/* Public keys that were expanded on the host, into the tables that a microcontroller's back end
 * reads from flash. The head's check covers the tables. */
#include "provision/key_image.h"

#include "base/mask.h"
#include "kem/transform.h"

#ifdef PQLIZARD_BACKEND_AVR
#include "pqlizard/avr.h"

#define PREPARED_LAYOUT PQLIZARD_TABLES_AVR

/* Points `source` at the image. Returns the size of its tables, or 0 if they cannot be used. */
static size_t prepared_locate(const pqlizard_call *call, pqlizard_source *source,
                              const uint8_t *image)
{
    source->reader.read = pqlizard_avr_read_flash;
    source->reader.state = (void *)image;
    if (call->backend != &pqlizard_backend_avr_flash)
        return 0;
    return (3u * call->scheme->n + 8u * call->scheme->coins_bytes) / 2u * 3u;
}
#else
#define PREPARED_LAYOUT PQLIZARD_TABLES_ARM

static size_t prepared_locate(const pqlizard_call *call, pqlizard_source *source,
                              const uint8_t *image)
{
    source->bytes = image;
    if (call->backend->ring->prepares_operands)
        return 0;
    return (size_t)(call->scheme->n / 4u) * call->scheme->log_q;
}
#endif

static void prepared_open(pqlizard_call *call, pqlizard_public_key *key, const uint8_t *image)
{
    pqlizard_source source = {NULL, {NULL, NULL}, 0};
    size_t tables_bytes = prepared_locate(call, &source, image);

    pqlizard_require(call, image && tables_bytes, PQLIZARD_ERROR_ARGUMENT);
    uint8_t *stored = pqlizard_take(call, PQLIZARD_IMAGE_HEAD_BYTES);
    uint8_t *wanted = pqlizard_take(call, PQLIZARD_IMAGE_HEAD_BYTES);
    if (!wanted)
        return;
    pqlizard_read(call, &source, stored, PQLIZARD_IMAGE_HEAD_BYTES);
    pqlizard_copy(wanted, stored, PQLIZARD_IMAGE_HEAD_BYTES);
    pqlizard_image_label(wanted, call->scheme, PREPARED_LAYOUT);
    /* The label comes first, so that nothing is read past the end of another kind of image. */
    if (!pqlizard_differ(stored, wanted, PQLIZARD_IMAGE_LABEL_BYTES))
        pqlizard_image_check(call, wanted, &source, tables_bytes);
    if (!pqlizard_require(call, !pqlizard_differ(stored, wanted, PQLIZARD_IMAGE_HEAD_BYTES),
                          PQLIZARD_ERROR_IMAGE))
        return;
    pqlizard_copy(key->digest, stored + PQLIZARD_IMAGE_LABEL_BYTES, sizeof key->digest);
    key->prepared = image + PQLIZARD_IMAGE_HEAD_BYTES;
    key->backend = call->backend;
    key->scheme = call->scheme;
}

pqlizard_status pqlizard_open_prepared_image(const pqlizard_kem *kem, pqlizard_public_key *key,
                                             const uint8_t *image)
{
    pqlizard_call call;

    if (!key)
        return PQLIZARD_ERROR_ARGUMENT;
    pqlizard_wipe(key, sizeof *key);
    if (pqlizard_begin(&call, kem))
        prepared_open(&call, key, image);
    return pqlizard_end(&call);
}

pqlizard_status pqlizard_prepared_image_head(const pqlizard_kem *kem,
                                             uint8_t head[PQLIZARD_IMAGE_HEAD_BYTES],
                                             const pqlizard_public_key *key,
                                             pqlizard_tables_layout layout, const uint8_t *tables,
                                             size_t tables_bytes)
{
    pqlizard_source source = {tables, {NULL, NULL}, 0};
    pqlizard_call call;

    if (!head)
        return PQLIZARD_ERROR_ARGUMENT;
    if (pqlizard_begin(&call, kem) && pqlizard_require_key(&call, key) &&
        pqlizard_require(&call, tables != NULL, PQLIZARD_ERROR_ARGUMENT)) {
        pqlizard_image_label(head, call.scheme, layout);
        pqlizard_copy(head + PQLIZARD_IMAGE_LABEL_BYTES, key->digest, sizeof key->digest);
        pqlizard_image_check(&call, head, &source, tables_bytes);
    }
    if (call.failure)
        pqlizard_fill(head, 0, PQLIZARD_IMAGE_HEAD_BYTES);
    return pqlizard_end(&call);
}

/* The head of a key image, as docs/provisioning.md gives it. The fingerprint vouches for the public
 * key, and the check for the head itself and for any secret part. */
#include "provision/key_image.h"

#include "base/mask.h"
#include "base/sponge.h"
#include "kem/transform.h"

#define IMAGE_PIECE_BYTES 32u

void pqlizard_image_label(uint8_t *head, const pqlizard_scheme *scheme, unsigned kind)
{
    head[0] = 'P';
    head[1] = 'Q';
    head[2] = 'K';
    head[3] = PQLIZARD_IMAGE_VERSION;
    head[4] = (uint8_t)kind;
    head[5] = scheme->id;
}

void pqlizard_image_check(pqlizard_call *call, uint8_t *head, pqlizard_source *covered,
                          size_t length)
{
    uint8_t *piece = pqlizard_take(call, IMAGE_PIECE_BYTES);
    pqlizard_sponge *sponge = pqlizard_take(call, sizeof *sponge);

    if (!sponge)
        return;
    pqlizard_sponge_start(sponge, call->backend, PQLIZARD_RATE_256, 12);
    pqlizard_sponge_absorb(sponge, head, PQLIZARD_IMAGE_CHECK_AT);
    for (size_t step; length; length -= step) {
        step = pqlizard_min(length, IMAGE_PIECE_BYTES);
        pqlizard_sponge_absorb(sponge, pqlizard_next(call, covered, piece, step), step);
    }
    pqlizard_sponge_finish(sponge, PQLIZARD_DOMAIN_XOF);
    pqlizard_sponge_squeeze(sponge, head + PQLIZARD_IMAGE_CHECK_AT,
                            PQLIZARD_IMAGE_HEAD_BYTES - PQLIZARD_IMAGE_CHECK_AT);
    PQLIZARD_DECLASSIFY(head, PQLIZARD_IMAGE_HEAD_BYTES);
}

static PQLIZARD_NOINLINE void image_make_head(pqlizard_call *call, uint8_t *head,
                                              const pqlizard_public_key *key, unsigned kind)
{
    size_t secret_bytes = kind & PQLIZARD_IMAGE_PRIVATE ? pqlizard_secret_bytes(call->scheme) : 0;
    size_t mark = call->used;
    pqlizard_source secret = key->source;

    pqlizard_image_label(head, call->scheme, kind);
    call->scheme->format->fingerprint(call, head + PQLIZARD_IMAGE_LABEL_BYTES, key);
    call->used = mark;
    secret.offset -= secret_bytes;
    pqlizard_image_check(call, head, &secret, secret_bytes);
}

pqlizard_status pqlizard_image_head(const pqlizard_kem *kem, uint8_t *head,
                                    const pqlizard_public_key *key, unsigned kind)
{
    pqlizard_call call;

    if (!head)
        return PQLIZARD_ERROR_ARGUMENT;
    if (pqlizard_begin(&call, kem) && pqlizard_require_key(&call, key) && key)
        image_make_head(&call, head, key, kind);
    if (call.failure)
        pqlizard_fill(head, 0, PQLIZARD_IMAGE_HEAD_BYTES);
    return pqlizard_end(&call);
}

/* A reader's function whose state is a pqlizard_source: offsets count from where that points. */
static int image_read(void *state, uint8_t *out, size_t offset, size_t length)
{
    const pqlizard_source *source = state;

    offset += source->offset;
    if (!source->bytes)
        return source->reader.read(source->reader.state, out, offset, length);
    pqlizard_copy(out, source->bytes + offset, length);
    return 0;
}

pqlizard_status pqlizard_open_image(const pqlizard_kem *kem, pqlizard_public_key *public_key,
                                    pqlizard_private_key *private_key, const pqlizard_source *image,
                                    const pqlizard_source *body, unsigned kind)
{
    uint8_t stored[PQLIZARD_IMAGE_HEAD_BYTES], wanted[PQLIZARD_IMAGE_HEAD_BYTES];
    const pqlizard_reader reader = {image_read, (void *)body};
    pqlizard_status status;

    /* The label comes first, so that nothing is read past the end of another kind of image. */
    if (image_read((void *)image, stored, 0, sizeof stored))
        return PQLIZARD_ERROR_READ;
    pqlizard_image_label(wanted, kem->scheme, kind);
    if (pqlizard_differ(stored, wanted, PQLIZARD_IMAGE_LABEL_BYTES))
        return PQLIZARD_ERROR_IMAGE;

    status = private_key ? pqlizard_open_private_from(kem, private_key, &reader)
                         : pqlizard_open_public_from(kem, public_key, &reader);
    if (status == PQLIZARD_OK)
        status = pqlizard_image_head(kem, wanted, public_key, kind);
    if (status == PQLIZARD_ERROR_BLANK_KEY || status == PQLIZARD_ERROR_PRIVATE_KEY ||
        status == PQLIZARD_ERROR_PADDING ||
        (status == PQLIZARD_OK && pqlizard_differ(stored, wanted, sizeof stored)))
        status = PQLIZARD_ERROR_IMAGE;

    /* From here on the key reads its bytes directly, since `reader` ends with this call. */
    size_t public_at = public_key->source.offset;
    public_key->source = *body;
    public_key->source.offset += public_at;
    if (status != PQLIZARD_OK)
        public_key->scheme = NULL;
    return status;
}

int pqlizard_image_arguments(const pqlizard_kem *kem, pqlizard_public_key *key,
                             const pqlizard_source *image)
{
    if (key)
        pqlizard_wipe(key, sizeof *key);
    return key && kem && kem->scheme && image && (image->bytes || image->reader.read);
}

static pqlizard_status image_open_plain(const pqlizard_kem *kem, pqlizard_public_key *public_key,
                                        pqlizard_private_key *private_key,
                                        const pqlizard_source *image)
{
    if (!pqlizard_image_arguments(kem, public_key, image))
        return PQLIZARD_ERROR_ARGUMENT;

    pqlizard_source body = *image;
    body.offset += PQLIZARD_IMAGE_HEAD_BYTES;
    return pqlizard_open_image(kem, public_key, private_key, image, &body,
                               private_key ? PQLIZARD_IMAGE_PRIVATE : 0);
}

pqlizard_status pqlizard_open_public_image(const pqlizard_kem *kem, pqlizard_public_key *key,
                                           const pqlizard_source *image)
{
    return image_open_plain(kem, key, NULL, image);
}

pqlizard_status pqlizard_open_private_image(const pqlizard_kem *kem, pqlizard_private_key *key,
                                            const pqlizard_source *image)
{
    return image_open_plain(kem, key ? &key->public_key : NULL, key, image);
}

pqlizard_status pqlizard_public_image_head(const pqlizard_kem *kem,
                                           uint8_t head[PQLIZARD_IMAGE_HEAD_BYTES],
                                           const pqlizard_public_key *key)
{
    return pqlizard_image_head(kem, head, key, 0);
}

pqlizard_status pqlizard_private_image_head(const pqlizard_kem *kem,
                                            uint8_t head[PQLIZARD_IMAGE_HEAD_BYTES],
                                            const pqlizard_private_key *key)
{
    return pqlizard_image_head(kem, head, key ? &key->public_key : NULL, PQLIZARD_IMAGE_PRIVATE);
}

#include "pqlizard/packed_key_image.h"

#include "kem/transform.h"
#include "provision/key_image.h"

static unsigned packed_kind(int is_private)
{
    return PQLIZARD_IMAGE_PACKED | (is_private ? PQLIZARD_IMAGE_PRIVATE : 0);
}

static pqlizard_status packed_open(const pqlizard_kem *kem, pqlizard_public_key *public_key,
                                   pqlizard_private_key *private_key,
                                   pqlizard_round1_unpacker *unpacker, const pqlizard_source *image)
{
    const pqlizard_source body = {NULL, {pqlizard_round1_unpack, unpacker}, 0};

    if (!pqlizard_image_arguments(kem, public_key, image) || !unpacker ||
        kem->scheme != &pqlizard_rlizard_r1_cat1)
        return PQLIZARD_ERROR_ARGUMENT;
    unpacker->packed = *image;
    unpacker->packed.offset += PQLIZARD_IMAGE_HEAD_BYTES;
    unpacker->plain_bytes = private_key ? pqlizard_secret_bytes(kem->scheme) : 0;
    return pqlizard_open_image(kem, public_key, private_key, image, &body,
                               packed_kind(private_key != NULL));
}

pqlizard_status pqlizard_open_packed_public_image(const pqlizard_kem *kem, pqlizard_public_key *key,
                                                  pqlizard_round1_unpacker *unpacker,
                                                  const pqlizard_source *image)
{
    return packed_open(kem, key, NULL, unpacker, image);
}

pqlizard_status pqlizard_open_packed_private_image(const pqlizard_kem *kem,
                                                   pqlizard_private_key *key,
                                                   pqlizard_round1_unpacker *unpacker,
                                                   const pqlizard_source *image)
{
    return packed_open(kem, key ? &key->public_key : NULL, key, unpacker, image);
}

pqlizard_status pqlizard_packed_public_image_head(const pqlizard_kem *kem,
                                                  uint8_t head[PQLIZARD_IMAGE_HEAD_BYTES],
                                                  const pqlizard_public_key *key)
{
    return pqlizard_image_head(kem, head, key, packed_kind(0));
}

pqlizard_status pqlizard_packed_private_image_head(const pqlizard_kem *kem,
                                                   uint8_t head[PQLIZARD_IMAGE_HEAD_BYTES],
                                                   const pqlizard_private_key *key)
{
    return pqlizard_image_head(kem, head, key ? &key->public_key : NULL, packed_kind(1));
}

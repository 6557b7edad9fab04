/* Images of rlizard-r1-cat1 keys. The key's own form would fill an ATmega2560's EEPROM, so its
 * image leaves the padding out, and an unpacker puts it back as the key is read. */
#ifndef PQLIZARD_PACKED_KEY_IMAGE_H
#define PQLIZARD_PACKED_KEY_IMAGE_H

#include "pqlizard/key_image.h"
#include "pqlizard/round1.h"

/* As the calls of key_image.h. They fill in `unpacker`, which must stay alive with the key. */
PQLIZARD_API pqlizard_status pqlizard_open_packed_public_image(const pqlizard_kem *kem,
                                                               pqlizard_public_key *key,
                                                               pqlizard_round1_unpacker *unpacker,
                                                               const pqlizard_source *image);
PQLIZARD_API pqlizard_status pqlizard_open_packed_private_image(const pqlizard_kem *kem,
                                                                pqlizard_private_key *key,
                                                                pqlizard_round1_unpacker *unpacker,
                                                                const pqlizard_source *image);

/* For provisioning tools: the heads of such images. */
PQLIZARD_API pqlizard_status
pqlizard_packed_public_image_head(const pqlizard_kem *kem, uint8_t head[PQLIZARD_IMAGE_HEAD_BYTES],
                                  const pqlizard_public_key *key);
PQLIZARD_API pqlizard_status
pqlizard_packed_private_image_head(const pqlizard_kem *kem, uint8_t head[PQLIZARD_IMAGE_HEAD_BYTES],
                                   const pqlizard_private_key *key);

#endif

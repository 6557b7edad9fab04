/* What plain and packed key images share. */
#ifndef PQLIZARD_PROVISION_KEY_IMAGE_H
#define PQLIZARD_PROVISION_KEY_IMAGE_H

#include "pqlizard/key_image.h"

/* The bits of an image's kind. */
#define PQLIZARD_IMAGE_PRIVATE 1u
#define PQLIZARD_IMAGE_PACKED  2u

/* Closes `key`, and returns whether the arguments are there to open it. */
int pqlizard_image_arguments(const pqlizard_kem *kem, pqlizard_public_key *key,
                             const pqlizard_source *image);

/* Opens the key that `body` gives, and checks it against the head at `image`. `private_key` is
 * null, or else holds `public_key`. */
pqlizard_status pqlizard_open_image(const pqlizard_kem *kem, pqlizard_public_key *public_key,
                                    pqlizard_private_key *private_key, const pqlizard_source *image,
                                    const pqlizard_source *body, unsigned kind);

pqlizard_status pqlizard_image_head(const pqlizard_kem *kem, uint8_t *head,
                                    const pqlizard_public_key *key, unsigned kind);

#endif

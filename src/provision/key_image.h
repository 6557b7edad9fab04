/* What plain, packed and prepared key images share. */
#ifndef PQLIZARD_PROVISION_KEY_IMAGE_H
#define PQLIZARD_PROVISION_KEY_IMAGE_H

#include "base/call.h"
#include "pqlizard/key_image.h"

/* The bits of an image's kind. */
#define PQLIZARD_IMAGE_PRIVATE 1u
#define PQLIZARD_IMAGE_PACKED  2u

/* A head is a label, the fingerprint and a check. */
#define PQLIZARD_IMAGE_LABEL_BYTES 6u
#define PQLIZARD_IMAGE_CHECK_AT    (PQLIZARD_IMAGE_LABEL_BYTES + PQLIZARD_FINGERPRINT_BYTES)

void pqlizard_image_label(uint8_t *head, const pqlizard_scheme *scheme, unsigned kind);

/* Computes the check, over the rest of the head and then `length` bytes of `covered`. */
void pqlizard_image_check(pqlizard_call *call, uint8_t *head, pqlizard_source *covered,
                          size_t length);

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

/* Keys as `pqlizard export` stores them on a board: a head that names and checks the key, then the
 * key itself. The key stays where it is, in EEPROM or flash, and is read as it is needed. */
#ifndef PQLIZARD_KEY_IMAGE_H
#define PQLIZARD_KEY_IMAGE_H

#include "pqlizard/seed_store.h"
#include "pqlizard/stream.h"

#define PQLIZARD_IMAGE_VERSION    1
#define PQLIZARD_IMAGE_HEAD_BYTES 48u

/* An EEPROM image has the seed store at offset 0, then each key in the order given to `export`:
 * after a private rlizard-turbo key comes SECOND_KEY_OFFSET(PQLIZARD_TURBO_PRIVATE_BYTES). */
#define PQLIZARD_FIRST_KEY_OFFSET PQLIZARD_SEED_STORE_BYTES
#define PQLIZARD_SECOND_KEY_OFFSET(first_key_bytes)                                                \
    (PQLIZARD_FIRST_KEY_OFFSET + PQLIZARD_IMAGE_HEAD_BYTES + (first_key_bytes))

/* Opens the image that starts at image->offset, in memory or behind a reader. The key keeps a copy
 * of `image`, so only the bytes or the reader's state must stay alive. An image that is erased,
 * damaged in any byte, or of another version, kind or scheme gives PQLIZARD_ERROR_IMAGE. */
PQLIZARD_API pqlizard_status pqlizard_open_public_image(const pqlizard_kem *kem,
                                                        pqlizard_public_key *key,
                                                        const pqlizard_source *image);
PQLIZARD_API pqlizard_status pqlizard_open_private_image(const pqlizard_kem *kem,
                                                         pqlizard_private_key *key,
                                                         const pqlizard_source *image);

/* Opens the array of a header from `pqlizard export --prepared`, in flash: a public key that needs
 * no expanding. kem->backend must be the one that the header names. */
PQLIZARD_API pqlizard_status pqlizard_open_prepared_image(const pqlizard_kem *kem,
                                                          pqlizard_public_key *key,
                                                          const uint8_t *image);

/* The head that makes an image of an opened key. A board that generates its own key writes that
 * first, HEAD_BYTES into the image, and the head last: a power cut then leaves no half key. */
PQLIZARD_API pqlizard_status pqlizard_public_image_head(const pqlizard_kem *kem,
                                                        uint8_t head[PQLIZARD_IMAGE_HEAD_BYTES],
                                                        const pqlizard_public_key *key);
PQLIZARD_API pqlizard_status pqlizard_private_image_head(const pqlizard_kem *kem,
                                                         uint8_t head[PQLIZARD_IMAGE_HEAD_BYTES],
                                                         const pqlizard_private_key *key);

/* For provisioning tools: the head that goes before a key's tables, in one of these layouts. */
typedef enum { PQLIZARD_TABLES_ARM = 4, PQLIZARD_TABLES_AVR = 8 } pqlizard_tables_layout;

PQLIZARD_API pqlizard_status pqlizard_prepared_image_head(const pqlizard_kem *kem,
                                                          uint8_t head[PQLIZARD_IMAGE_HEAD_BYTES],
                                                          const pqlizard_public_key *key,
                                                          pqlizard_tables_layout layout,
                                                          const uint8_t *tables,
                                                          size_t tables_bytes);

#endif

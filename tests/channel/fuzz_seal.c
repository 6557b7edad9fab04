/* Opens arbitrary bytes, and a real sealed message with the input laid over it. Only the message
 * that was sealed may open, and a refusal must write nothing. */
#include <stdlib.h>
#include <string.h>

#include "parties.h"

static party owner;

/* Buffers of exactly the stated size, so that the sanitizer sees any overrun. */
static void try_to_open(const uint8_t *sealed, size_t length, const pqlizard_seal_options *options,
                        const uint8_t *expected)
{
    size_t message_bytes = length < PQLIZARD_SEAL_OVERHEAD ? 0 : length - PQLIZARD_SEAL_OVERHEAD;
    uint8_t *message = message_bytes ? calloc(message_bytes, 1) : NULL;
    pqlizard_status status =
        pqlizard_unseal(&owner.kem, message, message_bytes, sealed, length, &owner.key, options);

    REQUIRE((status == PQLIZARD_OK) == (expected != NULL));
    for (size_t i = 0; message && i < message_bytes; i++)
        REQUIRE(message[i] == (expected ? expected[i] : 0));
    free(message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint8_t seed[32] = {1};

    if (!owner.kem.scheme)
        party_init(&owner, seed, 1);
    owner.counter = size;
    try_to_open(data, size, NULL, NULL);
    if (size < 8)
        return 0;

    /* The first bytes choose the options' lengths and one change to the sealed message. */
    const pqlizard_seal_options options = {
        data,           data[0] % size, data,           data[1] % size, data[2] ? data : NULL,
        data[2] % size, data,           data[3] % size,
    };
    const size_t length = size + PQLIZARD_SEAL_OVERHEAD;
    uint8_t *sealed = malloc(length);
    pqlizard_status status =
        pqlizard_seal(&owner.kem, sealed, length, data, size, &owner.public_key, &options);
    REQUIRE(status == PQLIZARD_OK || status == PQLIZARD_ERROR_PSK);
    if (status == PQLIZARD_OK) {
        sealed[(data[4] * 256u + data[5]) % length] ^= data[6];
        try_to_open(sealed, length - data[7], &options, data[6] || data[7] ? NULL : data);
    }
    free(sealed);
    return 0;
}

#include "base/round1_aes.h"

/* Times x, in the field of FIPS 197. */
static uint8_t aes_double(uint8_t a)
{
    return (uint8_t)(a << 1 ^ (a >> 7) * 0x1B);
}

PQLIZARD_INLINE uint32_t aes_rotate(uint32_t column, unsigned rows)
{
    return column << 8 * rows | column >> (32 - 8 * rows) % 32;
}

/* The S-box of each row, taken from the column that ShiftRows names for it. */
PQLIZARD_INLINE uint32_t aes_substitute(const pqlizard_public_aes *aes, const uint32_t x[4],
                                        unsigned column, int mix)
{
    uint32_t sum = 0;
    PQLIZARD_UNROLL
    for (unsigned row = 0; row < 4; row++) {
        uint32_t entry = aes->mixed[x[(column + row) % 4] >> 8 * row & 0xFF];
        sum ^= aes_rotate(mix ? entry : entry >> 8 & 0xFF, row);
    }
    return sum;
}

/* The S-box is an affine map of the inverse, and 3^-k is the inverse of 3^k. */
static void aes_make_table(uint32_t mixed[256])
{
    uint8_t powers[256] = {1};
    for (unsigned k = 1; k < 256; k++)
        powers[k] = powers[k - 1] ^ aes_double(powers[k - 1]);
    for (unsigned k = 0; k < 256; k++) {
        unsigned inverse = k < 255 ? powers[255 - k] : 0;
        unsigned spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
        uint8_t s = (uint8_t)(spread ^ spread >> 8 ^ 0x63);
        mixed[k < 255 ? powers[k] : 0] = aes_double(s) * 0x01000001ul ^ s * 0x01010100ul;
    }
}

void pqlizard_public_aes_start(pqlizard_public_aes *aes, const uint8_t key[16])
{
    uint32_t *words = aes->round_keys;
    uint8_t constant = 1;
    aes_make_table(aes->mixed);
    for (size_t i = 0; i < 4; i++)
        words[i] = pqlizard_load32(key + 4 * i);
    for (size_t i = 4; i < sizeof aes->round_keys / sizeof *words; i++) {
        uint32_t last = words[i - 1];
        if (i % 4 == 0) {
            const uint32_t alike[4] = {last, last, last, last};
            last = aes_rotate(aes_substitute(aes, alike, 0, 0), 3) ^ constant;
            constant = aes_double(constant);
        }
        words[i] = words[i - 4] ^ last;
    }
}

void pqlizard_public_aes_blocks(uint8_t *out, const pqlizard_public_aes *aes, uint32_t first,
                                size_t count)
{
    for (; count; count--, first++) {
        const uint32_t *key = aes->round_keys;
        uint32_t counter =
            (aes_rotate(first, 1) & 0x00FF00FF) | (aes_rotate(first, 3) & 0xFF00FF00);
        uint32_t x[4] = {key[0], key[1], key[2], key[3] ^ counter};
        for (unsigned round = 1; round < PQLIZARD_AES_ROUNDS; round++) {
            const uint32_t before[4] = {x[0], x[1], x[2], x[3]};
            key += 4;
            PQLIZARD_UNROLL
            for (unsigned i = 0; i < 4; i++)
                x[i] = aes_substitute(aes, before, i, 1) ^ key[i];
        }
        PQLIZARD_UNROLL
        for (unsigned i = 0; i < 4; i++, out += 4)
            pqlizard_store32(out, aes_substitute(aes, x, i, 0) ^ key[4 + i]);
    }
}

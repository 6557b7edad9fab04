/* AES-128 in counter mode, which expands a matrix set's A. Processors with AES instructions do that
 * four times as fast as they run TurboSHAKE.
 *
 * FOR PUBLIC KEYS ONLY: the tables are indexed by the key and by the data. */
#ifndef PQLIZARD_BASE_ROUND1_AES_H
#define PQLIZARD_BASE_ROUND1_AES_H

#include "base/memory.h"

#define PQLIZARD_AES_ROUNDS 10u

/* A column of the state is a word, with its first byte lowest. */
typedef struct {
    uint32_t round_keys[4 * (PQLIZARD_AES_ROUNDS + 1)];
    uint32_t mixed[256]; /* the column (2, 1, 1, 3) times the S-box of a byte */
} pqlizard_public_aes;

void pqlizard_public_aes_start(pqlizard_public_aes *aes, const uint8_t key[16]);

/* Encrypts `count` successive big-endian counters. The count is a multiple of 8. */
typedef void pqlizard_public_aes_fn(uint8_t *out, const pqlizard_public_aes *aes, uint32_t first,
                                    size_t count);
pqlizard_public_aes_fn pqlizard_public_aes_blocks;

#endif

/* Sets of a handshake message's blocks, as the `wanted` field encodes them. */
#ifndef PQLIZARD_CHANNEL_BLOCKS_H
#define PQLIZARD_CHANNEL_BLOCKS_H

#include "pqlizard/session.h"

#define PQLIZARD_BLOCK_BYTES 32
#define PQLIZARD_SET_BLOCKS  (8 * PQLIZARD_BLOCK_SET_BYTES)

bool pqlizard_blocks_has(const uint8_t *set, unsigned block);
unsigned pqlizard_blocks_count(const uint8_t *set);
void pqlizard_blocks_fill(uint8_t *set);

/* Removes the blocks from `first` up to but not including `end`. */
void pqlizard_blocks_remove(uint8_t *set, unsigned first, unsigned end);

/* Removes the set's first run of neighbours, or its first `limit` blocks, and returns how many. */
unsigned pqlizard_blocks_take(uint8_t *set, unsigned *first, size_t limit);

#endif

#include "channel/blocks.h"

#include "base/memory.h"

bool pqlizard_blocks_has(const uint8_t *set, unsigned block)
{
    return block < PQLIZARD_SET_BLOCKS && (set[block / 8] >> block % 8 & 1);
}

unsigned pqlizard_blocks_count(const uint8_t *set)
{
    unsigned count = 0;

    for (unsigned i = 0; i < PQLIZARD_BLOCK_SET_BYTES; i++) {
        for (uint8_t bits = set[i]; bits; bits &= (uint8_t)(bits - 1))
            count++;
    }
    return count;
}

void pqlizard_blocks_fill(uint8_t *set)
{
    pqlizard_fill(set, 0xFF, PQLIZARD_BLOCK_SET_BYTES);
}

void pqlizard_blocks_remove(uint8_t *set, unsigned first, unsigned end)
{
    for (unsigned block = first; block < end; block++)
        set[block / 8] &= (uint8_t) ~(1u << block % 8);
}

unsigned pqlizard_blocks_take(uint8_t *set, unsigned *first, size_t limit)
{
    unsigned block = 0;
    unsigned count = 0;

    while (block < PQLIZARD_SET_BLOCKS && set[block / 8] == 0)
        block += 8;
    while (block < PQLIZARD_SET_BLOCKS && !pqlizard_blocks_has(set, block))
        block++;
    while (count < limit && pqlizard_blocks_has(set, block + count))
        count++;
    pqlizard_blocks_remove(set, block, block + count);
    *first = block;
    return count;
}

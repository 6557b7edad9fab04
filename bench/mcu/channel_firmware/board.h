/* What both programs share. INPUTS, a header that bench/mcu/channel.py writes, has the keys, the
 * coins that stand in for random bytes, and `script`: every byte that the link should carry. */
#ifndef CHANNEL_BOARD_H
#define CHANNEL_BOARD_H

#include "pqlizard/key_image.h"
#include "rig.h"

#include INPUTS

#define CHECK(condition) ((condition) ? (void)0 : bench_exit(1))

static pqlizard_seed_store store = {.is_open = 1};
static uint8_t work[WORK_BYTES];
static const uint8_t *next_coins = fixed_coins;
static const uint8_t *next_scripted = script;

/* Pays for the seed store's bytes, then replaces them with ones that the script was made for. */
static int board_random(void *state, uint8_t *out, size_t length)
{
    int failed = pqlizard_seed_store_fill(state, out, length);
    bench_read_flash(out, next_coins, length);
    next_coins += length;
    return failed;
}

static uint8_t script_byte(void)
{
    uint8_t byte;
    bench_read_flash(&byte, next_scripted++, 1);
    return byte;
}

/* A writer that fails on any byte that is not the script's. */
static int board_send(void *state, const uint8_t *data, size_t length)
{
    (void)state;
    for (size_t i = 0; i < length; i++) {
        if (data[i] != script_byte())
            return 1;
    }
    return 0;
}

#endif

/* All that the example needs of a board. Start-up code calls main. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

void board_print(const char *text);

/* A pqlizard_random function: nonzero if the generator fails. */
int board_random(void *state, uint8_t *out, size_t length);

#endif

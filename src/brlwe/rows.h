/* The inner loop of every Binary Ring-LWE multiplier: a sum of rows, in whatever order they come.
 *
 * With T = 2^12, a table word is x0 + x1·T + x2·T^2, for three neighbouring public coefficients,
 * and a row's factor is b0 + b1·T, for two neighbouring secret ones. Their 32-bit product holds
 * x1·b0 + x0·b1 at bit 12 and x2·b0 + x1·b1 at bit 24: four of the products that a convolution
 * needs. Sums in the top lane wrap modulo 256, and the others have four bits to grow into. */
#ifndef PQLIZARD_BRLWE_ROWS_H
#define PQLIZARD_BRLWE_ROWS_H

#define PQLIZARD_BRLWE_LANE_BITS 12
#define PQLIZARD_BRLWE_SUM_MASK  0xFF0FF000
/* The rows of bits that a lane can take after it was masked: 255 + 7·2·255 < 2^12. */
#define PQLIZARD_BRLWE_MAX_BATCH 7
/* The words that one call sums, all in registers on a Cortex-M0. */
#define PQLIZARD_BRLWE_WINDOW 8

#ifndef __ASSEMBLER__
#include <stdint.h>

typedef struct {
    uint16_t factor; /* secret */
    int16_t step;    /* in bytes */
} pqlizard_brlwe_row;

/* Each row moves a pointer by its step, and adds the window of words that follows, times its
 * factor. The pointer starts at `table`, and is left at the end of each window. The sums then
 * replace the first window of `table`. They are masked after every `batch` rows, so batch times
 * any secret coefficient must not pass MAX_BATCH. The rows are aligned as the table is. */
void pqlizard_brlwe_sum_rows(uint32_t *table, const pqlizard_brlwe_row *rows, unsigned count,
                             unsigned batch);
#endif

#endif

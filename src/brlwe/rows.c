#include "base/memory.h"

#if defined(PQLIZARD_RESEARCH) && !defined(PQLIZARD_BACKEND_ARMV6M)
#include "brlwe/rows.h"

void pqlizard_brlwe_sum_rows(uint32_t *table, const pqlizard_brlwe_row *rows, unsigned count,
                             unsigned batch)
{
    const uint32_t *window = table;
    uint32_t sums[PQLIZARD_BRLWE_WINDOW] = {0};

    while (count > 0) {
        for (unsigned left = batch; left > 0 && count > 0; left--, count--, rows++) {
            window = (const uint32_t *)((const char *)window + rows->step);
            for (unsigned i = 0; i < PQLIZARD_BRLWE_WINDOW; i++)
                sums[i] += rows->factor * *window++;
        }
        for (unsigned i = 0; i < PQLIZARD_BRLWE_WINDOW; i++)
            sums[i] &= PQLIZARD_BRLWE_SUM_MASK;
    }
    pqlizard_copy(table, sums, sizeof sums);
}
#endif

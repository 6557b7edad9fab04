/* For Valgrind: the seed is undefined, so that it reports any branch or address that it steers.
 * With an argument, a branch on the output is planted. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "memory_storage.h"
#include "pqlizard/seed_store.h"

int main(int argc, char **argv)
{
    uint8_t memory[PQLIZARD_SEED_STORE_BYTES], secret[PQLIZARD_SEED_BYTES] = {0};
    const pqlizard_storage storage = {read_slot, write_slot, memory};
    pqlizard_seed_store store;

    (void)argv;
    VALGRIND_MAKE_MEM_UNDEFINED(secret, sizeof secret);
    pqlizard_seed_store_format(memory, secret);
    for (int boot = 0; boot < 2; boot++)
        if (pqlizard_seed_store_open(&store, &storage, secret, sizeof secret) ||
            pqlizard_seed_store_mix(&store, secret, sizeof secret) ||
            pqlizard_seed_store_fill(&store, secret, sizeof secret))
            return 1;
    if (argc > 1 && secret[0] & 1)
        puts("odd");
    return 0;
}

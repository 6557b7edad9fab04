/* A unicorn code hook that counts the register bits each instruction flips. In Python it would be
 * a hundred times slower. cortex.py fills in the recorder, and has the same struct. */
#include <stdint.h>

enum { REGISTERS = 14 }; /* r0 to r12, and lr */

typedef struct {
    int (*read_registers)(void *cpu, const int *names, void **places, int count);
    int (*stop)(void *cpu);
    const int *names;
    uint16_t *flips;
    uint32_t *addresses;
    uint32_t room, executed;
    uint32_t previous[REGISTERS];
} recorder;

/* Runs before an instruction, so it sees the work of the one before. */
void record_flips(void *cpu, uint64_t address, uint32_t size, recorder *state)
{
    uint32_t now[REGISTERS];
    void *places[REGISTERS];
    int flips = 0;

    (void)size;
    if (state->executed == state->room) {
        state->stop(cpu);
        return;
    }
    for (int i = 0; i < REGISTERS; i++)
        places[i] = &now[i];
    state->read_registers(cpu, state->names, places, REGISTERS);
    for (int i = 0; i < REGISTERS; i++) {
        flips += __builtin_popcount(now[i] ^ state->previous[i]);
        state->previous[i] = now[i];
    }
    if (state->executed > 0)
        state->flips[state->executed - 1] = (uint16_t)flips;
    state->addresses[state->executed++] = (uint32_t)address;
}

/* The Keccak permutation alone. */
#include "backend/backend.h"
#include "rig.h"

int main(void)
{
    pqlizard_keccak_state state = {{0}};
    bench_begin("permute-12");
    PQLIZARD_DEFAULT_BACKEND.permute(&state, 12);
    bench_end();
    bench_begin("permute-24");
    PQLIZARD_DEFAULT_BACKEND.permute(&state, 24);
    bench_end();
    return 0;
}

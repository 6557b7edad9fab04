/* A user's firmware. */
#ifndef PQLIZARD_SINGLE_FILE
#include "pqlizard/kem.h"
#endif

#include "exchange.h"
#include "rig.h"

int main(void)
{
    return exchange(bench_put_hex);
}

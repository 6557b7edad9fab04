/* The library's multiplier, with all of its preparation of both operands. */
#include "problem.h"
#include "product.h"

static uint8_t work[PQLIZARD_TURBO_WORK_BYTES] __attribute__((aligned(4)));
static uint8_t packed[N / 8u * 10u] __attribute__((aligned(4)));
static uint16_t terms[PQLIZARD_TERNARY_BYTES(N, WEIGHT) / 2u + 1u] __attribute__((aligned(4)));
static uint16_t sums[N] __attribute__((aligned(4)));

int main(void)
{
    const pqlizard_kem kem = {
        .scheme = &pqlizard_rlizard_turbo, .work = work, .work_bytes = sizeof work};
    pqlizard_product product = {.n = N, .weight = WEIGHT, .outputs = N, .bits = 10};
    pqlizard_call call;
    pqlizard_begin(&call, &kem);
    for (unsigned i = 0; i < N; i++)
        sums[i] = problem_coefficient(i);
    call.backend->pack(packed, sums, N, 10, 0);
    for (unsigned k = 0; k < WEIGHT; k++)
        terms[k] = (uint16_t)(problem_position(k) | (k < NEG_START ? 0 : PQLIZARD_TERM_NEGATIVE));

    bench_begin("pqlizard");
    pqlizard_status status = product_run(&call, &product, sums, terms, packed);
    bench_end();
    bench_put_hex("pqlizard", sums, sizeof sums);
    return (int)status;
}

/* The papers' sparse multipliers, as baselines only: each one's path depends on the secret. */
#include "problem.h"

/* The round-1 loop: a multiplication by the sign, and a reduction within every term. */
__attribute__((noinline)) static void round1(uint16_t *restrict c, const uint16_t *restrict a,
                                             const uint16_t *terms)
{
    for (unsigned i = 0; i < WEIGHT; i++) {
        unsigned sign = i < NEG_START ? 1u : 0u - 1u, degree = terms[i];
        for (unsigned j = 0; j < N - degree; j++)
            c[degree + j] += (uint16_t)(sign * a[j]);
        for (unsigned j = N - degree; j < N; j++)
            c[degree + j - N] -= (uint16_t)(sign * a[j]);
    }
}

#define TIMES4(step)  step step step step
#define TIMES64(step) TIMES4(TIMES4(TIMES4(step)))

/* The KEM paper: 2n sums reduced once at the end, and the loop unrolled 64 times. */
__attribute__((noinline)) static void delayed(uint16_t *restrict c, const uint16_t *restrict a,
                                              const uint16_t *terms)
{
    for (unsigned i = 0; i < WEIGHT; i++) {
        uint16_t *sum = c + terms[i];
        const uint16_t *next = a;
        if (i < NEG_START) {
            while (next != a + N) {
                TIMES64(*sum++ += *next++;)
            }
        } else {
            while (next != a + N) {
                TIMES64(*sum++ -= *next++;)
            }
        }
    }
    for (unsigned j = 0; j < N; j++)
        c[j] -= c[N + j];
}

/* One term of the AVR paper's Algorithm 5, whose line 7 must subtract. The shorter of the two
 * loops shares its counter with part of the longer. `sign` is a constant. */
__attribute__((always_inline)) static inline void
algorithm5_term(uint16_t *restrict c, const uint16_t *restrict a, unsigned degree, unsigned sign)
{
    if (degree <= N / 2) {
        for (unsigned j = degree; j < N - degree; j++)
            c[degree + j] += (uint16_t)(sign * a[j]);
        for (unsigned j = N - degree; j < N; j++) {
            c[degree + j - N] -= (uint16_t)(sign * a[j]);
            c[2 * degree + j - N] += (uint16_t)(sign * a[degree + j - N]);
        }
    } else {
        for (unsigned j = 0; j < N - degree; j++) {
            c[degree + j] += (uint16_t)(sign * a[j]);
            c[j] -= (uint16_t)(sign * a[j + N - degree]);
        }
        for (unsigned j = 2 * N - 2 * degree; j < N; j++)
            c[degree + j - N] -= (uint16_t)(sign * a[j]);
    }
}

__attribute__((noinline)) static void algorithm5(uint16_t *restrict c, const uint16_t *restrict a,
                                                 const uint16_t *terms)
{
    for (unsigned i = 0; i < NEG_START; i++)
        algorithm5_term(c, a, terms[i], 1u);
    for (unsigned i = NEG_START; i < WEIGHT; i++)
        algorithm5_term(c, a, terms[i], 0u - 1u);
}

static uint16_t dense[N], sums[2 * N], positions[WEIGHT];

static void run(const char *name, void (*multiply)(uint16_t *, const uint16_t *, const uint16_t *))
{
    memset(sums, 0, sizeof sums);
    bench_begin(name);
    multiply(sums, dense, positions);
    bench_end();
    bench_put_hex(name, sums, N * sizeof *sums);
}

int main(void)
{
    for (unsigned i = 0; i < N; i++)
        dense[i] = problem_coefficient(i);
    for (unsigned k = 0; k < WEIGHT; k++)
        positions[k] = problem_position(k);
    run("round-1", round1);
    run("kem-paper", delayed);
    run("avr-paper", algorithm5);
    return 0;
}

/* Multiplies each case in cases.h, and prints the product and the decoder's running sums. */
#include "device.h"
#include "product.h"

typedef struct {
    uint16_t n, weight, outputs, bits;
    uint16_t terms[172];
    uint8_t packed[1280];
} product_case;

static const product_case cases[] = {
#ifdef CASES
#include CASES
#else
    {0},
#endif
};

int main(void)
{
    static uint32_t work[4096];
    static uint16_t out[1024] __attribute__((aligned(4))), u[256] __attribute__((aligned(4)));
    const pqlizard_kem kem = {.scheme = &SCHEME, .work = work, .work_bytes = sizeof work};
    for (const product_case *c = cases; c != cases + sizeof cases / sizeof *cases; c++) {
        pqlizard_product product = {c->n, c->weight, c->outputs, (uint8_t)c->bits,
                                    NULL, NULL,      NULL};
        pqlizard_call call;
        pqlizard_begin(&call, &kem);
        memset(work, 0xDB, sizeof work);
        memcpy(u, c->terms, sizeof c->terms);
        CHECK(product_run(&call, &product, out, u, c->packed) == PQLIZARD_OK);
        bench_put_hex("product", out, c->outputs * sizeof *out);
        for (unsigned at = 0; c->bits == 8 && at < c->outputs; at += PQLIZARD_CHUNK(c->n))
            call.backend->ring->sums(&call, &product, out + at, at, PQLIZARD_CHUNK(c->n));
        bench_put_hex("sums", out, c->bits == 8 ? c->outputs * sizeof *out : 0);
    }
    return 0;
}

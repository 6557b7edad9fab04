/* One ML-KEM-768 exchange in PQClean's portable C. Its sponges live on the heap, which is a small
 * stack here, so that no allocator is charged to it. */
#include <stdint.h>

#include "rig.h"

int PQCLEAN_MLKEM768_CLEAN_crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk,
                                                     const uint8_t *coins);
int PQCLEAN_MLKEM768_CLEAN_crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                                 const uint8_t *coins);
int PQCLEAN_MLKEM768_CLEAN_crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

static uint64_t heap[128], *heap_top = heap;

void *malloc(size_t bytes)
{
    uint64_t *block = heap_top;
    heap_top += (bytes + 7u) / 8u;
    return heap_top <= heap + sizeof heap / sizeof *heap ? block : NULL;
}

void *calloc(size_t count, size_t size)
{
    void *block = malloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void free(void *block)
{
    heap_top = block;
}

void exit(int status)
{
    for (;;)
        bench_exit(status);
}

int main(void)
{
    static uint8_t pk[1184], sk[2400], ct[1088], sent[32], received[32], coins[64] = {1, 2, 3};

    bench_begin("keygen");
    PQCLEAN_MLKEM768_CLEAN_crypto_kem_keypair_derand(pk, sk, coins);
    bench_end();
    bench_begin("encaps");
    PQCLEAN_MLKEM768_CLEAN_crypto_kem_enc_derand(ct, sent, pk, coins);
    bench_end();
    bench_begin("decaps");
    PQCLEAN_MLKEM768_CLEAN_crypto_kem_dec(received, ct, sk);
    bench_end();
    return memcmp(sent, received, sizeof sent) != 0;
}

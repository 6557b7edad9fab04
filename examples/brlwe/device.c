/* The BRLWE paper's setting, on a Cortex-M0: a device encrypts its readings to a gateway.
 * gateway.py builds this, runs it in QEMU and decrypts what it prints. Research only. */
#include <string.h>

#include "pqlizard/brlwe.h"
#include "pqlizard/seed_store.h"
#include "pqlizard/symmetric.h"
#include "rig.h"

#define N           256
#define BLOCK_BYTES PQLIZARD_BRLWE_MESSAGE_BYTES(N)
#define CHECK_BYTES 8

/* gateway.py defines these. A real board keeps its seed store in flash pages, never in the
 * firmware: this simulated one gets a new store for its single boot. */
extern const uint8_t gateway_key[PQLIZARD_BRLWE_PUBLIC_BYTES(N)];
extern uint8_t seed_pages[PQLIZARD_SEED_STORE_BYTES];

static int read_slot(void *pages, uint8_t *out, size_t offset, size_t length)
{
    memcpy(out, (uint8_t *)pages + offset, length);
    return 0;
}

static int write_slot(void *pages, const uint8_t *data, size_t offset, size_t length)
{
    memcpy((uint8_t *)pages + offset, data, length);
    return 0;
}

/* The block that pqlizard.research.brlwe expects: a reading of at most 23 bytes, 0x80, zeros, and a
 * check by which the gateway tells a failed decryption. */
static void make_block(uint8_t block[BLOCK_BYTES], const char *reading, size_t length)
{
    static const uint8_t label[16] = "pqlizard brlwe 1";
    uint8_t digest[PQLIZARD_SHA256_BYTES];
    pqlizard_sha256 hash;

    memset(block, 0, BLOCK_BYTES);
    memcpy(block, reading, length);
    block[length] = 0x80;
    pqlizard_sha256_start(&hash);
    pqlizard_sha256_update(&hash, label, sizeof label);
    pqlizard_sha256_update(&hash, block, BLOCK_BYTES - CHECK_BYTES);
    pqlizard_sha256_finish(digest, &hash);
    memcpy(block + BLOCK_BYTES - CHECK_BYTES, digest, CHECK_BYTES);
}

int main(void)
{
    static const char readings[][7] = {"21.5 C", "21.6 C", "21.7 C"};
    static uint8_t work[PQLIZARD_BRLWE_WORK_BYTES(N)];
    static pqlizard_seed_store store;
    const pqlizard_storage storage = {read_slot, write_slot, seed_pages};
    const pqlizard_brlwe brlwe = {.n = N,
                                  .work = work,
                                  .work_bytes = sizeof work,
                                  .random = {pqlizard_seed_store_fill, &store}};
    uint8_t block[BLOCK_BYTES], ciphertext[PQLIZARD_BRLWE_CIPHERTEXT_BYTES(N)];

    pqlizard_status status = pqlizard_seed_store_open(&store, &storage, NULL, 0);
    for (size_t i = 0; status == PQLIZARD_OK && i < sizeof readings / sizeof *readings; i++) {
        make_block(block, readings[i], strlen(readings[i]));
        status = pqlizard_brlwe_encrypt(&brlwe, ciphertext, sizeof ciphertext, block, sizeof block,
                                        gateway_key, sizeof gateway_key, NULL, 0);
        if (status == PQLIZARD_OK)
            bench_put_hex("ciphertext", ciphertext, sizeof ciphertext);
    }
    return (int)status;
}

/* `failures KEYS MESSAGES DRAWS` encrypts and decrypts at n = 512. Each bit of a key is the OR of
 * DRAWS random ones: 1 gives real keys, and more give heavy keys that fail often. Prints each key's
 * weight, its failed messages and their wrong bits. */
#include <stdio.h>
#include <stdlib.h>

#include "pqlizard/brlwe.h"
#include "pqlizard/seed_store.h"

#define N 512

static uint8_t work[PQLIZARD_BRLWE_WORK_BYTES(N)];
static pqlizard_seed_store store = {{0}, 1};
static const pqlizard_brlwe brlwe = {
    N, work, sizeof work, {pqlizard_seed_store_fill, &store}, NULL, PQLIZARD_BRLWE_SHUFFLE_NONE};

static int try_key(unsigned long messages, unsigned long draws)
{
    uint8_t coins[PQLIZARD_BRLWE_KEYGEN_COINS_BYTES(N)] = {0}, draw[sizeof coins];
    uint8_t public_key[PQLIZARD_BRLWE_PUBLIC_BYTES(N)], key[PQLIZARD_BRLWE_PRIVATE_BYTES(N)];
    uint8_t ciphertext[2 * N], sent[N / 8], received[N / 8];
    int weight = 0, failures = 0, wrong_bits = 0;
    unsigned error = 0;

    while (draws--) {
        pqlizard_seed_store_fill(&store, draw, sizeof draw);
        for (size_t i = 0; i < sizeof coins; i++)
            coins[i] |= draw[i];
    }
    error |= pqlizard_brlwe_keygen(&brlwe, public_key, sizeof public_key, key, sizeof key, coins,
                                   sizeof coins);
    for (size_t i = 0; i < sizeof key; i++)
        weight += __builtin_popcount(key[i]);

    while (messages--) {
        int wrong = 0;
        pqlizard_seed_store_fill(&store, sent, sizeof sent);
        error |= pqlizard_brlwe_encrypt(&brlwe, ciphertext, sizeof ciphertext, sent, sizeof sent,
                                        public_key, sizeof public_key, NULL, 0);
        error |= pqlizard_brlwe_decrypt(&brlwe, received, sizeof received, ciphertext,
                                        sizeof ciphertext, key, sizeof key);
        for (size_t i = 0; i < sizeof sent; i++)
            wrong += __builtin_popcount(sent[i] ^ received[i]);
        failures += wrong > 0;
        wrong_bits += wrong;
    }
    printf("%d %d %d\n", weight, failures, wrong_bits);
    return error != 0;
}

int main(int argc, char **argv)
{
    int error = argc != 4;

    for (unsigned long key = 0; !error && key < strtoul(argv[1], NULL, 10); key++)
        error = try_key(strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10));
    return error;
}

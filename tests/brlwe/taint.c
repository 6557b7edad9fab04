/* For Valgrind: the key, the errors and the message are undefined, so that it reports any branch or
 * address that they steer. With an argument, a branch on the message is planted. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "generator.h"
#include "pqlizard/brlwe.h"

static unsigned round_trip(const pqlizard_brlwe *brlwe, int planted)
{
    const unsigned n = brlwe->n;
    uint8_t public_key[PQLIZARD_BRLWE_PUBLIC_BYTES(n)], key[PQLIZARD_BRLWE_PRIVATE_BYTES(n)];
    uint8_t coins[PQLIZARD_BRLWE_KEYGEN_COINS_BYTES(n)], errors[3 * n / 8];
    uint8_t message[n / 8], ciphertext[2 * n];

    xorshift_fill(brlwe->random.state, coins, sizeof coins);
    VALGRIND_MAKE_MEM_UNDEFINED(coins, sizeof coins);
    VALGRIND_MAKE_MEM_UNDEFINED(errors, sizeof errors);
    VALGRIND_MAKE_MEM_UNDEFINED(message, sizeof message);
    unsigned failed = pqlizard_brlwe_keygen(brlwe, public_key, sizeof public_key, key, sizeof key,
                                            coins, sizeof coins);
    VALGRIND_MAKE_MEM_DEFINED(public_key, sizeof public_key);
    failed |= pqlizard_brlwe_encrypt(brlwe, ciphertext, sizeof ciphertext, message, sizeof message,
                                     public_key, sizeof public_key, errors, sizeof errors);
    failed |= pqlizard_brlwe_decrypt(brlwe, message, sizeof message, ciphertext, sizeof ciphertext,
                                     key, sizeof key);
    if (planted && message[0] & 1)
        puts("odd");
    return failed;
}

int main(int argc, char **argv)
{
    static uint8_t work[PQLIZARD_BRLWE_WORK_BYTES(512)];
    const pqlizard_brlwe_multiplier *multipliers[] = EVERY_MULTIPLIER;
    uint32_t state = 1;
    pqlizard_brlwe brlwe = {0, work, sizeof work, {xorshift_fill, &state}, NULL, 0};
    unsigned failed = 0;

    (void)argv;
    for (unsigned i = 0; i < 2 * 5 * 3; i++) {
        brlwe.n = 256u << i % 2;
        brlwe.multiplier = multipliers[i % 5];
        brlwe.shuffle = (pqlizard_brlwe_shuffle)(i % 3);
        failed |= round_trip(&brlwe, argc > 1);
    }
    return (int)failed;
}

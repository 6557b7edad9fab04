/* Usage: aarch64 STEPS. Runs the first STEPS of key generation, encapsulation and decapsulation. */
#include "pqlizard/kem.h"

int main(int argc, char **argv)
{
    static uint8_t work[PQLIZARD_TURBO_WORK_BYTES], coins[32], shared[PQLIZARD_SHARED_BYTES];
    static uint8_t public_key[PQLIZARD_TURBO_PUBLIC_BYTES],
        private_key[PQLIZARD_TURBO_PRIVATE_BYTES];
    static uint8_t ciphertext[PQLIZARD_TURBO_CIPHERTEXT_BYTES];
    const pqlizard_kem kem = {
        .scheme = &pqlizard_rlizard_turbo, .work = work, .work_bytes = sizeof work};
    int steps = argc > 1 ? argv[1][0] - '0' : 0;
    return (steps > 0 && pqlizard_keygen_from_seed(&kem, public_key, sizeof public_key, private_key,
                                                   sizeof private_key, coins, sizeof coins)) ||
           (steps > 1 &&
            pqlizard_encaps_from_coins(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext,
                                       public_key, sizeof public_key, coins, sizeof coins)) ||
           (steps > 2 && pqlizard_decaps(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext,
                                         private_key, sizeof private_key));
}

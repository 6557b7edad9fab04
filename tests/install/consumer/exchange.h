/* One rlizard-turbo exchange from fixed coins, for C and C++, hosts and boards. The program
 * includes the library's header first, in whichever way its packaging offers. */
#ifndef EXCHANGE_H
#define EXCHANGE_H

static uint8_t work[PQLIZARD_TURBO_WORK_BYTES];
static uint8_t public_key[PQLIZARD_TURBO_PUBLIC_BYTES];
static uint8_t private_key[PQLIZARD_TURBO_PRIVATE_BYTES];
static uint8_t ciphertext[PQLIZARD_TURBO_CIPHERTEXT_BYTES];

/* Shows the key that each side got, and the key that an altered ciphertext gives. */
static int exchange(void (*show)(const char *label, const uint8_t *bytes, size_t length))
{
    const pqlizard_kem kem = {&pqlizard_rlizard_turbo, work, sizeof work, {NULL, NULL}, NULL};
    uint8_t coins[32], shared[PQLIZARD_SHARED_BYTES];
    for (size_t i = 0; i < sizeof coins; i++)
        coins[i] = (uint8_t)i;

    if (pqlizard_keygen_from_seed(&kem, public_key, sizeof public_key, private_key,
                                  sizeof private_key, coins, sizeof coins) ||
        pqlizard_encaps_from_coins(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext,
                                   public_key, sizeof public_key, coins, sizeof coins))
        return 1;
    show("key", shared, sizeof shared);

    for (unsigned altered = 0; altered < 2; altered++) {
        ciphertext[0] ^= (uint8_t)altered;
        if (pqlizard_decaps(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext, private_key,
                            sizeof private_key))
            return 1;
        show("key", shared, sizeof shared);
    }
    return 0;
}

#endif

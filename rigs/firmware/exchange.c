/* TRIALS key exchanges, each step measured and its output printed. EVERY_FORM adds the steps that
 * start from a key's bytes, and PREPARED those with prepared keys. */
#include "device.h"

#define MEASURE(name, call)                                                                        \
    do {                                                                                           \
        bench_begin(name);                                                                         \
        pqlizard_status status = call;                                                             \
        bench_end();                                                                               \
        CHECK(status == PQLIZARD_OK);                                                              \
    } while (0)
#define ALIGNED __attribute__((aligned(PQLIZARD_ALIGNMENT)))

static uint8_t work[SIZE(WORK)] ALIGNED;
static uint8_t ciphertext[SIZE(CIPHERTEXT)] ALIGNED;
static uint8_t shared[PQLIZARD_SHARED_BYTES] ALIGNED;
static uint8_t secret[SIZE(COINS)] ALIGNED; /* a seed, and later coins */
static pqlizard_private_key key;
static const pqlizard_kem kem = {.scheme = &SCHEME, .work = work, .work_bytes = sizeof work};

#ifdef __AVR__
static inline __attribute__((always_inline)) pqlizard_status keygen(void)
{
    static uint8_t *next_public, *next_secret;
    static const pqlizard_writer public_out = {device_write, &next_public};
    static const pqlizard_writer secret_out = {device_write, &next_secret};
    next_secret = DEVICE_KEY;
    next_public = DEVICE_KEY + SECRET_BYTES;
    return pqlizard_keygen_to(&kem, &public_out, &secret_out, secret, PQLIZARD_SEED_BYTES);
}

static inline __attribute__((always_inline)) pqlizard_status open_private(void)
{
    static const pqlizard_reader reader = {device_read, DEVICE_KEY};
    return pqlizard_open_private_from(&kem, &key, &reader);
}

static inline __attribute__((always_inline)) pqlizard_status encaps_opened(void)
{
    static uint8_t *next;
    static const pqlizard_writer out = {device_write_memory, &next};
    next = ciphertext;
    return pqlizard_encaps_to(&kem, shared, sizeof shared, &out, &key.public_key, secret,
                              sizeof secret);
}

static inline __attribute__((always_inline)) pqlizard_status encaps(void)
{
    static const pqlizard_reader reader = {device_read, DEVICE_KEY + SECRET_BYTES};
    pqlizard_open_public_from(&kem, &key.public_key, &reader); /* A failure carries over. */
    return encaps_opened();
}
#else
static uint8_t public_key[SIZE(PUBLIC)] ALIGNED;

#define keygen()                                                                                   \
    pqlizard_keygen_from_seed(&kem, public_key, sizeof public_key, device_key, sizeof device_key,  \
                              secret, PQLIZARD_SEED_BYTES)
#define open_private() pqlizard_open_private(&kem, &key, device_key, sizeof device_key)
#define encaps()                                                                                   \
    pqlizard_encaps_from_coins(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext,         \
                               public_key, sizeof public_key, secret, sizeof secret)
#define encaps_opened()                                                                            \
    pqlizard_encaps_opened(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext,             \
                           &key.public_key, secret, sizeof secret)
#endif

static void put_key(void)
{
    for (size_t at = 0; at < SIZE(PRIVATE); at += sizeof shared) {
        device_read(DEVICE_KEY, shared, at, sizeof shared);
        bench_put_hex("key", shared, sizeof shared);
    }
}

static void put_shared(void)
{
    bench_put_hex("shared", shared, sizeof shared);
    memset(shared, 0, sizeof shared);
}

static void put_exchange(void)
{
    bench_put_hex("ct", ciphertext, sizeof ciphertext);
    put_shared();
}

/* One call site for valid and invalid ciphertexts, so that both are measured alike. */
__attribute__((noinline)) static void decaps(const char *name)
{
    MEASURE(name, pqlizard_decaps_opened(&kem, shared, sizeof shared, ciphertext, sizeof ciphertext,
                                         &key));
    put_shared();
}

int main(void)
{
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        device_secret(secret, PQLIZARD_SEED_BYTES, 2 * trial);
        MEASURE("keygen", keygen());
        put_key();
        device_secret(secret, sizeof secret, 2 * trial + 1);
#ifdef EVERY_FORM
        MEASURE("encaps", encaps());
        put_exchange();
        MEASURE("check", open_private());
#else
        CHECK(open_private() == PQLIZARD_OK);
#endif
        MEASURE("encaps-opened", encaps_opened());
        put_exchange();
        decaps("decaps");
        ciphertext[trial * 211u % sizeof ciphertext] ^= 0x10;
        decaps("decaps-invalid");
#ifdef PREPARED
        static uint8_t storage[SIZE(PREPARED_PRIVATE)] ALIGNED;
        CHECK(pqlizard_prepare_private(&kem, &key, storage, sizeof storage) == PQLIZARD_OK);
        MEASURE("encaps-prepared", encaps_opened());
        put_exchange();
        decaps("decaps-prepared");
#endif
    }
    return 0;
}

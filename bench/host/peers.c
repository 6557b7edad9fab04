/* ML-KEM from aws-lc, libcrux and PQClean, each through its fastest entry points. */
#include <string.h>

#include "timing.h"

typedef struct {
    uint8_t public_key[1184], private_key[2400], ciphertext[1088], shared[32];
    void *unpacked;
    int portable;
} peer;

/* aws-lc and PQClean take byte strings; libcrux keeps its keys unpacked. */
#define AWS_LC(level, call)  aws_lc_0_48_0_ml_kem_##level##_##call
#define PQCLEAN(level, call) PQCLEAN_MLKEM##level##_CLEAN_crypto_kem_##call
#define PEERS(level)                                                                               \
    int AWS_LC(level, keypair_deterministic)(uint8_t *, size_t *, uint8_t *, size_t *,             \
                                             const uint8_t *);                                     \
    int AWS_LC(level, encapsulate_deterministic)(uint8_t *, size_t *, uint8_t *, size_t *,         \
                                                 const uint8_t *, const uint8_t *);                \
    int AWS_LC(level, decapsulate)(uint8_t *, size_t *, const uint8_t *, const uint8_t *);         \
    int PQCLEAN(level, keypair_derand)(uint8_t *, uint8_t *, const uint8_t *);                     \
    int PQCLEAN(level, enc_derand)(uint8_t *, uint8_t *, const uint8_t *, const uint8_t *);        \
    int PQCLEAN(level, dec)(uint8_t *, const uint8_t *, const uint8_t *);                          \
    void *libcrux_##level##_new(const uint8_t *);                                                  \
    void libcrux_##level##_encaps(void *, uint8_t *, const uint8_t *);                             \
    void libcrux_##level##_decaps(const void *, uint8_t *);                                        \
                                                                                                   \
    static int keygen_##level(void *state, const uint8_t *random)                                  \
    {                                                                                              \
        peer *p = state;                                                                           \
        size_t room[2] = {sizeof p->public_key, sizeof p->private_key};                            \
        return p->portable ? PQCLEAN(level, keypair_derand)(p->public_key, p->private_key, random) \
                           : AWS_LC(level, keypair_deterministic)(                                 \
                                 p->public_key, room, p->private_key, room + 1, random);           \
    }                                                                                              \
                                                                                                   \
    static int encaps_##level(void *state, const uint8_t *random)                                  \
    {                                                                                              \
        peer *p = state;                                                                           \
        size_t room[2] = {sizeof p->ciphertext, sizeof p->shared};                                 \
        if (p->unpacked) {                                                                         \
            libcrux_##level##_encaps(p->unpacked, p->shared, random);                              \
            return 0;                                                                              \
        }                                                                                          \
        return p->portable                                                                         \
                   ? PQCLEAN(level, enc_derand)(p->ciphertext, p->shared, p->public_key, random)   \
                   : AWS_LC(level, encapsulate_deterministic)(p->ciphertext, room, p->shared,      \
                                                              room + 1, p->public_key, random);    \
    }                                                                                              \
                                                                                                   \
    static int decaps_##level(void *state, const uint8_t *random)                                  \
    {                                                                                              \
        peer *p = state;                                                                           \
        uint8_t shared[32] = {0};                                                                  \
        size_t room = sizeof shared;                                                               \
        (void)random;                                                                              \
        if (p->unpacked)                                                                           \
            libcrux_##level##_decaps(p->unpacked, shared);                                         \
        else if (p->portable)                                                                      \
            PQCLEAN(level, dec)(shared, p->ciphertext, p->private_key);                            \
        else                                                                                       \
            AWS_LC(level, decapsulate)(shared, &room, p->ciphertext, p->private_key);              \
        return memcmp(shared, p->shared, sizeof shared);                                           \
    }

PEERS(512)
PEERS(768)

static void add_level(const char *const names[3], void *unpacked, timed_function keygen,
                      timed_function encaps, timed_function decaps)
{
    peer *peers = timing_memory(3 * sizeof *peers);
    for (int portable = 0; portable < 2; portable++) {
        const char *platform = portable ? "portable" : "avx2";
        peers[portable].portable = portable;
        timing_add(platform, names[portable], "keygen", keygen, &peers[portable]);
        timing_add(platform, names[portable], "encaps", encaps, &peers[portable]);
        timing_add(platform, names[portable], "decaps", decaps, &peers[portable]);
    }
    peers[2].unpacked = unpacked;
    timing_add("avx2", names[2], "encaps-prepared", encaps, &peers[2]);
    timing_add("avx2", names[2], "decaps-prepared", decaps, &peers[2]);
}

void add_peers(void)
{
    static const char *const names[2][3] = {
        {"ml-kem-512/aws-lc", "ml-kem-512/pqclean", "ml-kem-512/libcrux"},
        {"ml-kem-768/aws-lc", "ml-kem-768/pqclean", "ml-kem-768/libcrux"},
    };
    const uint8_t seed[64] = {1};
    add_level(names[0], libcrux_512_new(seed), keygen_512, encaps_512, decaps_512);
    add_level(names[1], libcrux_768_new(seed), keygen_768, encaps_768, decaps_768);
}

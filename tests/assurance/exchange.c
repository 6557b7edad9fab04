/* Usage: exchange OFFSETS SCHEME... Runs each scheme on each back end, with its buffers at each
 * offset below OFFSETS, and prints "back-end scheme shared-key rejection-key". Every byte of a
 * public key and a ciphertext goes into those keys. Under valgrind, secrets are marked undefined.
 *
 * With STACK set, the work is done in a thread with that many bytes of stack. With PLANT set, a
 * secret steers a branch, or with PLANT=address an address. */
#include <pthread.h>

#include "base/mask.h"
#include "buffers.h"

#ifdef PQLIZARD_VALGRIND
#define SECRET(data, length) ((void)VALGRIND_MAKE_MEM_UNDEFINED(data, length))
#else
#define SECRET(data, length) ((void)(length))
#endif

static void plant(const uint8_t *secret)
{
    static volatile uint8_t table[256];
    const char *kind = getenv("PLANT");
    if (kind && (strcmp(kind, "address") == 0 || (*secret & 1)))
        table[0] = table[strcmp(kind, "address") == 0 ? *secret : 1];
}

/* Copies the shared key out, as a public value. */
static void reveal(uint8_t *out, const buffers *b)
{
    plant(b->shared);
    memcpy(out, b->shared, b->set->shared_bytes);
    PQLIZARD_DECLASSIFY(out, b->set->shared_bytes);
}

static void print_hex(const uint8_t *data, size_t length)
{
    putchar(' ');
    for (size_t i = 0; i < 2 * length; i++)
        putchar("0123456789abcdef"[data[i / 2] >> (i % 2 ? 0 : 4) & 15]);
}

static void exchange(const pqlizard_scheme *set, const pqlizard_backend *backend, size_t offset)
{
    buffers b = buffers_new(set, backend, offset);
    size_t secret_bytes = set->private_bytes - set->public_bytes;
    uint8_t sent[64], received[64], rejected[64];
    pqlizard_private_key key;
    for (size_t i = 0; i < PQLIZARD_SEED_BYTES; i++)
        b.seed[i] = (uint8_t)i;
    for (size_t i = 0; i < set->coins_bytes; i++)
        b.coins[i] = (uint8_t)(255 - i);

    SECRET(b.seed, PQLIZARD_SEED_BYTES);
    SECRET(b.coins, set->coins_bytes);
    CHECK(!buffers_keygen(&b));
    PQLIZARD_DECLASSIFY(b.public_key, set->public_bytes);
    PQLIZARD_DECLASSIFY(b.private_key + secret_bytes, set->public_bytes);
    SECRET(b.private_key, secret_bytes);

    CHECK(!buffers_encaps(&b));
    PQLIZARD_DECLASSIFY(b.ciphertext, set->ciphertext_bytes);
    reveal(sent, &b);
    CHECK(!buffers_decaps(&b));
    reveal(received, &b);
    CHECK(memcmp(sent, received, set->shared_bytes) == 0);

    b.ciphertext[0] ^= 0x80;
    CHECK(!buffers_prepare(&b, &key) && !buffers_decaps_opened(&b, &key));
    reveal(rejected, &b);

    if (offset) { /* the largest coefficients, for the sanitizers */
        memset(b.ciphertext, 0xFF, set->ciphertext_bytes);
        CHECK(!buffers_decaps(&b));
    }

    fputs(pqlizard_backend_name(backend), stdout);
    putchar(' ');
    fputs(pqlizard_scheme_name(set), stdout);
    print_hex(sent, set->shared_bytes);
    print_hex(rejected, set->shared_bytes);
    putchar('\n');
    buffers_free(&b);
}

static void *run(void *arguments)
{
    char **argv = arguments;
    for (char **name = argv + 2; *name; name++) {
        const pqlizard_scheme *set = pqlizard_scheme_named(*name);
        CHECK(set);
        for (size_t i = 0; pqlizard_backend_at(i); i++)
            for (size_t offset = 0; offset < strtoul(argv[1], NULL, 10); offset++)
                exchange(set, pqlizard_backend_at(i), offset);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    const char *stack = getenv("STACK");
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(argc > 2);
    if (!stack)
        return run(argv) != NULL;
    CHECK(!pthread_attr_init(&attributes));
    CHECK(!pthread_attr_setstacksize(&attributes, strtoul(stack, NULL, 10)));
    CHECK(!pthread_attr_setguardsize(&attributes, 1u << 24));
    CHECK(!pthread_create(&thread, &attributes, run, argv));
    return pthread_join(thread, NULL);
}

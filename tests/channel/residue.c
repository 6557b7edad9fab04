/* Makes each call on a stack of its own, and writes what is left to standard output, for
 * test_secrets.py to search. Standard input has the coins. With an argument, this leaves a key on
 * the stack on purpose. */
#include <stdio.h>
#include <string.h>
#include <ucontext.h>

#include "parties.h"

static couple both;
static uint8_t stack[1 << 15];
static uint8_t message[600], sealed[sizeof message + PQLIZARD_SEAL_OVERHEAD];
static uint8_t up[3000], down[3000];
static size_t up_bytes, down_bytes;
static party *const owner = &both.gateway_party;

static void dump(const char *name, const void *bytes, size_t length)
{
    printf("%s %zu\n", name, length);
    fwrite(bytes, 1, length, stdout);
}

static void watch(void (*step)(void))
{
    static ucontext_t caller, callee;

    memset(stack, 0, sizeof stack);
    getcontext(&callee);
    callee.uc_stack.ss_sp = stack;
    callee.uc_stack.ss_size = sizeof stack;
    callee.uc_link = &caller;
    makecontext(&callee, step, 0);
    swapcontext(&caller, &callee);
    dump("scratch", stack, sizeof stack);
    dump("scratch", both.device_party.work, sizeof both.device_party.work);
    dump("scratch", owner->work, sizeof owner->work);
}

static void seal(void)
{
    REQUIRE(!pqlizard_seal(&owner->kem, sealed, sizeof sealed, message, sizeof message,
                           &owner->public_key, NULL));
}

static void unseal(void)
{
    pqlizard_unseal(&owner->kem, message, sizeof message, sealed, sizeof sealed, &owner->key, NULL);
}

static void connect(void)
{
    REQUIRE(!pqlizard_device_connect(&both.device));
}

static void device_speaks(void)
{
    up_bytes = pqlizard_device_next_packet(&both.device, up, sizeof up);
}

static void gateway_hears(void)
{
    pqlizard_event event;
    REQUIRE(!pqlizard_gateway_receive(&both.gateway, &both.peer, 0, NULL, 0, &event, up, up_bytes));
}

static void gateway_speaks(void)
{
    down_bytes = pqlizard_gateway_next_packet(&both.gateway, down, sizeof down);
}

static void device_hears(void)
{
    size_t delivered;
    REQUIRE(!pqlizard_device_receive(&both.device, NULL, 0, &delivered, down, down_bytes));
}

static void leak(void)
{
    uint8_t copy[32];
    memcpy(copy, both.peer.session.send_key, sizeof copy);
    __asm__ volatile("" : : "r"(copy) : "memory");
}

static void dump_objects(const char *name)
{
    dump(name, &both.device, sizeof both.device);
    dump(name, &both.gateway, sizeof both.gateway);
    dump(name, &both.peer, sizeof both.peer);
    dump(name, both.handshakes, sizeof both.handshakes);
}

int main(int argc, char **argv)
{
    uint8_t coins[80 + 32 + 64];

    (void)argv;
    REQUIRE(fread(coins, sizeof coins, 1, stdin) == 1);
    couple_init(&both, sizeof down, 0);
    party_script(&both.device_party, coins, 80);
    party_script(owner, coins + 80, 32 + 64);

    watch(seal);
    watch(unseal);
    sealed[sizeof sealed - 1] ^= 1;
    watch(unseal);

    watch(connect);
    for (int turn = 0; turn < 3; turn++) { /* the hello, a poll, the first record */
        watch(device_speaks);
        watch(gateway_hears);
        watch(gateway_speaks);
        if (down_bytes)
            watch(device_hears);
    }
    REQUIRE(pqlizard_device_get_state(&both.device) == PQLIZARD_DEVICE_CONNECTED);
    if (argc > 1)
        watch(leak);
    dump_objects("connected");
    pqlizard_device_close(&both.device);
    pqlizard_gateway_remove(&both.gateway, &both.peer);
    dump_objects("closed");
    return 0;
}

#include "base/memory.h"

void pqlizard_wipe(void *secret, size_t length)
{
#ifdef __GNUC__
    /* The hidden length keeps the C library's memset, which beats an inlined one. The second
     * statement claims to read the bytes, so the stores stay. */
    __asm__("" : "+r"(length));
    pqlizard_fill(secret, 0, length);
    __asm__ volatile("" : : "r"(secret) : "memory");
#else
    volatile uint8_t *bytes = secret;
    while (length--)
        *bytes++ = 0;
#endif
}

/* Where the compiler can, registers are cleared too: a lazy dynamic linker saves them on the stack.
 */
#if defined(__has_attribute) && (defined(__x86_64__) || defined(__aarch64__))
#if __has_attribute(zero_call_used_regs)
__attribute__((zero_call_used_regs("all")))
#endif
#endif
PQLIZARD_NOINLINE void
pqlizard_wipe_stack(void)
{
    uint8_t dead[PQLIZARD_STACK_WIPE_BYTES];
    pqlizard_wipe(dead, sizeof dead);
}

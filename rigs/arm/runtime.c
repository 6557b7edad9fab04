/* Start-up code and rig.h for a Cortex-M. Text and the exit status leave by semihosting. */
#include <stdint.h>

#include "rig.h"

enum { SYS_WRITE0 = 0x04, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026, FAULTED = 125 };

/* From memory.ld. */
extern uint32_t rig_data_image[], rig_data_start[], rig_data_end[], rig_static_end[];
extern uint32_t rig_stack_top[];

int main(void);
void rig_reset(void);

static void semihost(uint32_t operation, const void *argument)
{
    __asm__ volatile("mov r0, %0\n mov r1, %1\n bkpt 0xab"
                     :
                     : "r"(operation), "r"(argument)
                     : "r0", "r1", "memory");
}

/* The cycle model watches for calls of these two, so they must stay calls, and stay apart. */
__attribute__((noipa)) void bench_begin(const char *name)
{
    __asm__ volatile("" : : "r"(name) : "memory");
}

__attribute__((noipa)) void bench_end(void)
{
    __asm__ volatile("" : : : "memory");
}

void bench_puts(const char *text)
{
    semihost(SYS_WRITE0, text);
}

void bench_exit(int status)
{
    const uint32_t reason[2] = {APPLICATION_EXIT, (uint32_t)status};

    for (;;) {
        semihost(SYS_EXIT_EXTENDED, reason);
    }
}

static void fault(void)
{
    bench_puts("hard fault\n");
    bench_exit(FAULTED);
}

void rig_reset(void)
{
    const uint32_t *image = rig_data_image;
    volatile uint32_t *word = rig_data_start;

    while (word != rig_data_end) {
        *word++ = *image++;
    }
    while (word != rig_static_end) {
        *word++ = 0;
    }
    bench_exit(main());
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {rig_stack_top, rig_reset, fault, fault};

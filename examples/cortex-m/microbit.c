/* Start-up code, the serial port at 115,200 baud and the random number generator of an nRF51822. */
#include "board.h"

/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
#define REGISTER(address) (*(volatile uint32_t *)(address))

#define UART_START_RX REGISTER(0x40002000)
#define UART_START_TX REGISTER(0x40002008)
#define UART_RX_READY REGISTER(0x40002108)
#define UART_TX_READY REGISTER(0x4000211C)
#define UART_ENABLE   REGISTER(0x40002500)
#define UART_PIN_TX   REGISTER(0x4000250C)
#define UART_PIN_RX   REGISTER(0x40002514)
#define UART_TX       REGISTER(0x4000251C)
#define UART_BAUD     REGISTER(0x40002524)
#define RNG_START     REGISTER(0x4000D000)
#define RNG_STOP      REGISTER(0x4000D004)
#define RNG_READY     REGISTER(0x4000D100)
#define RNG_CONFIG    REGISTER(0x4000D504)
#define RNG_VALUE     REGISTER(0x4000D508)
#define RESET_CONTROL REGISTER(0xE000ED0C)

enum { UART_ON = 4, BAUD_115200 = 0x01D7E000, CORRECT_BIAS = 1, REQUEST_RESET = 0x05FA0004 };

/* Seconds' worth of polls, where a byte takes about a millisecond. */
#define RNG_PATIENCE 50000000u

void board_print(const char *text)
{
    for (; *text; text++) {
        UART_TX_READY = 0;
        UART_TX = (uint8_t)*text;
        while (!UART_TX_READY) {
        }
    }
}

int board_random(void *state, uint8_t *out, size_t length)
{
    uint32_t patience = RNG_PATIENCE;
    (void)state;
    RNG_CONFIG = CORRECT_BIAS;
    RNG_START = 1;
    for (size_t i = 0; i < length && patience; i++) {
        RNG_READY = 0;
        while (!RNG_READY && --patience) {
        }
        out[i] = (uint8_t)RNG_VALUE;
    }
    RNG_STOP = 1;
    return patience == 0;
}

/* From microbit.ld. */
extern uint32_t data_image[], data_start[], data_end[], static_end[], stack_top[];

int main(void);

static void restart(void)
{
    for (;;)
        RESET_CONTROL = REQUEST_RESET;
}

static void start(void)
{
    const uint32_t *image = data_image;
    for (volatile uint32_t *word = data_start; word != static_end; word++)
        *word = (uintptr_t)word < (uintptr_t)data_end ? *image++ : 0;

    UART_PIN_TX = 24;
    UART_PIN_RX = 25;
    UART_ENABLE = UART_ON;
    UART_BAUD = BAUD_115200;
    UART_START_TX = UART_START_RX = 1;
    main();
    while (!UART_RX_READY) {
    }
    restart();
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, start, restart, restart};

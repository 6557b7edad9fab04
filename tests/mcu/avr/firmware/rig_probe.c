/* Programs whose cycles, stack and faults are known beforehand. PROBE names the one to run. */
#include <avr/eeprom.h>
#include <avr/io.h>
#include <stdint.h>

#include "rig.h"

static volatile uint8_t ballast[1500];

int cycles(void)
{
    bench_begin("nothing");
    bench_end();
    bench_begin("delay");
    __asm__ volatile(".rept 1000\n nop\n .endr");
    bench_end();
    bench_begin("eeprom");
    EECR |= 1 << EERE;
    bench_end();
    return 7;
}

__attribute__((noinline)) static void use_600_bytes(void)
{
    volatile uint8_t frame[600];
    frame[0] = 0;
    (void)frame[0];
}

int stack(void)
{
    bench_begin("frame");
    use_600_bytes();
    bench_end();
    return 0;
}

int collide(void)
{
    ballast[0] = 1;
    return stack();
}

int hang(void)
{
    while (ballast[0] == 0) {
    }
    return 0;
}

int crash(void)
{
    __asm__ volatile("jmp 0x7000");
    return 0;
}

int count_boots(void)
{
    eeprom_write_byte((uint8_t *)1, (uint8_t)(eeprom_read_byte((uint8_t *)1) + 1));
    return 0;
}

int echo(void)
{
    UBRR0 = 0;
    UCSR0B = 1 << RXEN0 | 1 << TXEN0;
    for (;;) {
        loop_until_bit_is_set(UCSR0A, RXC0);
        uint8_t byte = UDR0;
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = (uint8_t)~byte;
    }
}

int main(void)
{
    return PROBE();
}

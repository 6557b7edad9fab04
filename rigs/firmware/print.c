#include <stdint.h>

#include "rig.h"

static char hex_digit(unsigned value)
{
    return (char)(value < 10 ? '0' + value : 'a' + value - 10);
}

void bench_put_hex(const char *label, const void *bytes, size_t length)
{
    const uint8_t *next = bytes;
    char text[3] = {'=', 0, 0};

    bench_puts(label);
    bench_puts(text);
    for (; length > 0; length--, next++) {
        text[0] = hex_digit(*next >> 4);
        text[1] = hex_digit(*next & 15u);
        bench_puts(text);
    }
    text[0] = '\n';
    text[1] = 0;
    bench_puts(text);
}

/* A user's program, in the part of C that is also C++. */
#include <stdio.h>

#include "pqlizard/kem.h"

#include "exchange.h"

static void show(const char *label, const uint8_t *bytes, size_t length)
{
    printf("%s=", label);
    for (size_t i = 0; i < length; i++)
        printf("%02x", bytes[i]);
    printf("\n");
}

int main(void)
{
    return exchange(show);
}

/* Holds the Cortex-M loops over arrays to plain C, on values that carry between halfwords. */
#include "backend/backend.h"
#include "backend/combine.h"
#include "base/mask.h"
#include "device.h"

#define COUNT   1024u
#define ALIGNED __attribute__((aligned(4)))

static uint16_t x[COUNT] ALIGNED, y[COUNT] ALIGNED, z[COUNT] ALIGNED;
static uint8_t ours[2 * COUNT] ALIGNED, plain[2 * COUNT] ALIGNED;

/* Every 10-bit value once, under the given high bits. */
static void fill(uint16_t *values, unsigned stride, unsigned high)
{
    for (unsigned i = 0; i < COUNT; i++)
        values[i] = (uint16_t)((i * stride + high) % 1024u | high << 10);
}

static void check_packing(const pqlizard_backend *backend, unsigned width, unsigned high)
{
    fill(x, 77, high);
    backend->pack(ours, x, COUNT, width, 10 - width);
    pqlizard_portable_pack(plain, x, COUNT, width, 10 - width);
    CHECK(!memcmp(ours, plain, COUNT / 8 * width));
    backend->unpack(y, plain, COUNT, width);
    pqlizard_portable_unpack(z, plain, COUNT, width);
    CHECK(!memcmp(y, z, sizeof y));
}

static void check_combining(int a, int c, unsigned high)
{
    fill(x, 77, high);
    fill(y, 1, high);
    memcpy(z, x, sizeof x);
    pqlizard_combine(z, a, y, 1, c, COUNT);
    for (unsigned i = 0; i < COUNT; i++)
        CHECK((unsigned)(a * x[i] + y[i] + c - z[i]) % 4096u == 0);
}

/* One changed bit is seen at every place, and not past the end. */
static void check_comparing(size_t length)
{
    memcpy(ours, plain, length + 1);
    for (size_t i = 0; i <= length; i++) {
        ours[i] ^= (uint8_t)(1u << (i + length) % 8u);
        CHECK(pqlizard_differ(ours, plain, length) == (i < length ? 0xFF : 0));
        ours[i] = plain[i];
    }
}

int main(void)
{
    for (unsigned high = 0; high < 64; high += 21) {
        for (unsigned width = 1; width <= 10; width++)
            check_packing(pqlizard_backend_at(0), width, high);
        for (int a = -4; a <= 4; a++) {
            check_combining(a, -4, high);
            check_combining(a, 4, high);
        }
    }
    for (size_t length = 0; length <= 100; length++)
        check_comparing(length);
    bench_puts("agreed\n");
    return 0;
}

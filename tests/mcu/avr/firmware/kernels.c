/* Runs one of the AVR back end's kernels. The EEPROM holds a request, then the kernel's input. */
#include <avr/eeprom.h>
#include <avr/interrupt.h>

#include "backend/backend.h"
#include "rig.h"

typedef struct {
    uint16_t kernel, count, width, drop, weight, outputs;
} request;

enum { PERMUTE, UNPACK, PACK, NOISE, FLOYD, MULTIPLY };

static const pqlizard_backend *const backend = &PQLIZARD_DEFAULT_BACKEND;
static uint8_t work[3000], bytes[1280];
static uint16_t words[256];
static pqlizard_call call = {
    .backend = &PQLIZARD_DEFAULT_BACKEND, .work = work, .room = sizeof work};

#ifdef INTERRUPTS
/* Fires every few hundred cycles, and overwrites the stack below whatever it interrupts. */
ISR(TIMER0_OVF_vect)
{
    volatile uint8_t scribble[4];
    for (uint8_t i = 0; i < 4; i++)
        scribble[i] = 0xA5;
    (void)scribble;
}
#endif

static void next_input(void *out, size_t length)
{
    static const uint8_t *next;
    eeprom_read_block(out, next, length);
    next += length;
}

static void permute(const request *asked)
{
    pqlizard_keccak_state state = {{0}};
    next_input(bytes, sizeof state);
    backend->absorb(&state, bytes, 0, 7);
    backend->absorb(&state, bytes + 7, 7, 0);
    backend->absorb(&state, bytes + 7, 7, sizeof state - 7);
    backend->permute(&state, asked->count);
    bench_put_hex("out", &state, sizeof state);
}

static void noise(const request *asked)
{
    uint16_t table[16];
    pqlizard_noise law = {table, (uint8_t)asked->weight, (uint8_t)asked->width};
    next_input(table, 2 * law.entries);
    next_input(words, 2 * asked->count);
    next_input(bytes, sizeof bytes);
    backend->add_noise(words, bytes, asked->count, &law);
    bench_put_hex("out", words, 2 * asked->count);
}

static void multiply(const request *asked)
{
    const pqlizard_ring *ring = backend->ring;
    pqlizard_product product = {.n = asked->count,
                                .weight = asked->weight,
                                .outputs = asked->outputs,
                                .bits = (uint8_t)asked->width};
    uint16_t u_bytes = (uint16_t)ring->ternary_bytes(&call, &product);
    void *u = pqlizard_take(&call, u_bytes);
    void *v = pqlizard_take(&call, ring->dense_bytes(&call, &product));
    if (!v || u_bytes > PQLIZARD_TERNARY_BYTES(product.n, product.weight))
        bench_exit(1);
    next_input(u, 2 * product.weight);
    next_input(bytes, sizeof bytes);
    ring->place(&call, &product, u);
    for (unsigned at = 0; at < product.n; at += ring->chunk)
        ring->load(&call, &product, v, bytes + at / 8 * product.bits, at, ring->chunk);
    product.u = u;
    product.v = v;
    for (unsigned at = 0; at < product.outputs; at += ring->chunk) {
        ring->multiply(&call, &product, words, at, ring->chunk);
        bench_put_hex("out", words, 2 * ring->chunk);
        ring->sums(&call, &product, words, at, ring->chunk);
        bench_put_hex("sums", words, 2 * ring->chunk);
    }
}

/* Printing takes a time that depends on the data, so the tests take it out of the profile. */
int main(void)
{
    request asked;
    next_input(&asked, sizeof asked);
#ifdef INTERRUPTS
    TCCR0B = 1 << CS00;
    TIMSK0 = 1 << TOIE0;
    sei();
#endif
    bench_begin("kernel");
    if (asked.kernel == PERMUTE) {
        permute(&asked);
    } else if (asked.kernel == UNPACK) {
        next_input(bytes, sizeof bytes);
        backend->unpack(words, bytes, asked.count, asked.width);
        bench_put_hex("out", words, 2 * asked.count);
    } else if (asked.kernel == PACK) {
        next_input(words, sizeof words);
        backend->pack(bytes, words, asked.count, asked.width, asked.drop);
        bench_put_hex("out", bytes, asked.count / 8 * asked.width + 1);
    } else if (asked.kernel == NOISE) {
        noise(&asked);
    } else if (asked.kernel == FLOYD) {
        next_input(words, sizeof words);
        backend->floyd(&call, words, asked.count, asked.weight);
        bench_put_hex("out", words, 2 * asked.weight);
    } else {
        multiply(&asked);
    }
    bench_end();
    return call.failure;
}

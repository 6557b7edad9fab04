/* Runs one flash image on simavr, an instruction at a time, and watches its cycles and stack.
 *
 *   runner MCU FLASH STATIC_END MAX_CYCLES EEPROM UART_FD
 *
 * FLASH and EEPROM are raw images; EEPROM is written back when the program stops. STATIC_END is
 * the first address above static data. MAX_CYCLES is when to cut the power, or 0 to wait
 * for SIGTERM. UART_FD is a descriptor to wire to UART0, or -1: UART0 then reads standard
 * input, and what it sends counts as text.
 *
 * Standard output gets the program's text. Standard error gets one event a line:
 *
 *   name HEX                   a measurement starts
 *   spent ADDRESS CYCLES       its profile, an instruction a line
 *   end CYCLES STACK TEXT      it ends, with TEXT bytes of output so far
 *   stop REASON STATUS CYCLES PC LOWEST_SP EEPROM_WRITES
 */
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <avr_eeprom.h>
#include <avr_uart.h>
#include <sim_avr.h>

#include "signals.h"

enum {
    CLOCK_HZ = 16000000,
    POLL_CYCLES = CLOCK_HZ / 1000,
    EECR = 0x3F,
    EECR_READ = 1,
    EECR_WRITE = 2,
    EEPROM_READ_STALL = 4,  /* the core halts this long after a read, */
    EEPROM_WRITE_STALL = 2, /* and this long after starting a write; simavr models neither */
    UCSR0B = 0xC1,
    UCSR0B_RECEIVE = 0x10,
    OUT_MASK = 0xFE0F,
    OUT_SPL = 0xBE0D,
    OUT_SPH = 0xBE0E,
    RJMP_TO_ITSELF = 0xCFFF,
};

typedef struct {
    avr_t *avr;
    const char *stop; /* why the run is over, or NULL */
    unsigned status;
    unsigned long text_bytes, eeprom_writes;
    unsigned static_end, lowest_sp;
    bool sp_half_written;

    bool naming, measuring;
    unsigned begin_sp, measured_sp;
    uint64_t *spent; /* cycles of this measurement, by flash word */

    int uart_fd;
    bool uart_full, input_ended;
    uint64_t next_poll;
    avr_io_write_t write_eecr; /* simavr's own handler */
    void *eeprom;
} rig;

static volatile sig_atomic_t switched_off;

static void switch_off(int signal_number)
{
    switched_off = signal_number;
}

static void die(const char *what)
{
    perror(what);
    exit(EXIT_FAILURE);
}

static unsigned stack_pointer(const avr_t *avr)
{
    return avr->data[R_SPL] | (unsigned)avr->data[R_SPH] << 8;
}

static void put_text(rig *r, uint8_t byte)
{
    putchar(byte);
    r->text_bytes++;
}

static void report_measurement(rig *r)
{
    uint64_t total = 0;
    for (uint32_t word = 0; word <= r->avr->flashend / 2; word++) {
        if (r->spent[word] != 0) {
            fprintf(stderr, "spent %" PRIu32 " %" PRIu64 "\n", 2 * word, r->spent[word]);
            total += r->spent[word];
            r->spent[word] = 0;
        }
    }
    /* begin_sp was taken inside bench_begin, a return address below its caller's frame. */
    fprintf(stderr, "end %" PRIu64 " %u %lu\n", total,
            r->begin_sp + r->avr->address_size - r->measured_sp, r->text_bytes);
}

static void on_signal(avr_t *avr, avr_io_addr_t port, uint8_t value, void *context)
{
    rig *r = context;
    if (port == RIG_PORT_EXIT) {
        r->stop = "exit";
        r->status = value;
    } else if (port == RIG_PORT_TEXT && r->naming) {
        fprintf(stderr, "%02x", value);
    } else if (port == RIG_PORT_TEXT) {
        put_text(r, value);
    } else if (value == RIG_MARK_NAME) {
        fputs("name ", stderr);
        r->naming = true;
    } else if (value == RIG_MARK_BEGIN) {
        fputc('\n', stderr);
        r->naming = false;
        r->measuring = true;
        r->begin_sp = r->measured_sp = stack_pointer(avr);
    } else if (value == RIG_MARK_END && r->measuring) {
        r->measuring = false;
        report_measurement(r);
    }
}

static void on_eecr(avr_t *avr, avr_io_addr_t port, uint8_t value, void *context)
{
    rig *r = context;
    if (value & EECR_READ) {
        avr->cycle += EEPROM_READ_STALL;
    }
    if (value & EECR_WRITE) {
        avr->cycle += EEPROM_WRITE_STALL;
        r->eeprom_writes++;
    }
    r->write_eecr(avr, port, value, r->eeprom);
}

static avr_irq_t *uart_irq(const rig *r, int which)
{
    return avr_io_getirq(r->avr, AVR_IOCTL_UART_GETIRQ('0'), which);
}

static void on_uart(avr_irq_t *irq, uint32_t value, void *context)
{
    rig *r = context;
    uint8_t byte = (uint8_t)value;
    if (irq != uart_irq(r, UART_IRQ_OUTPUT)) {
        r->uart_full = irq == uart_irq(r, UART_IRQ_OUT_XOFF) && value != 0;
    } else if (r->uart_fd < 0) {
        put_text(r, byte);
    } else if (write(r->uart_fd, &byte, 1) != 1 && errno != EAGAIN) { /* a full line drops it */
        r->stop = "hangup";
    }
}

/* Once a simulated millisecond, moves waiting bytes into the UART. If there are none it waits a
 * real millisecond, so that the program's timeouts suit a real peer. */
static void feed_uart(rig *r)
{
    struct pollfd line = {.fd = r->uart_fd < 0 ? STDIN_FILENO : r->uart_fd, .events = POLLIN};
    uint8_t byte = 0;
    r->next_poll = r->avr->cycle + POLL_CYCLES;
    if (!(r->avr->data[UCSR0B] & UCSR0B_RECEIVE)) {
        return;
    }
    for (int wait_ms = 1; !r->uart_full && poll(&line, 1, wait_ms) > 0; wait_ms = 0) {
        if (read(line.fd, &byte, 1) != 1) {
            r->input_ended = true;
            return;
        }
        avr_raise_irq(uart_irq(r, UART_IRQ_INPUT), byte);
    }
}

/* The stack pointer is the first free address. Compilers write its high half first, and it means
 * nothing until the low half follows. */
static void watch_stack(rig *r, unsigned opcode)
{
    unsigned sp = stack_pointer(r->avr);
    if ((opcode & OUT_MASK) == OUT_SPH || (opcode & OUT_MASK) == OUT_SPL) {
        r->sp_half_written = (opcode & OUT_MASK) == OUT_SPH;
    }
    if (r->sp_half_written) {
        return;
    }
    r->lowest_sp = sp < r->lowest_sp ? sp : r->lowest_sp;
    r->measured_sp = sp < r->measured_sp ? sp : r->measured_sp;
    if (sp + 1 < r->static_end) {
        r->stop = "collision";
    }
}

static void step(rig *r)
{
    avr_t *avr = r->avr;
    uint32_t pc = avr->pc;
    uint64_t before = avr->cycle;
    unsigned opcode = avr->flash[pc] | (unsigned)avr->flash[pc + 1] << 8;

    if (opcode == RJMP_TO_ITSELF && !avr->sreg[S_I]) { /* where avr-libc's exit() ends */
        r->stop = "exit";
        r->status = avr->data[24];
        return;
    }
    int state = avr_run(avr);
    if (r->measuring) {
        r->spent[pc / 2] += avr->cycle - before;
    }
    watch_stack(r, opcode);
    if (state == cpu_Done) { /* asleep with interrupts off */
        r->stop = "exit";
    } else if (state == cpu_Crashed || avr->pc == 0 || avr->pc >= avr->flashend) {
        r->stop = "crash";
    }
}

static void never_sleep(avr_t *avr, avr_cycle_count_t cycles)
{
    (void)avr;
    (void)cycles;
}

static void never_log(avr_t *avr, const int level, const char *format, va_list arguments)
{
    (void)avr;
    (void)level;
    (void)format;
    (void)arguments;
}

static void load(uint8_t *memory, size_t size, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        die(path);
    }
    memset(memory, 0xFF, size);
    if (fread(memory, 1, size, file) == size && fgetc(file) != EOF) {
        errno = EFBIG;
        die(path);
    }
    fclose(file);
}

static void save(const char *path, const uint8_t *memory, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (file == NULL || fwrite(memory, 1, size, file) != size || fclose(file) != 0) {
        die(path);
    }
}

static void wire(rig *r)
{
    avr_t *avr = r->avr;
    uint32_t no_echo_or_sleep = 0;

    avr->frequency = CLOCK_HZ;
    avr->sleep = never_sleep;
    avr_register_io_write(avr, RIG_PORT_TEXT, on_signal, r);
    avr_register_io_write(avr, RIG_PORT_MARK, on_signal, r);
    avr_register_io_write(avr, RIG_PORT_EXIT, on_signal, r);

    r->write_eecr = avr->io[AVR_DATA_TO_IO(EECR)].w.c;
    r->eeprom = avr->io[AVR_DATA_TO_IO(EECR)].w.param;
    avr->io[AVR_DATA_TO_IO(EECR)].w.c = on_eecr;
    avr->io[AVR_DATA_TO_IO(EECR)].w.param = r;

    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_or_sleep);
    avr_irq_register_notify(uart_irq(r, UART_IRQ_OUTPUT), on_uart, r);
    avr_irq_register_notify(uart_irq(r, UART_IRQ_OUT_XON), on_uart, r);
    avr_irq_register_notify(uart_irq(r, UART_IRQ_OUT_XOFF), on_uart, r);
}

int main(int argc, char **argv)
{
    if (argc != 7) {
        fputs("usage: runner MCU FLASH STATIC_END MAX_CYCLES EEPROM UART_FD\n", stderr);
        return EXIT_FAILURE;
    }
    signal(SIGTERM, switch_off);
    setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    avr_global_logger_set(never_log);
    avr_t *avr = avr_make_mcu_by_name(argv[1]);
    if (avr == NULL || avr_init(avr) != 0) {
        errno = ENODEV;
        die(argv[1]);
    }
    uint64_t max_cycles = strtoull(argv[4], NULL, 10);
    rig r = {.avr = avr,
             .static_end = (unsigned)strtoul(argv[3], NULL, 10),
             .lowest_sp = avr->ramend,
             .spent = calloc(avr->flashend / 2 + 1, sizeof *r.spent),
             .uart_fd = (int)strtol(argv[6], NULL, 10)};
    if (r.spent == NULL) {
        die("calloc");
    }
    wire(&r);
    avr_eeprom_t *eeprom = r.eeprom;
    load(avr->flash, avr->flashend + 1, argv[2]);
    load(eeprom->eeprom, eeprom->size, argv[5]);

    while (r.stop == NULL) {
        step(&r);
        if (!r.input_ended && avr->cycle >= r.next_poll) {
            feed_uart(&r);
        }
        if (r.stop == NULL && (switched_off || (max_cycles != 0 && avr->cycle >= max_cycles))) {
            r.stop = "timeout";
        }
    }
    save(argv[5], eeprom->eeprom, eeprom->size);
    fprintf(stderr, "\nstop %s %u %" PRIu64 " %" PRIu32 " %u %lu\n", r.stop, r.status,
            (uint64_t)avr->cycle, avr->pc, r.lowest_sp, r.eeprom_writes);
    free(r.spent);
    return EXIT_SUCCESS;
}

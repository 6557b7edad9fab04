// A clock, a bus master and an entropy source around a Verilated coprocessor, for device.py.
#include "model.h"
#include "recorder.h"

#include <random>
#include <string>
#include <verilated.h>
#include <verilated_syms.h>

namespace
{

constexpr uint32_t CommandRegister = 0x0c;
constexpr unsigned BusPatience = 8;

struct Signal {
    std::string name;
    void *address;
    size_t bytes;
};

// Flip-flops and memories power up holding noise, as they may in a chip.
VerilatedContext *noisy(VerilatedContext *context)
{
    context->threads(1);
    context->randReset(2);
    context->randSeed(1);
    return context;
}

struct Bench {
    VerilatedContext context;
    Model pins = model_open(noisy(&context));
    std::vector<Signal> signals;
    Recorder recorder;
    std::mt19937 words, gaps;
    uint32_t entropy_mask = ~0u, supply = 256;
    uint64_t cycles = 0, entropy_taken = 0, faults = 0;

    Bench()
    {
        for (const auto &scope : *context.scopeNameMap())
            if (scope.second->varsp())
                for (const auto &var : *scope.second->varsp())
                    signals.push_back({std::string(scope.first) + "." + var.first,
                                       var.second.datap(), var.second.totalSize()});
        signals.push_back({"pins.wdata", &pins.wdata, 4});
        signals.push_back({"pins.entropy", &pins.entropy, 4});
        signals.push_back({"pins.awaddr", &pins.awaddr, 2});
        signals.push_back({"pins.araddr", &pins.araddr, 2});

        pins.awvalid = pins.wvalid = pins.arvalid = pins.entropy_valid = 0;
        pins.wdata = pins.entropy = pins.awaddr = pins.araddr = 0;
        pins.bready = pins.rready = 1;
        pins.wstrb = 0xf;
    }

    ~Bench()
    {
        Verilated::threadContextp(&context);
        model_close(pins);
    }

    void tick()
    {
        pins.clk = 0;
        model_eval(pins);
        bool taken = pins.entropy_valid && pins.entropy_ready;
        if (recorder.recording())
            recorder.before_edge();
        pins.clk = 1;
        model_eval(pins);
        if (recorder.recording())
            recorder.after_edge();

        if (taken || !pins.entropy_valid) {
            pins.entropy_valid = supply == 256 || (gaps() & 0xff) < supply;
            pins.entropy = words() & entropy_mask;
        }
        entropy_taken += taken;
        cycles++;
    }

    void await(const uint8_t &pin)
    {
        for (unsigned waited = 0; !pin && waited < BusPatience; waited++)
            tick();
        faults += !pin;
    }

    // The address and data pins keep their values between transfers, as a processor's do.
    void write(uint32_t address, uint32_t data)
    {
        pins.awaddr = address & 0x3fff;
        pins.wdata = data;
        pins.awvalid = pins.wvalid = 1;
        await(pins.awready);
        tick();
        pins.awvalid = pins.wvalid = 0;
        faults += pins.bresp != 0;
    }

    uint32_t read(uint32_t address)
    {
        pins.araddr = address & 0x3fff;
        pins.arvalid = 1;
        await(pins.arready);
        tick();
        pins.arvalid = 0;
        await(pins.rvalid);
        faults += pins.rresp != 0;
        return pins.rdata;
    }

    // An interrupt takes a cycle to fall after the write that withdraws it.
    bool await_interrupt(uint64_t patience)
    {
        uint64_t deadline = cycles + patience;
        do
            tick();
        while (!pins.irq && cycles < deadline);
        return pins.irq;
    }
};

// traces.py declares the same fields.
struct Batch {
    size_t traces, samples, writes, reads;
    uint32_t command;
    bool trace_bus; // record the loading and the reading too
    bool cut_short; // abandon each run after `samples` cycles
    uint32_t *flat; // if not null, a memory that takes the words without the bus
    const uint32_t *write_addresses, *write_data, *read_addresses;
    uint32_t *read_data;
    uint16_t *distances; // [channel][trace][sample]
};

} // namespace

extern "C" {

Bench *rig_open()
{
    return new Bench;
}

void rig_close(Bench *bench)
{
    delete bench;
}

void rig_reset(Bench *bench)
{
    bench->pins.rst_n = 0;
    bench->tick();
    bench->pins.rst_n = 1;
}

// A word is offered with probability supply / 256 in each cycle.
void rig_entropy(Bench *bench, uint32_t seed, uint32_t mask, uint32_t supply)
{
    bench->words.seed(seed);
    bench->entropy_mask = mask;
    bench->supply = supply;
    bench->pins.entropy_valid = supply == 256;
    bench->pins.entropy = bench->words() & mask;
}

// These two have the signatures that the C driver calls.
uint32_t rig_read32(Bench *bench, uint32_t address)
{
    return bench->read(address);
}

void rig_write32(Bench *bench, uint32_t address, uint32_t data)
{
    bench->write(address, data);
}

void rig_idle(Bench *bench, uint32_t cycles)
{
    while (cycles--)
        bench->tick();
}

bool rig_await_interrupt(Bench *bench, uint32_t patience)
{
    return bench->await_interrupt(patience);
}

uint64_t rig_faults(Bench *bench)
{
    return bench->faults;
}

uint64_t rig_entropy_taken(Bench *bench)
{
    return bench->entropy_taken;
}

// Returns null past the last signal.
const char *rig_signal(Bench *bench, size_t index, void **address, size_t *bytes)
{
    if (index >= bench->signals.size())
        return nullptr;
    *address = bench->signals[index].address;
    *bytes = bench->signals[index].bytes;
    return bench->signals[index].name.c_str();
}

void rig_watch(Bench *bench, void *address, size_t bytes, int channel)
{
    bench->recorder.watch(reinterpret_cast<uintptr_t>(address), bytes, channel);
}

void rig_watch_cells(Bench *bench, const uint8_t *write, const void *address, size_t address_bytes,
                     const void *data, size_t word_bytes, const uint8_t *words, int channel)
{
    bench->recorder.watch_cells({write, address, address_bytes, data, word_bytes, words, channel});
}

// Returns the cycles that the last trace took. Runs that end follow one another with no reset.
uint64_t rig_trace(Bench *bench, const Batch *batch)
{
    Model &pins = bench->pins;
    const char *state = static_cast<const char *>(pins.state);
    const std::vector<char> idle(state, state + pins.state_size);
    uint64_t began = 0;

    for (size_t trace = 0; trace < batch->traces; trace++) {
        auto record = [&] {
            began = bench->cycles;
            bench->recorder.start(batch->distances + trace * batch->samples,
                                  batch->traces * batch->samples, batch->samples);
        };
        const uint32_t *data = batch->write_data + trace * batch->writes;

        if (batch->trace_bus)
            record();
        for (size_t i = 0; i < batch->writes; i++) {
            if (batch->flat)
                batch->flat[batch->write_addresses[i]] = data[i];
            else
                bench->write(batch->write_addresses[i], data[i]);
        }
        bench->write(CommandRegister, batch->command);
        if (!batch->trace_bus)
            record();

        if (batch->cut_short) {
            while (bench->recorder.recording())
                bench->tick();
            std::memcpy(pins.state, idle.data(), idle.size());
            pins.entropy = bench->words() & bench->entropy_mask;
            continue;
        }

        bench->faults += !bench->await_interrupt(1u << 20);
        uint64_t computed = bench->cycles;
        for (size_t i = 0; i < batch->reads; i++)
            batch->read_data[trace * batch->reads + i] = bench->read(batch->read_addresses[i]);
        bench->tick();
        bench->recorder.stop();
        if (!batch->trace_bus)
            began += bench->cycles - computed;
    }
    return bench->cycles - began;
}
}

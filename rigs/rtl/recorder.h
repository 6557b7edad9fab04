// Counts the bits that change in each cycle, on chosen signals.
#ifndef RIGS_RTL_RECORDER_H
#define RIGS_RTL_RECORDER_H

#include <cstdint>
#include <cstring>
#include <vector>

class Recorder
{
  public:
    static constexpr int Channels = 4;

    // Signals lie close together, so they are compared eight bytes at a time.
    void watch(uintptr_t address, size_t bytes, int channel)
    {
        for (uintptr_t at = address; at < address + bytes; at++)
            probe(at & ~uintptr_t{7}, channel).mask |= uint64_t{0xff} << 8 * (at & 7);
    }

    // A memory's write port and its words.
    struct Cells {
        const uint8_t *write;
        const void *address;
        size_t address_bytes;
        const void *data;
        size_t word_bytes;
        const uint8_t *words;
        int channel;
    };

    // Counts the bits that each write changes in a memory's own cells.
    void watch_cells(const Cells &memory)
    {
        cells.push_back(memory);
    }

    // Channel c of cycle t goes to output[c * stride + t].
    void start(uint16_t *output, size_t stride, size_t limit)
    {
        next = output;
        channel_stride = stride;
        room = limit;
        for (int channel = 0; channel < Channels; channel++)
            distance(channel);
    }

    void stop()
    {
        room = 0;
    }

    bool recording() const
    {
        return room > 0;
    }

    void before_edge()
    {
        for (const Cells &memory : cells) {
            if (!*memory.write)
                continue;
            size_t address = value(memory.address, memory.address_bytes);
            uint32_t old = value(memory.words + address * memory.word_bytes, memory.word_bytes);
            uint32_t changed = old ^ value(memory.data, memory.word_bytes);
            overwritten[memory.channel] += __builtin_popcount(changed);
        }
    }

    void after_edge()
    {
        for (int channel = 0; channel < Channels; channel++) {
            next[channel * channel_stride] = distance(channel) + overwritten[channel];
            overwritten[channel] = 0;
        }
        next++;
        room--;
    }

  private:
    struct Probe {
        uintptr_t address;
        uint64_t mask, last;
    };

    static uint32_t value(const void *signal, size_t bytes)
    {
        return bytes == 1   ? *static_cast<const uint8_t *>(signal)
               : bytes == 2 ? *static_cast<const uint16_t *>(signal)
                            : *static_cast<const uint32_t *>(signal);
    }

    Probe &probe(uintptr_t address, int channel)
    {
        for (Probe &known : probes[channel])
            if (known.address == address)
                return known;
        probes[channel].push_back({address, 0, 0});
        return probes[channel].back();
    }

    unsigned distance(int channel)
    {
        unsigned changed = 0;
        for (Probe &probe : probes[channel]) {
            uint64_t now;
            std::memcpy(&now, reinterpret_cast<const void *>(probe.address), sizeof now);
            changed += __builtin_popcountll((now ^ probe.last) & probe.mask);
            probe.last = now;
        }
        return changed;
    }

    std::vector<Probe> probes[Channels];
    std::vector<Cells> cells;
    unsigned overwritten[Channels] = {};
    uint16_t *next = nullptr;
    size_t channel_stride = 0, room = 0;
};

#endif

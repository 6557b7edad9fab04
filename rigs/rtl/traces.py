"""Noiseless power traces: the bits that change in each cycle of a Verilated design."""

import ctypes
import re
from ctypes import c_bool, c_size_t, c_uint32, c_void_p
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rigs.rtl import layout
from rigs.rtl.designs import Operation
from rigs.rtl.device import Device
from rigs.rtl.layout import Coefficients, Words

# The signals in each field of Traces, in its order.
CHANNELS = {
    "registers": r"(?<!_rdata)_q$",
    "accumulators": r"sum_q$",
    "data": r"(_rdata_q|_wdata_i|pins\.wdata|pins\.entropy)$",
    "address": r"(_addr_i|pins\.a[wr]addr)$",
}


@dataclass(frozen=True)
class Traces:
    """Hamming distances, as (traces, cycles). The whole chip is registers + data + address."""

    registers: NDArray[np.uint16]
    """Every flip-flop of the core and the shell."""
    accumulators: NDArray[np.uint16]
    """The part of `registers` that holds running sums."""
    data: NDArray[np.uint16]
    """Each memory's read data, write data and overwritten cells; the bus and entropy pins."""
    address: NDArray[np.uint16]
    """The addresses on each memory port and on the bus."""
    result: Coefficients | None
    """f as (traces, length), or its shares as (traces, 2, length). None if cut short."""


class _Batch(ctypes.Structure):
    _fields_ = (
        *((name, c_size_t) for name in ("traces", "samples", "writes", "reads")),
        ("command", c_uint32),
        ("trace_bus", c_bool),
        ("cut_short", c_bool),
        *((name, c_void_p) for name in ("flat", "write_addresses", "write_data")),
        *((name, c_void_p) for name in ("read_addresses", "read_data", "distances")),
    )


def _watch(device: Device) -> None:
    signals = device.signals
    for name, view in signals.items():
        for channel, pattern in enumerate(CHANNELS.values()):
            if re.search(pattern, name):
                device.call("watch", view.ctypes.data, view.size, channel)
        if name.endswith(".words"):
            ports = ("a_write_i", "a_addr_i", "a_wdata_i")
            write, address, data = (signals[name.removesuffix("words") + port] for port in ports)
            pins = (write.ctypes.data, address.ctypes.data, address.size, data.ctypes.data)
            cells = (data.size, view.ctypes.data)
            device.call("watch_cells", *pins, *cells, list(CHANNELS).index("data"))


def _writes(windows: dict[int, Words], traces: int) -> tuple[Words, Words]:
    addresses = [layout.span(first, words.shape[-1]) for first, words in windows.items()]
    data = [np.broadcast_to(words, (traces, words.shape[-1])) for words in windows.values()]
    return np.concatenate(addresses), np.ascontiguousarray(np.concatenate(data, axis=1))


def trace(
    design: str,
    u: ArrayLike,
    v: ArrayLike,
    w: ArrayLike,
    *,
    operation: Operation = Operation.DECRYPT,
    length: int | None = None,
    cycles: int | None = None,
    load: bool = False,
    seed: int = 0,
    zero_random: bool = False,
) -> Traces:
    """Runs one operation for each row of v, which is (traces, n).

    u and w are as layout.windows() takes them, with a row for each trace or one for all.
    A trace runs from the command to the interrupt, or with `load` from the first word written to
    the last word read. `cycles` abandons each run after that many. `seed`, of 32 bits, chooses the
    words on the entropy port, so give each batch its own; `zero_random` holds that port at zero.
    """
    device = Device(design)
    traces, degree = np.shape(v)
    length = length or degree
    device.configure(degree, np.shape(u)[-1], length)
    device.set_entropy(seed, zero=zero_random)
    _watch(device)

    addresses, data = _writes(layout.windows(device.design, operation, u, v, w), traces)
    reads = layout.result_addresses(device.design, length)
    words = np.zeros((traces, reads.size), np.uint32)
    batch = _Batch(1, 0, addresses.size, reads.size, operation, load, cycles is not None)
    if device.design.paper and not load:
        # Loading would take longer than the traces do, and this memory mirrors the bus.
        (memory,) = (view for name, view in device.signals.items() if "core.u_memory.words" in name)
        batch.flat = memory.ctypes.data
        addresses = (addresses - layout.OPERAND) // 4
    batch.write_addresses, batch.write_data = addresses.ctypes.data, data.ctypes.data
    batch.read_addresses, batch.read_data = reads.ctypes.data, words.ctypes.data

    # One unrecorded run gives the length of all.
    samples = device.call("trace", ctypes.byref(batch)) if cycles is None else cycles
    distances = np.zeros((len(CHANNELS), traces, samples), np.uint16)
    batch.traces, batch.samples, batch.distances = traces, samples, distances.ctypes.data
    device.call("trace", ctypes.byref(batch))

    registers, accumulators, data_bus, address_bus = distances
    result = layout.results(device.design, words) if cycles is None else None
    return Traces(registers, accumulators, data_bus, address_bus, result)

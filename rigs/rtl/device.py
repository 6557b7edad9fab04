"""One simulated coprocessor, driven through its bus."""

import ctypes
import functools
import itertools
import weakref
from ctypes import POINTER, c_bool, c_char_p, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rigs.results import RigError
from rigs.rtl import layout, verilate
from rigs.rtl.designs import DESIGNS, Operation
from rigs.rtl.layout import Coefficients, Event, Register

PATIENCE = 1 << 22

# The result and the arguments of bench.cpp's functions, after the bench itself.
SIGNATURES: dict[str, list[Any]] = {
    "close": [None],
    "reset": [None],
    "entropy": [None, c_uint32, c_uint32, c_uint32],
    "read32": [c_uint32, c_uint32],
    "write32": [None, c_uint32, c_uint32],
    "idle": [None, c_uint32],
    "await_interrupt": [c_bool, c_uint32],
    "faults": [c_uint64],
    "entropy_taken": [c_uint64],
    "signal": [c_char_p, c_size_t, POINTER(c_void_p), POINTER(c_size_t)],
    "watch": [None, c_void_p, c_size_t, c_int],
    "watch_cells": [None, c_void_p, c_void_p, c_size_t, c_void_p, c_size_t, c_void_p, c_int],
    "trace": [c_uint64, c_void_p],
}


@functools.cache
def _load(name: str) -> ctypes.CDLL:
    library = ctypes.CDLL(str(verilate.library(name)))
    library.rig_open.restype = c_void_p
    for function, (result, *arguments) in SIGNATURES.items():
        getattr(library, f"rig_{function}").restype = result
        getattr(library, f"rig_{function}").argtypes = [c_void_p, *arguments]
    return library


class Device:
    """A design that has been reset, with a steady supply of pseudorandom words."""

    def __init__(self, name: str) -> None:
        if name not in DESIGNS:
            raise ValueError(f"unknown design {name!r}; choose from {', '.join(DESIGNS)}")
        self.design = DESIGNS[name]
        self.library = _load(name)
        self.handle: int = self.library.rig_open()
        weakref.finalize(self, self.library.rig_close, self.handle)
        self.set_entropy(0)
        self.reset()

    def call(self, function: str, *arguments: object) -> Any:
        """Calls into bench.cpp. A refused or unanswered transfer is a RigError."""
        before = self.library.rig_faults(self.handle)
        result = getattr(self.library, f"rig_{function}")(self.handle, *arguments)
        if self.library.rig_faults(self.handle) != before:
            raise RigError(f"the coprocessor refused a transfer in {function}, or did not answer")
        return result

    def read(self, address: int) -> int:
        return int(self.call("read32", address))

    def write(self, address: int, word: int) -> None:
        self.call("write32", address, word)

    def set_entropy(self, seed: int, *, zero: bool = False, supply: float = 1.0) -> None:
        """`supply` is the chance that a word is offered in a cycle."""
        self.call("entropy", seed, 0 if zero else 0xFFFFFFFF, round(256 * supply))

    def wait(self) -> None:
        if not self.call("await_interrupt", PATIENCE):
            raise RigError(f"no interrupt within {PATIENCE} cycles")

    def reset(self) -> None:
        self.call("reset")
        self.write(Register.INTERRUPTS, Event.DONE | Event.WIPED)
        self._await_wipe()

    def wipe(self) -> None:
        self.write(Register.COMMAND, layout.WIPE)
        self._await_wipe()

    def _await_wipe(self) -> None:
        self.wait()
        self.write(Register.EVENTS, Event.WIPED)

    def configure(self, degree: int, weight: int, length: int) -> None:
        self.write(Register.DEGREE, degree)
        self.write(Register.LENGTH, length)
        if not self.design.masked:
            self.write(Register.WEIGHT, weight)

    def load(self, operation: Operation, u: ArrayLike, v: ArrayLike, w: ArrayLike) -> None:
        """The operands are those of layout.windows()."""
        for first, words in layout.windows(self.design, operation, u, v, w).items():
            for i, word in enumerate(words.tolist()):
                self.write(first + 4 * i, word)

    def results(self, length: int) -> Coefficients:
        words = map(self.read, layout.result_addresses(self.design, length).tolist())
        return layout.results(self.design, np.fromiter(words, np.uint32))

    def run(self, operation: Operation) -> int:
        """Returns the cycles from the command to the last result."""
        self.write(Register.COMMAND, operation)
        self.wait()
        return self.read(Register.CYCLES)

    @functools.cached_property
    def signals(self) -> dict[str, NDArray[np.uint8]]:
        """Live views of what probes.vlt names, valid while this device exists."""
        found = {}
        address, size = c_void_p(), c_size_t()
        for index in itertools.count():
            name = self.call("signal", index, ctypes.byref(address), ctypes.byref(size))
            if name is None:
                break
            start = ctypes.cast(address, POINTER(ctypes.c_uint8))
            found[name.decode().removeprefix("TOP.")] = np.ctypeslib.as_array(start, (size.value,))
        return found

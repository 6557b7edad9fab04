"""Builds, runs and measures firmware on simulated microcontrollers.

Programs talk to the rig through firmware/rig.h.
"""

import importlib
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, cast

from rigs import compiler
from rigs.image import flash_size, symbols
from rigs.results import Measurement, RigError, Run

__all__ = [
    "ARM_CORES",
    "AVR_CORES",
    "CORES",
    "Measurement",
    "RigError",
    "Run",
    "build",
    "disassemble",
    "flash_size",
    "measure",
    "run",
    "symbols",
    "toolchain",
]

ARM_CORES = ("cortex-m0", "cortex-m3", "cortex-m4")
AVR_CORES = ("atmega2560", "atmega328p")
CORES = ARM_CORES + AVR_CORES


class _Family(Protocol):
    """What rigs.arm and rigs.avr both provide."""

    def toolchain(self, core: str) -> compiler.Toolchain: ...

    def run(self, core: str, elf: Path) -> Run: ...

    def measure(self, core: str, elf: Path) -> list[Measurement]: ...


def _family(core: str) -> _Family:
    if core not in CORES:
        raise ValueError(f"unknown core {core!r}; choose from {', '.join(CORES)}")
    return cast(_Family, importlib.import_module("rigs.arm" if core in ARM_CORES else "rigs.avr"))


def toolchain(core: str) -> compiler.Toolchain:
    return _family(core).toolchain(core)


def build(
    core: str,
    sources: Sequence[Path],
    defines: Sequence[str] = (),
    *,
    flags: Sequence[str] = (),
    library: bool = True,
) -> Path:
    """Link a program with the library, which uses the core's fast back end by default.

    `defines` are `NAME` or `NAME=VALUE`. Those that start with `PQLIZARD_` reach the library too,
    as do all `flags` but include paths.
    """
    return compiler.link(toolchain(core), sources, defines, flags, library)


def run(core: str, elf: Path) -> Run:
    """Run an image to its end, in QEMU or simavr."""
    return _family(core).run(core, elf)


def measure(core: str, elf: Path) -> list[Measurement]:
    """Run an image and cost each of its marked regions. A nonzero exit status is a RigError."""
    return _family(core).measure(core, elf)


def disassemble(core: str, path: Path) -> str:
    """The instructions of an image or an object file, with the symbols that they refer to."""
    objdump = f"{toolchain(core).prefix}objdump"
    return compiler.call([objdump, "-dr", "--no-show-raw-insn", path])

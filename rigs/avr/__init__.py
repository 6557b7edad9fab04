"""ATmega firmware, built by avr-gcc and run on simavr, which counts cycles exactly."""

from pathlib import Path

from rigs.avr.simulator import HERE, Board, Simulation, serial_board, simulate
from rigs.compiler import Toolchain
from rigs.results import Measurement, RigError, Run

__all__ = ["Board", "Simulation", "measure", "run", "serial_board", "simulate", "toolchain"]

SMALL_CODE = ("-Os", "-mcall-prologues", "-mrelax", "-mstrict-X")
"""The last three save 2.6 KB of flash, for under 1% in cycles."""


def toolchain(core: str) -> Toolchain:
    return Toolchain(
        prefix="avr-",
        flags=(f"-mmcu={core}", *SMALL_CODE, "-DF_CPU=16000000UL"),
        link_flags=(),
        runtime=(HERE / "runtime.c",),
        backend=None,
    )


def run(core: str, elf: Path) -> Run:
    return simulate(core, elf)


def measure(core: str, elf: Path) -> list[Measurement]:
    done = simulate(core, elf)
    if done.status:
        raise RigError(f"{elf.name} exited with status {done.status}\n{done.output[-2000:]}")
    return done.measurements

"""Drives runner.c, and turns what it reports into results."""

import bisect
import functools
import hashlib
import os
import subprocess
import tempfile
import tty
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rigs import compiler, image
from rigs.results import Measurement, RigError, Run

HERE = Path(__file__).resolve().parent
MAX_CYCLES = 2_000_000_000
"""Two minutes at 16 MHz. A program that runs longer is taken to hang."""

# Where avr-gcc puts each memory in an image's one address space.
_RAM, _EEPROM, _FUSES = 0x800000, 0x810000, 0x820000


@dataclass(frozen=True)
class Simulation(Run):
    """Everything that one run, from reset, left behind."""

    measurements: list[Measurement]
    cycles: int
    free_ram: int
    """The fewest bytes that ever lay between the stack and static data."""
    eeprom: bytes
    eeprom_writes: int
    finished: bool
    """False if the power was cut first."""


def _runner() -> Path:
    sources = [HERE / "runner.c", HERE / "signals.h"]
    version = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    runner = compiler.CACHE / f"avr-runner-{version}"
    if not runner.exists():
        runner.parent.mkdir(parents=True, exist_ok=True)
        draft = runner.with_suffix(f".{os.getpid()}")
        simavr = ["-isystem", "/usr/include/simavr", "-lsimavr"]
        compiler.call(["cc", "-O2", "-Wall", "-Wextra", sources[0], *simavr, "-o", draft])
        draft.replace(runner)
    return runner


def _memory(elf: Path, start: int, end: int) -> bytes:
    """What a programmer would write to one memory. Gaps stay erased."""
    memory = bytearray()
    for address, contents in image.segments(elf):
        if contents and start <= address < end:
            offset = address - start
            memory = memory.ljust(offset, b"\xff")
            memory[offset : offset + len(contents)] = contents
    return bytes(memory)


class _Layout:
    """Where an image keeps its functions and its static data."""

    def __init__(self, elf: Path) -> None:
        table = image.symbol_table(elf)
        self._functions = sorted((at, name) for name, at, size, _ in table if size and at < _RAM)
        self.static_end = next(at for name, at, _, _ in table if name == "_end") - _RAM
        self.static_ram = image.static_ram(elf)

    def function(self, address: int) -> str:
        index = bisect.bisect_right(self._functions, address, key=lambda entry: entry[0])
        return self._functions[index - 1][1] if index else "__vectors"


def _layout(elf: Path) -> _Layout:
    return _cached_layout(elf, elf.stat().st_mtime_ns)


@functools.cache
def _cached_layout(elf: Path, _version: int) -> _Layout:
    return _Layout(elf)


def _measurements(events: list[list[str]], text: bytes, layout: _Layout) -> list[Measurement]:
    found, name, printed = [], "", 0
    profile: Counter[str] = Counter()
    for kind, *fields in events:
        if kind == "name":
            name, profile = bytes.fromhex("".join(fields)).decode(), Counter()
        elif kind == "spent":
            profile[layout.function(int(fields[0]))] += int(fields[1])
        elif kind == "end":
            cycles, stack, length = map(int, fields)
            output, printed = text[printed:length].decode("latin-1"), length
            by_cost = dict(profile.most_common())
            found.append(Measurement(name, cycles, stack, layout.static_ram, by_cost, output))
    return found


@contextmanager
def _command(
    core: str, elf: Path, eeprom: bytes | None, cycles: int, uart: int
) -> Iterator[tuple[list[str], Path]]:
    """The runner's command line, and the file in which it leaves the EEPROM."""
    with tempfile.TemporaryDirectory() as folder:
        flash, cells = Path(folder, "flash"), Path(folder, "eeprom")
        flash.write_bytes(_memory(elf, 0, _RAM))
        cells.write_bytes(_memory(elf, _EEPROM, _FUSES) if eeprom is None else eeprom)
        words = [_runner(), core, flash, _layout(elf).static_end, cycles, cells, uart]
        yield [str(word) for word in words], cells


def _outcome(elf: Path, text: bytes, report: bytes, cells: Path, may_be_cut: bool) -> Simulation:
    events = [line.split() for line in report.decode("latin-1").splitlines() if line]
    if not events or events[-1][0] != "stop":
        raise RigError(f"simavr could not run {elf.name}: {report.decode('latin-1')[-500:]}")
    layout, output, reason = _layout(elf), text.decode("latin-1"), events[-1][1]
    status, cycles, pc, lowest_sp, writes = map(int, events[-1][2:])
    faults = {
        "crash": "crashed",
        "collision": "ran its stack into static data",
        "timeout": None if may_be_cut else f"was still running after {cycles} cycles",
    }
    if fault := faults.get(reason):
        raise RigError(f"{elf.name} {fault}, in {layout.function(pc)}\n{output[-2000:]}")
    return Simulation(
        output=output,
        status=status,
        measurements=_measurements(events, text, layout),
        cycles=cycles,
        free_ram=lowest_sp + 1 - layout.static_end,
        eeprom=cells.read_bytes(),
        eeprom_writes=writes,
        finished=reason == "exit",
    )


def simulate(
    core: str,
    elf: Path,
    *,
    eeprom: bytes | None = None,
    uart_input: bytes = b"",
    cut_power_at: int | None = None,
    max_cycles: int = MAX_CYCLES,
) -> Simulation:
    """Run an image from reset, at 16 MHz. What it sends on UART0 counts as output.

    `eeprom` replaces the image's own EEPROM section; cells past its end are erased. Running for
    `cut_power_at` cycles ends the run quietly, where running for `max_cycles` is a RigError.
    """
    with _command(core, elf, eeprom, cut_power_at or max_cycles, -1) as (command, cells):
        done = subprocess.run(command, input=uart_input, capture_output=True, check=False)
        return _outcome(elf, done.stdout, done.stderr, cells, cut_power_at is not None)


class Board:
    """A running board, whose UART0 is the pseudo-terminal `port`."""

    def __init__(self, port: str) -> None:
        self.port = port
        self.result: Simulation | None = None
        """Set once the board is switched off."""


@contextmanager
def serial_board(core: str, elf: Path, *, eeprom: bytes | None = None) -> Iterator[Board]:
    """Run an image in the background until the block ends.

    While its receiver is on and idle, it runs no faster than real time. Bytes sent to it wait until
    it can take them, where a real UART would drop them.
    """
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    os.set_blocking(ours, False)
    board = Board(os.ttyname(theirs))
    with (
        _command(core, elf, eeprom, 0, ours) as (command, cells),
        tempfile.TemporaryFile() as text,
        tempfile.TemporaryFile() as report,
        os.fdopen(ours, "rb"),
        os.fdopen(theirs, "rb"),
        subprocess.Popen(command, stdout=text, stderr=report, pass_fds=[ours]) as runner,
    ):
        try:
            yield board
        finally:
            runner.terminate()
        runner.wait()
        text.seek(0)
        report.seek(0)
        board.result = _outcome(elf, text.read(), report.read(), cells, may_be_cut=True)

"""The simulated oscilloscope: it adds noise to bit flips, and saves them as .trs files."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pqlizard.lab import trs
from pqlizard.lab.trs import Bytes, TraceSet

Flips = NDArray[np.uint16]
"""A row for each trace, and a column for each cycle or instruction."""
Batch = tuple[Bytes, Flips]


def generator(name: str) -> np.random.Generator:
    """Each name has a stream of its own, so that every experiment repeats exactly."""
    return np.random.default_rng(zlib.crc32(name.encode()))


def ladder(most: int) -> list[int]:
    """The numbers of traces at which an attack is judged."""
    steps = {round(10**power * step) for power in range(7) for step in (1, 1.5, 2, 3, 4, 5, 7)}
    return [*sorted(step for step in steps if step < most), most]


def traces_needed(outcomes: Iterable[tuple[int, bool]]) -> int | None:
    """The number of traces from which an attack succeeded at every later step too."""
    needed = None
    for count, success in outcomes:
        needed = (needed or count) if success else None
    return needed


@dataclass(frozen=True)
class Scope:
    folder: Path
    noise: float
    """The standard deviation of the noise, in bit flips."""

    def record(self, name: str, batches: Iterable[Batch]) -> TraceSet:
        rng = generator(f"noise of {name}")

        def noisy() -> Iterator[tuple[Bytes, NDArray[np.int16]]]:
            for data, flips in batches:
                noise = self.noise * rng.standard_normal(flips.shape, np.float32)
                yield data, np.rint(flips + noise).astype(np.int16)

        self.folder.mkdir(parents=True, exist_ok=True)
        description = f"pqlizard, simulated: {name}, noise {self.noise:.2f}"
        return trs.write(self.file(name, ".trs"), noisy(), description)

    def file(self, name: str, suffix: str) -> Path:
        return self.folder / f"{name.replace('/', '-').replace(' ', '-')}{suffix}"

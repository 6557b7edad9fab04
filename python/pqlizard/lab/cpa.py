"""Correlation power analysis of a trace set, on one round of each trace or on all of them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scared import CPAAlternativeDistinguisher

from pqlizard.errors import InputError
from pqlizard.lab.models import Model
from pqlizard.lab.trs import Bytes, Samples, TraceSet

FALSE_ALARM = 0.001
"""The chance that traces with no leak pass the threshold at any guess and sample."""
MAX_CELLS = 1 << 25
"""The limit on guesses times samples, which alone sets the memory used."""
_CHUNK_CELLS = 1 << 22


@dataclass(frozen=True)
class Rounds:
    """The window comes again every `period` samples, once for each round of the core."""

    period: int
    align: bool = False
    """Rotate each trace's window to match the first trace's, which undoes a random first term."""


@dataclass(frozen=True)
class Correlation:
    values: NDArray[np.float32]
    """A row for each guess, and a column for each sample of the window."""
    window: range
    traces: int
    observations: int

    @property
    def threshold(self) -> float:
        """Fisher's bound on chance correlations, with a union bound over all the values."""
        z = -NormalDist().inv_cdf(FALSE_ALARM / (2 * self.values.size))
        return math.tanh(z / math.sqrt(self.observations - 3)) if self.observations > 3 else 1.0

    @property
    def peaks(self) -> NDArray[np.float32]:
        """Each guess's largest magnitude."""
        return np.asarray(np.abs(self.values).max(axis=1))

    def best(self, count: int) -> list[tuple[int, int, float]]:
        """The guess, sample and correlation of the highest peaks."""
        guesses = np.argsort(-self.peaks, kind="stable")[:count]
        columns = np.abs(self.values[guesses]).argmax(axis=1)
        return [
            (int(guess), self.window[column], float(self.values[guess, column]))
            for guess, column in zip(guesses, columns, strict=True)
        ]

    def findings(self) -> set[int]:
        """The guesses that lead at some sample and pass the threshold there."""
        sizes = np.abs(self.values)
        return set(sizes.argmax(axis=0)[sizes.max(axis=0) > self.threshold].tolist())


def correlate(
    source: TraceSet,
    model: Model,
    window: range | None = None,
    *,
    rounds: Rounds | None = None,
    data_offset: int = 0,
    counts: Iterable[int] = (),
) -> Iterator[Correlation]:
    """Reads the traces once, and gives the result after each of `counts`, or after all."""
    window = source.window(window)
    _check(source, model, window, data_offset)
    folder = _Folder(source, model, window, rounds) if rounds else None
    sums = CPAAlternativeDistinguisher("float32")
    chunk = max(1, _CHUNK_CELLS // max(model.guesses, len(window)))
    origin = None
    done = 0
    for count in [min(count, source.traces) for count in counts] or [source.traces]:
        for data, samples in source.batches(folder.span if folder else window, range(done, count)):
            data = data[:, data_offset : data_offset + model.data_bytes]
            for inputs, rows in folder.fold(data, samples) if folder else [(data, samples)]:
                # Counting from the first means keeps a large offset from swamping the sums.
                origin = rows.mean(axis=0) if origin is None else origin
                for first in range(0, len(rows), chunk):
                    predictions = model.predict(inputs[first : first + chunk])
                    # Given this type and order, scared neither copies nor compiles anything.
                    sums.update(
                        np.asfortranarray(rows[first : first + chunk] - origin),
                        np.asfortranarray(predictions.T, np.float32),
                    )
        done = count
        with np.errstate(divide="ignore", invalid="ignore"):
            values = np.nan_to_num(sums.compute(), copy=False, posinf=0, neginf=0)
        yield Correlation(values, window, done, sums.processed_traces)


def _check(source: TraceSet, model: Model, window: range, data_offset: int) -> None:
    if data_offset + model.data_bytes > source.data_bytes:
        raise InputError(
            f"{source.path} has {source.data_bytes} data bytes a trace, but at n = {model.n} "
            f"this model needs {model.data_bytes} bytes of ciphertext from byte {data_offset}"
        )
    if model.guesses * len(window) > MAX_CELLS:
        raise InputError(
            f"with {model.guesses:,} guesses, the window may have at most "
            f"{MAX_CELLS // model.guesses:,} samples, not {len(window):,}; choose a narrower one"
        )


class _Folder:
    """Cuts a whole trace into its rounds, each with c1 rotated as that round sees it."""

    def __init__(self, source: TraceSet, model: Model, window: range, rounds: Rounds) -> None:
        if model.stride is None:
            raise InputError("this model fits only the first round, so it takes no period")
        if len(window) > rounds.period:
            raise InputError(f"the window must lie within one period of {rounds.period} samples")
        self._align, self._width, self._stride = rounds.align, len(window), model.stride
        self._step = rounds.period * model.stride // model.lanes
        self._count = min(model.n // model.stride, (source.samples - window.stop) // self._step + 1)
        self.span = range(window.start, window.stop + (self._count - 1) * self._step)
        self._reference: NDArray[np.complex128] | None = None

    def fold(self, data: Bytes, samples: Samples) -> Iterator[tuple[Bytes, Samples]]:
        for c1, trace in zip(data, samples, strict=True):
            rotations = sliding_window_view(np.tile(c1, 2), len(c1))[:: self._stride]
            rows = sliding_window_view(trace, self._width)[:: self._step]
            yield rotations[: self._count], self._aligned(rows) if self._align else rows

    def _aligned(self, rows: Samples) -> Samples:
        """The mean round depends on the key alone, so it shows where each trace began."""
        profile = rows.mean(axis=0, dtype=np.float64)
        # The edges of a round are busy wherever it began; the median keeps them from deciding.
        spread = np.median(np.abs(profile - np.median(profile)))
        spectrum = np.fft.rfft(np.clip(profile - np.median(profile), -3 * spread, 3 * spread))
        if self._reference is None:
            self._reference = spectrum
        match = np.fft.irfft(self._reference * spectrum.conj(), self._width)
        return np.roll(rows, int(match.argmax()), axis=1)

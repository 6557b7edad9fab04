"""Runs the Verilated cores on keys and ciphertexts, a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bench.leakage.scope import Batch, Flips
from pqlizard.lab.progress import progress_bar
from rigs.rtl import DESIGNS, Operation, trace
from rigs.rtl.layout import NEGATIVE
from rigs.rtl.traces import Traces

PLATFORM = "xc6s"
Q = 1024
FIRST_TERM = 4
"""The cycle in which a paper's core adds the first term. The word of c1 comes a cycle earlier."""
_BATCH_TRACES = 4000

Terms = NDArray[np.uint16]
"""Keys, as positions with the NEGATIVE bit, in the order in which a sparse core takes them."""


@dataclass(frozen=True)
class Setup:
    design: str
    n: int = 1024
    weight: int = 128
    length: int | None = None
    """Coefficients to compute; all n by default."""
    cycles: int | None = None
    """Cycles to record; all by default."""
    load: bool = False
    """Whether to record the loading and the reading of results too."""
    random: bool = True
    """Without randomness the entropy port holds zero, and so does one share of each secret."""
    operation: Operation = Operation.DECRYPT

    @property
    def lanes(self) -> int:
        return DESIGNS[self.design].core

    def keys(self, rng: np.random.Generator, count: int) -> Terms:
        everywhere = np.broadcast_to(np.arange(self.n, dtype=np.uint16), (count, self.n))
        positions = rng.permuted(everywhere, axis=1)[:, : self.weight]
        signs = rng.integers(2, size=positions.shape, dtype=np.uint16)
        return np.asarray(positions | NEGATIVE * signs)

    def run(
        self, rng: np.random.Generator, keys: Terms, v: NDArray[np.uint8], w: NDArray[np.integer]
    ) -> Traces:
        """Computes key·v + w for each row."""
        u: NDArray[np.uint16] = keys
        if DESIGNS[self.design].masked:
            dense = np.zeros(v.shape, np.uint16)
            np.put_along_axis(dense, keys % NEGATIVE, np.where(keys & NEGATIVE, Q - 1, 1), axis=1)
            u = self._shares(rng, dense, self.random)
            w = self._shares(rng, w, self.random and self.operation != Operation.DECRYPT)
        return trace(
            *(self.design, u, v, w),
            operation=self.operation,
            length=self.length,
            cycles=self.cycles,
            load=self.load,
            seed=int(rng.integers(1 << 32)),
            zero_random=not self.random,
        )

    def decryptions(self, rng: np.random.Generator, key: Terms, count: int) -> Iterator[Batch]:
        """Random ciphertexts under one key. The data is c1, and the first word of c2."""
        for size in self.batches(count):
            ciphertexts = rng.integers(256, size=(size, 2 * self.n), dtype=np.uint8)
            c1, c2 = np.split(ciphertexts, 2, axis=1)
            traces = self.run(rng, np.tile(key, (size, 1)), c1, c2)
            yield ciphertexts[:, : self.n + 4], whole_chip(traces)

    def batches(self, count: int) -> Iterator[int]:
        with progress_bar(count, "traces", self.design) as bar:
            for done in range(0, count, _BATCH_TRACES):
                yield (size := min(_BATCH_TRACES, count - done))
                bar.update(size)

    @staticmethod
    def _shares(
        rng: np.random.Generator, values: NDArray[np.integer], random: bool
    ) -> NDArray[np.uint16]:
        mask = rng.integers(Q if random else 1, size=values.shape, dtype=np.uint16)
        return np.stack([(values - mask) % Q, mask], axis=1).astype(np.uint16)


def whole_chip(traces: Traces) -> Flips:
    return traces.registers + traces.data + traces.address

"""Leakage models: the bits that each guess at the secret predicts will flip.

A trace's data is its ciphertext as the multiplier holds it: the n bytes of c1, then c2.
Round k/lanes of a sparse core starts from c2[k], and adds ±c1[k − position] for each term of s.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pqlizard.lab.trs import Bytes

WORD_BYTES = 4
Predictions = NDArray[np.uint8] | NDArray[np.float32]
"""A row for each guess, and a column for each trace."""


@dataclass(frozen=True)
class Model(ABC):
    n: int = 1024
    lanes: int = 1
    """Coefficients that the core adds in one cycle."""

    @property
    @abstractmethod
    def guesses(self) -> int: ...

    @property
    def data_bytes(self) -> int:
        return self.n

    @property
    def stride(self) -> int | None:
        """The model fits every round whose k is a multiple of this; None means k = 0 alone."""
        return None

    @abstractmethod
    def predict(self, data: Bytes) -> Predictions:
        """Predictions for round 0. A later round is the same with c1 rotated."""

    @abstractmethod
    def describe(self, guess: int) -> str: ...


class Accumulator(Model):
    """The hardware paper's equation (5), summed over the lanes: the first term meets c2.

    A guess is sign·n + position, with sign 0 for +1.
    """

    @property
    def guesses(self) -> int:
        return 2 * self.n

    @property
    def data_bytes(self) -> int:
        return self.n + self.lanes

    def predict(self, data: Bytes) -> Predictions:
        n, lanes = self.n, self.lanes
        c1, c2 = np.split(np.ascontiguousarray(data.T), [n])
        added, subtracted = np.zeros((2, n, len(data)), np.uint8)
        for offset in range(lanes):
            for lane in range(lanes):
                # Lanes below the offset belong to earlier coefficients, and start from zero.
                start = c2[lane - offset] if lane >= offset else np.uint8(0)
                added[offset::lanes] += np.bitwise_count(start ^ (start + c1[lane::lanes]))
                subtracted[offset::lanes] += np.bitwise_count(start ^ (start - c1[lane::lanes]))
        # Decryption subtracts c1·s, but every position except 0 wraps round and is negated.
        return np.concatenate([subtracted[:1], added[:0:-1], added[:1], subtracted[:0:-1]])

    def describe(self, guess: int) -> str:
        return f"{'+-'[guess // self.n]}1 at position {guess % self.n}"


class Operand(Model):
    """The mean flips when c1's coefficients are added to sums that nobody knows.

    It fits every term of every round. Guess g is the position g·lanes, rounded up.
    """

    @property
    def guesses(self) -> int:
        return self.n // self.lanes

    @property
    def stride(self) -> int:
        return self.lanes

    @cached_property
    def _mean_flips(self) -> NDArray[np.float32]:
        values = np.arange(256, dtype=np.uint8)
        flips = np.bitwise_count(values ^ (values + values[:, None]))
        return np.asarray(flips.mean(axis=1), np.float32)

    def predict(self, data: Bytes) -> Predictions:
        flips = self._mean_flips[data.T].reshape(self.guesses, self.lanes, len(data))
        return np.asarray(flips.sum(axis=1)[-np.arange(self.guesses)], np.float32)

    def describe(self, guess: int) -> str:
        return _positions(guess, self.lanes, self.n)


class Bus(Model):
    """The flips on the memory's data bus between the words of c1 that two terms read.

    A guess is a pair of positions, each rounded up to a whole word.
    """

    @cached_property
    def pairs(self) -> NDArray[np.intp]:
        return np.transpose(np.triu_indices(self.n // WORD_BYTES, 1))

    @property
    def guesses(self) -> int:
        return len(self.pairs)

    @property
    def stride(self) -> int:
        return WORD_BYTES

    def predict(self, data: Bytes) -> Predictions:
        words = np.ascontiguousarray(data).view(np.uint32).T
        words = np.ascontiguousarray(words[-np.arange(len(words))])
        return np.concatenate(
            [np.bitwise_count(word ^ words[i + 1 :]) for i, word in enumerate(words)]
        )

    def describe(self, guess: int) -> str:
        return " and ".join(_positions(int(word), WORD_BYTES, self.n) for word in self.pairs[guess])


def _positions(group: int, size: int, n: int) -> str:
    last = group * size
    return f"position {last}" if size == 1 else f"positions {(last - size + 1) % n} to {last}"


MODELS: dict[str, type[Model]] = {"accumulator": Accumulator, "operand": Operand, "bus": Bus}

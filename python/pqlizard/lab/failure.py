"""Exact decryption failure rates, averaged over keys, by convolving the error's terms.

An error is counted in halves, modulo 2q, because the centred decoder subtracts halves.
Convolutions are direct: every term is positive, so the far tails keep their precision,
which a Fourier transform would drown at 2^-53.
"""

import functools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pqlizard.lab.parameters import BinaryRing, Lizard

Law = NDArray[np.float64]
"""Probabilities of the errors -m to m, in halves; zero is in the middle."""

FLOOR = 2.0**-900
"""Smaller rates come too near to underflow, and are given as zero."""


@dataclass(frozen=True)
class Rate:
    bit: float
    """The chance that one bit is decoded wrongly, exact."""
    message: float
    """The union bound over a message's bits."""

    @property
    def log2(self) -> float | None:
        """The message's rate as a power of two, or None below FLOOR."""
        return math.log2(self.message) if self.message else None


def failure_rate(parameters: Lizard | BinaryRing, *, centred: bool) -> Rate:
    if isinstance(parameters, BinaryRing):
        bit, bits = _binary_ring(parameters, centred), parameters.n
    else:
        bit, bits = _lizard(parameters, centred), parameters.message_bits
    bit = bit if bit >= FLOOR else 0.0
    return Rate(bit, min(1.0, bit * bits))


def _lizard(scheme: Lizard, centred: bool) -> float:
    """The error is e·r + f2 − f1·s, where f1 and f2 come from rounding c1 and c2."""
    q = 1 << scheme.log_q
    e_r = _noise_sum(scheme.noise_magnitudes, scheme.weight_r, q)
    f1 = _either_sign(_rounding(q >> scheme.log_p, centred))
    f2 = _rounding(q >> scheme.log_p2, centred)
    terms, chance = scheme.secret_terms
    f1_s = _sum_of(terms, _sometimes(chance, f1), q)
    return _wrong(_add(_add(e_r, f1_s, q), f2, q), q)


@functools.lru_cache(maxsize=1)  # Both decoders need the same one.
def _noise_sum(magnitudes: tuple[float, ...], count: int, q: int) -> Law:
    noise = _either_sign(_law(2 * np.arange(len(magnitudes)), np.array(magnitudes)))
    return _sum_of(count, noise, q)


def _binary_ring(scheme: BinaryRing, centred: bool) -> float:
    """The error is e1·r1 + e2·r2 + e3, less its mean for this key or its mean over all keys."""
    n, q = scheme.n, 1 << scheme.log_q
    half = _law(np.array([-1, 1]), np.array([0.5, 0.5]))
    if centred:
        return _wrong(_add(_sum_of(2 * n, _sometimes(0.5, half), q), half, q), q)

    # Two products of bits, one from each key polynomial, less their mean of one half.
    pair = _law(np.array([-1, 1, 3]), np.array([9, 6, 1]) / 16)
    sums = [np.ones(1)]
    for _ in range(n):
        sums.append(_add(sums[-1], pair, q))
    # Coefficient i adds i + 1 pairs and, as X^n = −1, subtracts the others.
    errors = (_add(_add(sums[i + 1], sums[n - 1 - i][::-1], q), half, q) for i in range(n))
    return math.fsum(_wrong(error, q) for error in errors) / n


def _law(values: NDArray[np.int_], probabilities: NDArray[np.float64]) -> Law:
    reach = int(np.abs(values).max())
    return np.bincount(values + reach, probabilities, 2 * reach + 1).astype(np.float64)


def _values(law: Law) -> NDArray[np.int_]:
    return np.arange(len(law)) - len(law) // 2


def _rounding(step: int, centred: bool) -> Law:
    """Rounding to a multiple of step adds one of 1 − step/2, ..., step/2: one half on average."""
    errors = 2 * (step // 2 - np.arange(step)) - (centred and step > 1)
    return _law(errors, np.full(step, 1 / step))


def _either_sign(law: Law) -> Law:
    return (law + law[::-1]) / 2


def _sometimes(chance: float, law: Law) -> Law:
    mixed = chance * law
    mixed[len(law) // 2] += 1 - chance
    return mixed


def _add(first: Law, second: Law, q: int) -> Law:
    total = np.convolve(first, second).astype(np.float64, copy=False)
    kept = total > 0
    return _law((_values(total)[kept] + q) % (2 * q) - q, total[kept])


def _sum_of(count: int, law: Law, q: int) -> Law:
    total = np.ones(1)
    for bit in f"{count:b}":
        total = _add(total, total, q)
        if bit == "1":
            total = _add(total, law, q)
    return total


def _wrong(error: Law, q: int) -> float:
    """A bit survives an error from −q/4 up to, but not including, q/4."""
    halves = _values(error)
    return float(error[(halves < -q // 2) | (halves >= q // 2)].sum())

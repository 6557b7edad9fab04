"""Counts wrong bits in real encryptions, as a check on the exact failure rates.

Every message has a key of its own. A matrix set runs as a ring of its dimension, in which a
bit's error has the same terms.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pqlizard.lab.parameters import BinaryRing, Lizard
from pqlizard.lab.progress import progress_bar

Polynomials = NDArray[np.int64]
"""One polynomial in each row."""

_BATCH_COEFFICIENTS = 1 << 18


@dataclass(frozen=True)
class Count:
    bits: int
    plain: int
    centred: int


def count_wrong_bits(parameters: Lizard | BinaryRing, messages: int, seed: int = 0) -> Count:
    rng = np.random.default_rng(seed)
    batch = max(1, _BATCH_COEFFICIENTS // parameters.n)
    bits = plain = centred = 0
    with progress_bar(messages, "messages") as bar:
        for done in range(0, messages, batch):
            shape = (min(batch, messages - done), parameters.n)
            if isinstance(parameters, BinaryRing):
                sent, *halves = _binary_ring(parameters, shape, rng)
            else:
                sent, *halves = _lizard(parameters, shape, rng)
            q = 1 << parameters.log_q
            wrong = [int(((w + q // 2) // q % 2 != sent).sum()) for w in halves]
            bits, plain, centred = bits + sent.size, plain + wrong[0], centred + wrong[1]
            bar.update(shape[0])
    return Count(bits, plain, centred)


def _lizard(scheme: Lizard, shape: tuple[int, int], rng: np.random.Generator) -> list[Polynomials]:
    """The message, and what the plain and the centred decoder see, in halves."""
    q = 1 << scheme.log_q
    step1, step2 = q >> scheme.log_p, q >> scheme.log_p2

    def signs() -> Polynomials:
        return 2 * rng.integers(2, size=shape) - 1

    def fixed_weight(weight: int) -> Polynomials:
        return rng.permuted(signs() * (np.arange(scheme.n) < weight), axis=1)

    terms, chance = scheme.secret_terms
    s = fixed_weight(terms) * (rng.random(shape) < chance)
    e = signs() * rng.choice(len(scheme.noise_magnitudes), shape, p=scheme.noise_magnitudes)
    a, r = rng.integers(q, size=shape), fixed_weight(scheme.weight_r)
    message = rng.integers(2, size=shape)

    b = (_product(a, s) + e) % q
    c1 = (_product(a, r) + step1 // 2) % q // step1
    c2 = (_product(b, r) + q // 2 * message + step2 // 2) % q // step2
    plain = 2 * (step2 * c2 - step1 * _product(c1, s))
    return [message, plain, plain - (step2 > 1) + (step1 > 1) * _product(np.ones_like(s), s)]


def _binary_ring(
    scheme: BinaryRing, shape: tuple[int, int], rng: np.random.Generator
) -> list[Polynomials]:
    q = 1 << scheme.log_q
    a = rng.integers(q, size=shape)
    r1, r2, e1, e2, e3, message = rng.integers(2, size=(6, *shape))

    p = (r1 - _product(a, r2)) % q
    c1 = (_product(a, e1) + e2) % q
    c2 = (_product(p, e1) + e3 + q // 2 * message) % q
    halves = 2 * (_product(c1, r2) + c2)
    mean_over_keys = 2 * np.arange(scheme.n) - (scheme.n - 3)
    mean_of_key = _product(np.ones_like(a), r1 + r2) + 1
    return [message, halves - mean_over_keys, halves - mean_of_key]


def _product(u: Polynomials, v: Polynomials) -> Polynomials:
    """u·v modulo X^n + 1. One factor is small, so doubles hold the result exactly."""
    n = u.shape[1]
    full = np.rint(np.fft.irfft(np.fft.rfft(u, 2 * n) * np.fft.rfft(v, 2 * n))).astype(np.int64)
    return full[:, :n] - full[:, n:]

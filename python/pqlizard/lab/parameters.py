"""What a failure rate depends on, taken from the library or given by the user."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pqlizard.errors import InputError
from pqlizard.registry import get_scheme, schemes
from pqlizard.research import brlwe

MAX_N = 1 << 13
MAX_BINARY_N = 1 << 10
MAX_LOG_Q = 13
MAX_NOISE = 255


@dataclass(frozen=True)
class Lizard:
    """A ring or a matrix set. The secret has a fixed weight or, if that is None, a density."""

    n: int
    log_q: int
    log_p: int
    log_p2: int
    message_bits: int
    weight_s: int | None
    density_s: float | None
    weight_r: int
    noise_magnitudes: tuple[float, ...]
    """The chances of |e| = 0, 1, 2 and so on."""

    def __post_init__(self) -> None:
        _within("n", self.n, 1, MAX_N)
        _within("log q", self.log_q, 2, MAX_LOG_Q)
        _within("log p", self.log_p, 1, self.log_q)
        _within("log p2", self.log_p2, 1, self.log_q)
        _within("the message's bits", self.message_bits, 1, MAX_N)
        _within("the weight of r", self.weight_r, 0, self.n)
        _within("the largest noise", len(self.noise_magnitudes) - 1, 0, MAX_NOISE)
        if self.weight_s is not None and self.density_s is None:
            _within("the weight of s", self.weight_s, 0, self.n)
        elif self.density_s is not None and self.weight_s is None:
            _within("the density of s", self.density_s, 0, 1)
        else:
            raise InputError("s has a weight or a density: give just one")

    @property
    def secret_terms(self) -> tuple[int, float]:
        """How many coefficients of s may be nonzero, and the chance that each one is."""
        return (self.weight_s or 0, 1) if self.density_s is None else (self.n, self.density_s)


@dataclass(frozen=True)
class BinaryRing:
    """Binary Ring-LWE."""

    n: int
    log_q: int

    def __post_init__(self) -> None:
        _within("n", self.n, 1, MAX_BINARY_N)
        _within("log q", self.log_q, 2, MAX_LOG_Q)


_BINARY_RINGS = {f"brlwe{n}": n for n in brlwe.SIZES}


def names() -> list[str]:
    return [*(scheme.name for scheme in schemes()), *_BINARY_RINGS]


def of(name: str, **changes: Any) -> Lizard | BinaryRing:
    """The library's parameters for that scheme, with any of them replaced."""
    if name not in names():
        raise InputError(f"unknown scheme {name[:32]!r} (choose from {', '.join(names())})")
    if name in _BINARY_RINGS:
        if changes.keys() - {"n", "log_q"}:
            raise InputError(f"{name} has only n and log q to change")
        return replace(BinaryRing(_BINARY_RINGS[name], brlwe.Q.bit_length() - 1), **changes)
    found = get_scheme(name).parameters
    lizard = Lizard(
        n=found.n,
        log_q=found.log_q,
        log_p=found.log_p,
        log_p2=found.log_p2,
        message_bits=found.message_bits,
        weight_s=None if found.sparsity else found.weight_s,
        density_s=2 / found.sparsity if found.sparsity else None,
        weight_r=found.weight_r,
        noise_magnitudes=table_noise(found.noise_table, found.noise_bits - 1),
    )
    return replace(lizard, **changes)


def is_centred(name: str) -> bool:
    """Whether the library decodes that scheme with the centred decoder."""
    return name in _BINARY_RINGS or bool(get_scheme(name).parameters.centred)


def table_noise(table: Sequence[int], bits: int) -> tuple[float, ...]:
    """The magnitude is the number of entries below a uniform value of that many bits."""
    _within("the noise's bits", bits, 0, 32)
    edges = [-1, *table, (1 << bits) - 1]
    chances = tuple((high - low) / (1 << bits) for low, high in itertools.pairwise(edges))
    if min(chances) < 0:
        raise InputError(f"the noise table must ascend from 0 and stay below 2^{bits}")
    return chances


def binomial_noise(eta: int) -> tuple[float, ...]:
    """The difference of two sums of eta random bits."""
    _within("eta", eta, 0, MAX_NOISE)
    return tuple(math.comb(2 * eta, eta + k) * (2 if k else 1) / 4**eta for k in range(eta + 1))


def _within(name: str, value: float, low: int, high: int) -> None:
    if not low <= value <= high:
        raise InputError(f"{name} must be from {low} to {high}, not {value}")

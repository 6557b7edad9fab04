"""Operands for the coprocessor, and what the model makes of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from model.native import multiply
from rigs.rtl import Operation
from rigs.rtl.layout import NEGATIVE


@dataclass
class Problem:
    operation: Operation
    terms: np.ndarray
    v: np.ndarray
    w: np.ndarray  # e, m or c2

    @classmethod
    def random(cls, rng, operation, n, weight):
        terms = rng.choice(n, weight, replace=False) + NEGATIVE * rng.integers(2, size=weight)
        low, high = {Operation.KEYGEN: (-32, 32), Operation.DECRYPT: (0, 256)}.get(
            operation, (0, 2)
        )
        v = rng.integers(256 if operation == Operation.DECRYPT else 1024, size=n)
        return cls(operation, terms, v, rng.integers(low, high, size=n))

    @property
    def modulus(self):
        return 256 if self.operation == Operation.DECRYPT else 1024

    @property
    def dense(self):
        u = np.zeros(len(self.v), int)
        u[self.terms % NEGATIVE] = np.where(self.terms & NEGATIVE, -1, 1)
        return u

    @cached_property
    def expected(self):
        """The hardware paper's Table 2."""
        product = np.array(multiply(self.dense.tolist(), self.v.tolist()))
        return {
            Operation.KEYGEN: product + self.w,
            Operation.ENCRYPT1: product + 2,
            Operation.ENCRYPT2: product + 512 * self.w + 2,
            Operation.DECRYPT: self.w - product,
        }[self.operation] % self.modulus

    def operands(self, design, rng):
        if not design.masked:
            return self.terms, self.v, self.w
        w = 512 * self.w if self.operation == Operation.ENCRYPT2 else self.w
        return split(rng, self.dense), self.v, split(rng, w)

    def combine(self, design, result):
        return result.sum(axis=-2) % self.modulus if design.masked else result

    def load(self, device, length=None):
        device.configure(len(self.v), len(self.terms), length or len(self.v))
        device.load(self.operation, *self.operands(device.design, np.random.default_rng(1)))

    def solve(self, device, length=None):
        """The device's answer, and its cycles."""
        self.load(device, length)
        cycles = device.run(self.operation)
        return self.combine(device.design, device.results(length or len(self.v))), cycles


def split(rng, values):
    mask = rng.integers(1024, size=values.shape)
    return np.stack([mask, (values - mask) % 1024], axis=-2)

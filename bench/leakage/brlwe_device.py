"""A simulated Cortex-M0 that decrypts one Binary Ring-LWE ciphertext, over and over."""

from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import rigs
from bench.leakage.cortex import Run, Tracer
from bench.leakage.scope import generator

CORE = "cortex-m0"
N = 256
MULTIPLIERS = ("schoolbook", "karatsuba3")
"""The library's default, and the paper's choice."""

_KERNEL = "pqlizard_brlwe_sum_rows"
_FETCH_ROW = 0xC804  # ldm r0!, {r2}
_LEAD_IN = 5  # A row's first instructions depend on the row before it.
_POOL_BYTES = 2048
_IO = np.dtype(
    [
        *(("three_parts", "u1"), ("shuffle", "u1"), ("key", "u1", N // 4)),
        *(("ciphertext", "u1", 2 * N), ("pool", "u1", _POOL_BYTES)),
        *(("failed", "u1"), ("message", "u1", N // 8), ("terms", "u1", 16)),
    ]
)

Bits = NDArray[np.uint8]


class Shuffle(IntEnum):
    FRESH = 0
    ONCE = 1
    NONE = 2


class Device:
    """Its traces cover the multiplier's inner loop, which adds up rows: c1 times a key factor.

    The shuffle's own time varies. Leaving it out grants the attacker a perfect alignment.
    """

    def __init__(self, multiplier: str) -> None:
        source = Path(__file__).with_name("brlwe_firmware.c")
        self._tracer = Tracer(rigs.build(CORE, [source], ["PQLIZARD_RESEARCH"]))
        self._kernel = self._tracer.functions[_KERNEL]
        self._rng = generator(f"brlwe {multiplier}")
        self._io = np.zeros((), _IO)
        self._io["three_parts"] = MULTIPLIERS.index(multiplier)
        self.ciphertext = self._rng.integers(256, size=2 * N, dtype=np.uint8)

        run = self._decrypt(self.key(), Shuffle.NONE)
        self.terms = np.trim_zeros(np.frombuffer(run.output, _IO)["terms"][0])
        """For each sub-product, the parts of the key that it sums, as a mask."""
        self.parts = int(self.terms.max()).bit_length()
        self.row_bits = 2 * self.parts
        """A row takes two coefficients from each part, which are neighbouring bits of the key."""
        self.row_samples = self._find_rows(run.addresses[self._in_kernel(run)])
        """For each sub-product and each row in the order of running, the samples that show it."""

    def key(self) -> Bits:
        """A new private key: the bits of r1 and of r2. Decryption multiplies by r2."""
        return self._rng.integers(2, size=(2, N), dtype=np.uint8)

    def trace(self, key: Bits, shuffle: Shuffle) -> NDArray[np.uint16]:
        run = self._decrypt(key, shuffle)
        return run.flips[self._in_kernel(run)]

    def message(self, key: Bits, shuffle: Shuffle) -> bytes:
        return np.frombuffer(self._decrypt(key, shuffle).output, _IO)["message"].tobytes()

    def _decrypt(self, key: Bits, shuffle: Shuffle) -> Run:
        self._io["shuffle"], self._io["ciphertext"] = shuffle, self.ciphertext
        self._io["key"] = np.packbits(key, bitorder="little")
        self._io["pool"] = self._rng.integers(256, size=_POOL_BYTES)
        run = self._tracer.run(self._io.tobytes())
        if np.frombuffer(run.output, _IO)["failed"][0]:
            raise rigs.RigError("the firmware could not decrypt")
        return run

    def _in_kernel(self, run: Run) -> NDArray[np.bool_]:
        return (run.addresses >= self._kernel.start) & (run.addresses < self._kernel.stop)

    def _find_rows(self, addresses: NDArray[np.uint32]) -> NDArray[np.intp]:
        """Each row runs once for each window of the product, in the same order."""
        code = np.frombuffer(self._tracer.read(self._kernel.start, len(self._kernel)), "<u2")
        starts = np.flatnonzero(code[(addresses - self._kernel.start) // 2] == _FETCH_ROW)
        rows = -(-N // self.row_bits)
        by_row = starts.reshape(len(self.terms), -1, rows).transpose(0, 2, 1)
        samples = by_row[..., None] + np.arange(_LEAD_IN, np.diff(starts).min())
        return samples.reshape(len(self.terms), rows, -1)

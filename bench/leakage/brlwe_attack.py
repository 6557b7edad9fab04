"""A template attack on the rows of a shuffled multiplication.

Row j loads words of c1, which are public, and multiplies them by a factor from the key. So its
power tells both which row it is and what the factor is, wherever the shuffle has put it. The
factors of row j in all sub-products follow from one pattern: a few neighbouring bits of the key.
"""

import numpy as np
from numpy.typing import NDArray

from bench.leakage.brlwe_device import Bits, Device, N, Shuffle
from pqlizard.lab.trs import Samples

_ITERATIONS = 30

Likelihoods = NDArray[np.float32]
"""How well each observed row fits each (row, pattern)."""


class Attack:
    def __init__(self, device: Device, profiles: int) -> None:
        """Learns each row's mean trace for each factor, from noiseless runs on other keys."""
        self._samples, self._bits = device.row_samples, device.row_bits
        terms, rows, width = self._samples.shape
        patterns, masks = np.arange(1 << self._bits), device.terms[:, None]
        low, high = (np.bitwise_count(masks & patterns >> shift) for shift in (0, device.parts))
        self._factors = low + (device.parts + 1) * high

        sums = np.zeros((terms, rows, int(self._factors.max()) + 1, width))
        counts = np.zeros((*sums.shape[:3], 1))
        for _ in range(profiles):
            key = device.key()
            seen = np.arange(terms)[:, None], np.arange(rows), self._factors[:, self._patterns(key)]
            sums[seen] += device.trace(key, Shuffle.NONE)[self._samples]
            counts[seen] += 1
        means = sums.sum(axis=(1, 2), keepdims=True) / counts.sum(axis=(1, 2), keepdims=True)
        self._templates = ((sums - counts * means) / np.maximum(counts, 1)).astype(np.float32)
        self._signal = (counts * self._templates**2).sum(axis=(1, 2)) / counts.sum(axis=(1, 2))

    def scores(self, trace: Samples) -> NDArray[np.float32]:
        """Log-likelihoods, by sub-product, place in the trace, row and pattern."""
        observed = trace[self._samples]
        observed -= observed.mean(axis=1, keepdims=True)
        # What the templates leave unexplained counts as noise, which differs by instruction.
        variance = observed.var(axis=1).reshape(len(observed), -1)
        noise = np.maximum(variance - self._signal, np.median(variance - self._signal).clip(1))
        weighted = self._templates / noise[:, None, None].astype(np.float32)
        scores = np.einsum("tpi,trfi->tprf", observed, weighted, optimize=True)
        scores -= (weighted * self._templates).sum(axis=3)[:, None] / 2
        return np.take_along_axis(scores, self._factors[:, None, None], axis=3)

    def likelihoods(self, trace: Samples, shuffle: Shuffle) -> Likelihoods:
        scores = self.scores(trace)
        if shuffle != Shuffle.FRESH:  # One place holds the same row in every sub-product.
            scores = scores.sum(axis=0, keepdims=True)
        if shuffle == Shuffle.NONE:
            scores = np.where(np.eye(scores.shape[1], dtype=bool)[..., None], scores, -np.inf)
        scores = scores.reshape(-1, *scores.shape[2:])
        # The floor keeps out subnormal numbers, which are slow.
        return np.asarray(np.exp((scores - scores.max(axis=(1, 2), keepdims=True)).clip(-50)))

    def key(self, likelihoods: Likelihoods) -> Bits:
        """The likeliest r2, by expectation-maximisation over which row each observation was."""
        matrix = likelihoods.reshape(len(likelihoods), -1)
        belief = np.ones(likelihoods.shape[1:], np.float32)
        for _ in range(_ITERATIONS):
            belief *= ((1 / (matrix @ belief.ravel())) @ matrix).reshape(belief.shape)
            belief = (belief / belief.sum(axis=1, keepdims=True)).clip(1e-9)
        bits = np.arange(1 << self._bits)[:, None] >> np.arange(self._bits) & 1
        return np.asarray(belief @ bits > 0.5, np.uint8).ravel()[:N]

    def _patterns(self, key: Bits) -> NDArray[np.int_]:
        padded = np.pad(key[1], (0, -N % self._bits))
        return np.asarray(padded.reshape(-1, self._bits) @ (1 << np.arange(self._bits)))

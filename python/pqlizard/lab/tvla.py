"""Test vector leakage assessment: Welch's t between a fixed and a random group of traces."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scared import TTestThreadAccumulator

from pqlizard.errors import InputError
from pqlizard.lab.trs import TraceSet

THRESHOLD = 4.5
FIXED, RANDOM = 0, 1

Curve = NDArray[np.float64]
"""One value for each sample."""


def t_values(
    source: TraceSet, window: range | None = None, *, order: int = 1, data_offset: int = 0
) -> Curve:
    """The data byte at data_offset gives each trace's group. Order 2 compares variances."""
    window = source.window(window)
    if data_offset >= source.data_bytes:
        raise InputError(
            f"{source.path} has {source.data_bytes} data bytes a trace; "
            f"byte {data_offset} should give the group (0 fixed, 1 random)"
        )
    # Counting from the first trace keeps a large offset from swamping the sums of squares.
    origin = next(source.batches(window, range(1)))[1][0].astype(np.float64)
    fixed, random = _moments(source, window, data_offset, [origin, origin], 1)
    if order > 1:
        means = [origin + fixed.mean, origin + random.mean]
        fixed, random = _moments(source, window, data_offset, means, order)

    variance = sum(group.var / (group.processed_traces - 1) for group in (fixed, random))
    # A sample that never varies gives 0 if the groups agree, and a huge t if they do not.
    t: Curve = (fixed.mean - random.mean) / np.sqrt(np.maximum(variance, 1e-30))
    return t


def confirmed(runs: Sequence[Curve]) -> Curve:
    """The |t| that every run reaches at each sample. A chance peak does not come twice."""
    if len({len(run) for run in runs}) > 1:
        lengths = " and ".join(str(len(run)) for run in runs)
        raise InputError(f"the runs have {lengths} samples; choose a window that both have")
    reached: Curve = np.abs(np.array(runs)).min(axis=0)
    return reached


def _moments(
    source: TraceSet, window: range, data_offset: int, origins: Sequence[Curve], power: int
) -> list[TTestThreadAccumulator]:
    sums = [TTestThreadAccumulator("float64") for _ in (FIXED, RANDOM)]
    for data, samples in source.batches(window):
        groups = data[:, data_offset]
        if groups.max() > RANDOM:
            raise InputError(
                f"{source.path}: data byte {data_offset} should give the group "
                "(0 fixed, 1 random), but holds other values; try another data offset"
            )
        for group in np.unique(groups):
            sums[group].update((samples[groups == group] - origins[group]) ** power)
    for name, group_sums in zip(("fixed", "random"), sums, strict=True):
        if group_sums.processed_traces < 2:
            raise InputError(f"{source.path} needs at least two traces in the {name} group")
        group_sums.compute()
    return sums

"""Cycles from a command to its last result, read from the Verilated design's own counter."""

import numpy as np

from bench.results import Row
from rigs.rtl import DESIGNS, Device, Operation

N, WEIGHT, TURBO_LENGTH = 1024, 128, 256


def _cycles(device: Device, operation: Operation, length: int) -> int:
    rng = np.random.default_rng(0)
    shape = (2, N) if device.design.masked else (N,)
    u = rng.integers(1024, size=shape) if device.design.masked else rng.permutation(N)[:WEIGHT]
    device.configure(N, WEIGHT, length)
    device.load(operation, u, rng.integers(256, size=N), rng.integers(2, size=shape))
    return device.run(operation)


def rows(name: str) -> list[Row]:
    device = Device(name)
    lengths = {name: N} | ({} if DESIGNS[name].paper else {f"{name}/rlizard-turbo": TURBO_LENGTH})
    found = []
    for subject, length in lengths.items():
        runs = {
            "keygen": [(Operation.KEYGEN, N)],
            "encrypt": [(Operation.ENCRYPT1, N), (Operation.ENCRYPT2, length)],
            "decrypt": [(Operation.DECRYPT, length)],
        }
        for operation, steps in runs.items():
            total = sum(_cycles(device, *step) for step in steps)
            found.append(Row("xc6s", subject, operation, "cycles", total))
    return found

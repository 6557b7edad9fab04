"""Python calls, beside the same calls in C and cryptography's ML-KEM-768."""

import ctypes
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.asymmetric.mlkem import MLKEM768PrivateKey

import pqlizard
from bench.results import ROOT, Row, table, values

OPERATIONS = ("keygen", "encaps", "decaps", "encaps-prepared", "decaps-prepared")
PEER = "ml-kem-768/cryptography"
SECONDS = {pqlizard.DEFAULT_SCHEME: 4.0}
OTHER_SECONDS = 0.7

# Processor time, since a busy machine would interrupt the slower peer's batches more often.
clock = time.thread_time_ns

# Yields the nanoseconds that one call of each operation took, over a batch of that many calls.
Batch = Callable[[int], Iterator[float]]


def load_baseline() -> ctypes.CDLL:
    """Links python_baseline.c with the very library that the binding was linked with."""
    build = ROOT / "build" / "extension"
    source = Path(__file__).with_name("python_baseline.c")
    inputs = [f"-I{ROOT / 'include'}", str(source), str(build / "libpqlizard.a")]
    subprocess.run(
        ["cc", "-O2", "-shared", "-fPIC", *inputs, "-o", build / "baseline.so"], check=True
    )
    library = ctypes.CDLL(str(build / "baseline.so"))
    library.baseline_ticks.restype = ctypes.c_uint64
    return library


def c_batch(library: ctypes.CDLL, count: int) -> Iterator[float]:
    for operation in range(len(OPERATIONS)):
        start = clock()
        status = library.baseline_run(operation, count)
        yield (clock() - start) / count
        if status:
            raise RuntimeError(f"{OPERATIONS[operation]} failed in C with status {status}")


def python_batch(generate: Callable[[], Any], count: int) -> Iterator[float]:
    """The first three operations use each key once, and the last two use one key many times.

    Every time includes the loop, and freeing whatever the call made.
    """
    calls = range(count)
    start = clock()
    for _ in calls:
        generate()
    yield (clock() - start) / count

    keys = [generate() for _ in calls]
    publics = [key.public_key() for key in keys]
    start = clock()
    for public in publics:
        public.encapsulate()
    yield (clock() - start) / count

    pairs = [(key, key.public_key().encapsulate()[1]) for key in keys]
    start = clock()
    for key, ciphertext in pairs:
        key.decapsulate(ciphertext)
    yield (clock() - start) / count

    for _ in range(2):
        shared, ciphertext = public.encapsulate()
        if key.decapsulate(ciphertext) != shared:
            raise RuntimeError("the two sides' keys differ")
    start = clock()
    for _ in calls:
        public.encapsulate()
    yield (clock() - start) / count

    start = clock()
    for _ in calls:
        key.decapsulate(ciphertext)
    yield (clock() - start) / count


def interleave(
    batches: dict[str, Batch], count: int, seconds: float
) -> dict[tuple[str, str], float]:
    """Runs the batches in turn for that long, and returns each operation's median."""
    samples = defaultdict(list)
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for name, batch in batches.items():
            for operation, nanoseconds in zip(OPERATIONS, batch(count), strict=True):
                samples[name, operation].append(nanoseconds)
    return {key: statistics.median(times) for key, times in samples.items()}


def measure() -> list[Row]:
    library = load_baseline()
    first_tick, start = library.baseline_ticks(), time.perf_counter_ns()
    rows = []
    for scheme in pqlizard.schemes():
        name = scheme.name
        if library.baseline_select(name.encode()):
            raise RuntimeError(f"{name} failed in C")
        generate = pqlizard.PrivateKey.generate
        batches: dict[str, Batch] = {"c": partial(c_batch, library)}
        if name == pqlizard.DEFAULT_SCHEME:
            batches[name] = partial(python_batch, generate)
            batches[PEER] = partial(python_batch, MLKEM768PrivateKey.generate)
        else:
            batches[name] = partial(python_batch, partial(generate, name))
        count = 2 if scheme.parameters.m else 32
        times = interleave(batches, count, SECONDS.get(name, OTHER_SECONDS))

        rate = (library.baseline_ticks() - first_tick) / (time.perf_counter_ns() - start)
        for (subject, operation), nanoseconds in times.items():
            if subject != "c":
                rows.append(Row("python", subject, operation, "cycles", round(nanoseconds * rate)))
                rows.append(Row("python", subject, operation, "ns", round(nanoseconds)))
            if subject == name:
                extra = round(nanoseconds - times["c", operation])
                rows.append(Row("python", subject, operation, "ns_over_c", extra))
    return rows


def tables() -> dict[str, str]:
    found = values("host")

    def times(subject: str, metric: str = "ns") -> list[float]:
        return [found["python", subject, operation, metric] / 1000 for operation in OPERATIONS]

    def round_trip(subject: str) -> float:
        return sum(times(subject)[:3])

    default = pqlizard.DEFAULT_SCHEME
    subjects = [PEER, *(scheme.name for scheme in pqlizard.schemes())]
    lines: list[list[object]] = [
        [f"`{subject}`", *times(subject), round_trip(PEER) / round_trip(subject)]
        for subject in subjects
    ]
    lines.insert(2, ["of which Python adds", *(f"{t:.2f}" for t in times(default, "ns_over_c"))])
    headers = ["Microseconds", *OPERATIONS, "round trip's speed, times the peer's"]
    return {"python-calls": table(headers, lines)}

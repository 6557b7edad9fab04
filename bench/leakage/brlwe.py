"""Binary Ring-LWE on a Cortex-M0: the traces that its key takes, with and without shuffling."""

import math
from collections import defaultdict
from dataclasses import replace
from statistics import median

import numpy as np

from bench.leakage.brlwe_attack import Attack
from bench.leakage.brlwe_device import CORE, Bits, Device, N, Shuffle
from bench.leakage.scope import Batch, Scope, ladder, traces_needed
from bench.results import Row
from pqlizard.lab import plots, trs
from pqlizard.lab.progress import progress_bar
from pqlizard.lab.trs import Samples, TraceSet

PROFILES, KEYS = 400, 5
TRIALS = {"cpa": (1, 10), "cpa-noisy": (3, 100)}
"""By operation: the noise, as a multiple of the usual, and the traces to try."""
SUBJECTS = {
    # With a single sub-product, one shuffle is a fresh shuffle.
    "schoolbook": {Shuffle.NONE: "brlwe256/unshuffled", Shuffle.FRESH: "brlwe256"},
    "karatsuba3": {
        Shuffle.NONE: "brlwe256/karatsuba3/unshuffled",
        Shuffle.ONCE: "brlwe256/karatsuba3/one-shuffle",
        Shuffle.FRESH: "brlwe256/karatsuba3",
    },
}

Progress = dict[int, int]
"""After each number of traces, how many of the N bits of r2 were right."""


def capture(device: Device, key: Bits, shuffle: Shuffle, traces: int) -> list[Batch]:
    return [(device.ciphertext[None], device.trace(key, shuffle)[None]) for _ in range(traces)]


def recover(source: TraceSet, attack: Attack, key: Bits, shuffle: Shuffle) -> Progress:
    seen = np.concatenate([attack.likelihoods(trace, shuffle) for trace in _traces(source)])
    each = len(seen) // source.traces
    return {
        count: int((attack.key(seen[: count * each]) == key[1]).sum())
        for count in ladder(source.traces)
    }


def _traces(source: TraceSet) -> Samples:
    return np.concatenate([samples for _, samples in source.batches(source.window(None))])


def measure(scope: Scope) -> list[Row]:
    results: dict[tuple[str, str], list[Progress]] = defaultdict(list)
    attacks = {}
    most = max(traces for _, traces in TRIALS.values())
    for multiplier, subjects in SUBJECTS.items():
        device = Device(multiplier)
        attack = attacks[multiplier] = Attack(device, PROFILES)
        with progress_bar(KEYS, "keys", multiplier) as bar:
            for number in range(KEYS):
                key = device.key()
                for shuffle, subject in subjects.items():
                    flips = capture(device, key, shuffle, most)
                    for operation, (factor, traces) in TRIALS.items():
                        probe = replace(scope, noise=factor * scope.noise)
                        source = probe.record(f"{operation} {subject} key{number}", flips[:traces])
                        results[subject, operation].append(recover(source, attack, key, shuffle))
                bar.update()
    _draw(scope, attacks["schoolbook"], results)
    return [row for names, progress in results.items() for row in _rows(*names, progress)]


def _rows(subject: str, operation: str, by_key: list[Progress]) -> list[Row]:
    """Medians over the keys."""
    needed = (traces_needed((n, bits == N) for n, bits in found.items()) for found in by_key)
    values = {
        "traces": median(traces or math.inf for traces in needed),
        "traces_tried": max(by_key[0]),
        "single_trace_bits": median(found[1] for found in by_key),
        "final_bits": median(found[max(found)] for found in by_key),
    }
    return [Row(CORE, subject, operation, *item) for item in values.items() if item[1] < math.inf]


def _draw(scope: Scope, attack: Attack, results: dict[tuple[str, str], list[Progress]]) -> None:
    figure, (*orders, curves) = plots.panels(1, 3, (12, 4.5))
    for axes, subject in zip(orders, SUBJECTS["schoolbook"].values(), strict=True):
        trace = _traces(trs.read(scope.file(f"cpa {subject} key0", ".trs")))[0]
        fit = attack.likelihoods(trace, Shuffle.FRESH).sum(axis=2)
        axes.imshow((fit / fit.sum(axis=1, keepdims=True)).T, "Blues", origin="lower")
        axes.set(xlabel="place in the trace", ylabel="row that fits", title=f"{subject}, one trace")

    for (subject, operation), by_key in results.items():
        if operation == "cpa-noisy":
            bits = np.median([list(found.values()) for found in by_key], axis=0)
            curves.semilogx(list(by_key[0]), bits, ".-", label=subject)
    curves.set(xlabel="traces", ylabel=f"key bits right, of {N}", title="three times the noise")
    figure.legend(loc="outside lower right", ncols=3, frameon=False)
    plots.save(figure, scope.file("brlwe", ".png"))

"""A fixed key against random keys, on one ciphertext: two independent runs of the t-test."""

from dataclasses import dataclass, replace

import numpy as np

from bench.leakage.cores import FIRST_TERM, PLATFORM, Q, Setup, whole_chip
from bench.leakage.scope import Batch, Scope, generator
from bench.results import Row
from pqlizard.lab import plots, tvla
from pqlizard.lab.tvla import Curve
from rigs.rtl import DESIGNS, Operation

CHIP, NOISELESS, SECOND_ORDER = "chip", "noiseless", "second_order"
PARTS = ("accumulators", "data", "address")

MASKED = Setup("masked", n=32, weight=4, length=16, load=True)
"""Two blocks of results, so that every kind of cycle occurs."""
_FIRST_ROUND = FIRST_TERM + 132
SUBJECTS = {
    **{name: (Setup(name, cycles=_FIRST_ROUND), 40_000) for name in DESIGNS if "rlzd" in name},
    "wide": (Setup("wide", n=32, weight=4, load=True), 40_000),
    "masked": (MASKED, 200_000),
    "masked/zero-random": (replace(MASKED, random=False), 200_000),
    "masked/encrypt": (replace(MASKED, operation=Operation.ENCRYPT2), 40_000),
    "masked/n1024": (replace(MASKED, n=1024, weight=128), 4_000),
}


@dataclass(frozen=True)
class Outcome:
    runs: dict[str, list[Curve]]
    """Both runs' t values, for each view of the design."""

    def max_t(self, view: str = CHIP) -> float:
        return float(tvla.confirmed(self.runs[view]).max())


def assess(scope: Scope, name: str, setup: Setup, traces: int) -> Outcome:
    runs: dict[str, list[Curve]] = {}
    for run in (1, 2):
        label = f"tvla {name} run{run}"
        for view, batches in _simulate(setup, generator(label), traces).items():
            probe = replace(scope, noise=0) if view == NOISELESS else scope
            source = probe.record(label if view == CHIP else f"{label} {view}", batches)
            runs.setdefault(view, []).append(tvla.t_values(source))
            if view == CHIP:
                runs.setdefault(SECOND_ORDER, []).append(tvla.t_values(source, order=2))
            else:
                source.path.unlink()
    return Outcome(runs)


def _simulate(setup: Setup, rng: np.random.Generator, traces: int) -> dict[str, list[Batch]]:
    """The groups are interleaved at random. In encryption, the message is a secret too."""
    both_runs = generator("the fixed input")
    fixed_key = setup.keys(both_runs, 1)
    v, fixed_w = both_runs.integers(256, size=(2, setup.n), dtype=np.uint8)
    views: dict[str, list[Batch]] = {view: [] for view in (CHIP, *PARTS)}
    for size in setup.batches(traces):
        groups = rng.integers(2, size=(size, 1), dtype=np.uint8)
        fixed = groups == tvla.FIXED
        keys = np.where(fixed, fixed_key, setup.keys(rng, size))
        w = np.tile(fixed_w, (size, 1)).astype(np.uint16)
        if setup.operation == Operation.ENCRYPT2:
            w = Q // 2 * np.where(fixed, w % 2, rng.integers(2, size=w.shape, dtype=np.uint16))
        found = setup.run(rng, keys, np.tile(v, (size, 1)), w)
        for view, batches in views.items():
            batches.append((groups, whole_chip(found) if view == CHIP else getattr(found, view)))
    return views | {NOISELESS: views[CHIP]}


def measure(scope: Scope) -> list[Row]:
    outcomes = {name: assess(scope, name, *subject) for name, subject in SUBJECTS.items()}
    _draw(scope, outcomes)
    rows = []
    for name, outcome in outcomes.items():
        setup, traces = SUBJECTS[name]
        values = {"traces": traces, "n": setup.n, "samples": len(outcome.runs[CHIP][0])}
        peaks = {"max_t" if v == CHIP else f"max_t_{v}": outcome.max_t(v) for v in outcome.runs}
        rows += [Row(PLATFORM, name, "tvla", *item) for item in (values | peaks).items()]
    return rows


def _draw(scope: Scope, outcomes: dict[str, Outcome]) -> None:
    def draw(file: str, columns: int, height: float, chosen: dict[str, list[Curve]]) -> None:
        figure, grid = plots.panels(len(chosen) // columns, columns, (12, height))
        for axes, (title, runs) in zip(grid, chosen.items(), strict=True):
            plots.t_test(axes, runs, range(len(runs[0])), tvla.THRESHOLD)
            axes.set_xlabel("cycle")
            axes.set_title(title, fontsize=10)
        plots.save(figure, scope.file(file, ".png"))

    designs = [f"rlzd-x1{option}" for option in ("", "/masking", "/hiding", "/start-mask")]
    by_part = {f"{name}\n{part}": outcomes[name].runs[part] for part in PARTS for name in designs}
    draw("tvla-paper", len(designs), 7.5, by_part)
    masked = {
        "masked": outcomes["masked"].runs[CHIP],
        "masked, without noise": outcomes["masked"].runs[NOISELESS],
        "masked, with its randomness at zero": outcomes["masked/zero-random"].runs[CHIP],
        "masked, second order": outcomes["masked"].runs[SECOND_ORDER],
    }
    draw("tvla-masked", 2, 5.5, masked)

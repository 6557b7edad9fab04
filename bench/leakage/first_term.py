"""The hardware paper's attack: its equation (5) on the first term of many decryptions."""

import math
from dataclasses import dataclass

import numpy as np

from bench.leakage.cores import FIRST_TERM, PLATFORM, Setup, Terms
from bench.leakage.scope import Scope, generator, ladder, traces_needed
from bench.results import Row
from pqlizard.lab import plots
from pqlizard.lab.cpa import Correlation, correlate
from pqlizard.lab.models import Accumulator
from pqlizard.lab.trs import TraceSet
from rigs.rtl.layout import NEGATIVE

PAPERS_CORRELATION = 0.155
PAPERS_POSITION = 491
UNPROTECTED_TRACES, PROTECTED_TRACES = 40_000, 200_000
CYCLES = 16
OPTIONS = ("", "/masking", "/hiding", "/start-mask")


@dataclass(frozen=True)
class Outcome:
    source: TraceSet
    result: Correlation
    right: list[int]
    """The guesses with the first term's position. As in the paper, either sign counts."""
    needed: int | None


def key_for(setup: Setup) -> Terms:
    """A key whose first term is the paper's +1 at position 491, modulo n."""
    key: Terms = setup.keys(generator("key"), 1)[0]
    shift = PAPERS_POSITION - key[0] % NEGATIVE + setup.n
    key[:] = (key + shift) % setup.n | key & NEGATIVE
    key[0] %= NEGATIVE
    return key


def calibrate(traces: int = UNPROTECTED_TRACES) -> float:
    """The noise at which RLZDx1's right guess has the paper's correlation."""
    setup = Setup("rlzd-x1", cycles=FIRST_TERM + 1)
    predicted, flips = [], []
    for data, batch in setup.decryptions(generator("calibration"), key_for(setup), traces):
        predicted.append(Accumulator().predict(data)[PAPERS_POSITION].copy())
        flips.append(batch[:, FIRST_TERM])
    (model, shared), (_, measured) = np.cov(np.concatenate(predicted), np.concatenate(flips))
    return math.sqrt(shared**2 / (model * PAPERS_CORRELATION**2) - measured)


def attack(scope: Scope, name: str, setup: Setup, window: range | None, traces: int) -> Outcome:
    key = key_for(setup)
    source = scope.record(f"cpa {name}", setup.decryptions(generator(name), key, traces))
    right = [int(key[0]), int(key[0]) + setup.n]
    outcomes = []
    model = Accumulator(setup.n, setup.lanes or 1)
    for result in correlate(source, model, window, counts=ladder(traces)):
        ((guess, _, value),) = result.best(1)
        outcomes.append((result.traces, guess in right and abs(value) > result.threshold))
    return Outcome(source, result, right, traces_needed(outcomes))


def measure(scope: Scope) -> list[Row]:
    outcomes = {}
    for design in (f"rlzd-x{lanes}{option}" for lanes in (1, 2, 4) for option in OPTIONS):
        traces = PROTECTED_TRACES if "/" in design else UNPROTECTED_TRACES
        setup = Setup(design, cycles=CYCLES)
        outcomes[design] = attack(scope, design, setup, range(FIRST_TERM + 1), traces)
    _draw_papers_figures(scope, outcomes)
    # The masked core has no first term, so the attack gets every cycle of a small decryption.
    masked = Setup("masked", n=32, weight=4, length=8)
    outcomes["masked"] = attack(scope, "masked", masked, None, PROTECTED_TRACES)
    return [row for name, outcome in outcomes.items() for row in _rows(name, outcome)]


def _rows(name: str, outcome: Outcome) -> list[Row]:
    peaks = outcome.result.peaks
    values = {
        "traces": outcome.needed,
        "traces_tried": outcome.result.traces,
        "right_correlation": float(peaks[outcome.right].max()),
        "wrong_correlation": float(np.delete(peaks, outcome.right).max()),
    }
    return [
        Row(PLATFORM, name, "cpa", k, value) for k, value in values.items() if value is not None
    ]


def _draw_papers_figures(scope: Scope, outcomes: dict[str, Outcome]) -> None:
    figure, (axes,) = plots.panels(1, 1, (9, 3))
    (in_time,) = correlate(outcomes["rlzd-x1"].source, Accumulator())
    plots.correlation_by_sample(axes, in_time, PAPERS_POSITION)
    axes.set(xlabel="cycle", title=f"rlzd-x1, {in_time.traces:,} simulated traces")
    plots.save(figure, scope.file("cpa-in-time", ".png"))

    figure, grid = plots.panels(3, len(OPTIONS), (12, 7.5))
    for axes, (design, outcome) in zip(grid, outcomes.items(), strict=True):
        plots.correlation_by_guess(axes, outcome.result, outcome.right)
        axes.set_title(f"{design}\n{outcome.result.traces:,} traces", fontsize=10)
    plots.save(figure, scope.file("cpa-by-guess", ".png"))

"""Attacks that use every round of a decryption, and so need only a few traces."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bench.leakage.cores import FIRST_TERM, PLATFORM, Setup, Terms
from bench.leakage.scope import Scope, generator, ladder, traces_needed
from bench.results import Row
from pqlizard.lab import plots
from pqlizard.lab.cpa import Rounds, correlate
from pqlizard.lab.models import WORD_BYTES, Bus, Operand
from pqlizard.lab.trs import TraceSet
from rigs.rtl import DESIGNS
from rigs.rtl.layout import NEGATIVE

TRACES = 20
ENOUGH = 0.9
"""The share of the key that an attack must locate, and of its findings that must be right."""

# The masked core refreshes its shares, then takes each in a pass of its own. These are the cycles
# between its blocks, the coefficients in a block, and the stages before its accumulators.
_GAP, _BLOCK, _LATENCY = 8, 8, 4

Progress = list[tuple[int, float]]
"""After each number of traces, the share of the key that was located."""


def capture(scope: Scope, setup: Setup, traces: int) -> tuple[Terms, TraceSet]:
    rng = generator(f"whole {setup.design}")
    key = setup.keys(rng, 1)[0]
    return key, scope.record(f"whole {setup.design}", setup.decryptions(rng, key, traces))


def locate_terms(source: TraceSet, setup: Setup, key: Terms, model: Operand | Bus) -> Progress:
    """On a paper's core. A term counts as located once its group of lanes, or its word, is."""
    group = WORD_BYTES if isinstance(model, Bus) else setup.lanes
    truth = set(((key % NEGATIVE + group - 1) % setup.n // group).tolist())
    start = FIRST_TERM - isinstance(model, Bus)
    rounds = Rounds(setup.weight + 1, align="Hiding" in DESIGNS[setup.design].options)
    window = range(start, start + setup.weight)
    progress = []
    for result in correlate(source, model, window, rounds=rounds, counts=ladder(source.traces)):
        found = result.findings()
        if isinstance(model, Bus):
            found = set(model.pairs[list(found)].ravel().tolist())
        progress.append((result.traces, _overlap(found, truth)))
    return progress


def share_differences(source: TraceSet, setup: Setup) -> Iterator[NDArray[np.float64]]:
    """On the masked core: how far the two passes differ in power, at each coefficient of s.

    Where s is zero the shares are x and −x, which flip as many bits as each other on average.
    Where it is ±1, one share is odd and the other even.
    """
    blocks, period = (setup.length or setup.n) // _BLOCK, setup.n + _GAP
    first = period + 2 * _GAP + 1 + _LATENCY
    second = first + blocks * period + _GAP + 1
    cycles = period * np.arange(blocks)[:, None] + np.arange(setup.n)
    for _, samples in source.batches(source.window(None)):
        for trace in samples:
            yield np.abs((trace[first + cycles] - trace[second + cycles]).mean(axis=0, dtype=float))


def locate_in_shares(source: TraceSet, setup: Setup, key: Terms) -> Progress:
    truth = set((key % NEGATIVE).tolist())
    totals = np.cumsum(list(share_differences(source, setup)), axis=0)
    return [
        (count, _overlap(set(np.argsort(-totals[count - 1])[: setup.weight].tolist()), truth))
        for count in ladder(source.traces)
    ]


def _overlap(found: set[int], truth: set[int]) -> float:
    return len(found & truth) / max(len(found), len(truth))


def measure(scope: Scope) -> list[Row]:
    attacks: dict[tuple[str, str], Progress] = {}
    for setup in (Setup(name) for name, design in DESIGNS.items() if design.paper):
        key, source = capture(scope, setup, TRACES)
        for label, model in (("operand", Operand), ("bus", Bus)):
            attacks[setup.design, label] = locate_terms(
                source, setup, key, model(setup.n, setup.lanes)
            )
    masked = Setup("masked", length=256)
    key, source = capture(scope, masked, TRACES)
    attacks["masked", "shares"] = locate_in_shares(source, masked, key)
    _draw(scope, attacks, next(share_differences(source, masked)), key)

    rows = []
    for (design, label), progress in attacks.items():
        values = {
            "traces": traces_needed((count, share >= ENOUGH) for count, share in progress),
            "traces_tried": TRACES,
            "single_trace_share": progress[0][1],
        }
        rows += [
            Row(PLATFORM, design, f"cpa-whole-{label}", metric, value)
            for metric, value in values.items()
            if value is not None
        ]
    return rows


def _draw(
    scope: Scope, attacks: dict[tuple[str, str], Progress], single: NDArray[np.float64], key: Terms
) -> None:
    figure, (operand, bus, shares) = plots.panels(1, 3, (12, 3.6))
    for axes, label in ((operand, "operand"), (bus, "bus")):
        for (design, attack), progress in attacks.items():
            if attack == label and design.startswith("rlzd-x1"):
                axes.plot(*np.transpose(progress), ".-", label=design)
        axes.set(xlabel="whole traces", ylabel="share of the key located", title=f"{label} model")
        axes.set(xticks=range(0, TRACES + 1, 5), ylim=(-0.05, 1.05))
    bus.legend(frameon=False)

    positions = key % NEGATIVE
    shares.plot(single, ".", color=plots.GREY, markersize=3, label="s is 0")
    shares.plot(positions, single[positions], ".", color=plots.RED, markersize=4, label="s is ±1")
    shares.set(xlabel="coefficient", ylabel="difference of the passes", title="masked, one trace")
    shares.set_ylim(0, 1.2 * single.max())
    shares.legend(loc="upper center", ncols=2, frameon=False)
    plots.save(figure, scope.file("whole-trace", ".png"))

"""The lab's pictures. Each function draws one panel."""

import io
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pqlizard import output

if TYPE_CHECKING:
    from pqlizard.lab.cpa import Correlation
    from pqlizard.lab.energy import Estimate
    from pqlizard.lab.tvla import Curve

GREY, BLUE, ORANGE, RED = "#a0a4a8", "#1f6fb2", "#e69f00", "#c8202f"


def panels(rows: int, columns: int, size: tuple[float, float]) -> tuple[Figure, list[Axes]]:
    """A figure of that size in inches, and its panels row by row."""
    figure = Figure(size, layout="constrained")
    figure.subplots(rows, columns)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, figure.axes


def save(figure: Figure, path: Path, inputs: Iterable[Path] = ()) -> None:
    """The name's suffix chooses the format. The inputs are never replaced."""
    image = io.BytesIO()
    figure.savefig(image, format=path.suffix[1:].lower(), dpi=100)
    output.write(output.Output(path, image.getvalue()), keep=inputs)


def bars(axes: Axes, names: Sequence[str], series: Mapping[str, Sequence[float]]) -> None:
    """Horizontal bars, one of each series beside each name."""
    height = 0.8 / len(series)
    for i, (label, values) in enumerate(series.items()):
        places = np.arange(len(names)) - 0.4 + (i + 0.5) * height
        axes.barh(places, values, height, label=label, color=(GREY, BLUE, ORANGE, RED)[i])
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.legend(frameon=False)


def energy(axes: Axes, estimates: Sequence["Estimate"]) -> None:
    places = range(len(estimates))
    sending = [estimate.sending / 1e6 for estimate in estimates]
    computing = [estimate.computing / 1e6 for estimate in estimates]
    axes.barh(places, sending, color=GREY, label="sending")
    axes.barh(places, computing, left=sending, color=BLUE, label="computing")
    axes.set_yticks(places, [f"{e.platform}: {e.subject}" for e in estimates], parse_math=False)
    axes.set(xlabel="energy, in millions of cycles", ylim=(len(estimates) - 0.5, -0.5))
    axes.legend(frameon=False)


def correlation_by_guess(
    axes: Axes, result: "Correlation", marked: Collection[int], also: Collection[int] = ()
) -> None:
    """Each guess's peak, with `marked` guesses in red and `also` in orange."""
    peaks = result.peaks
    axes.plot(peaks, color=GREY, linewidth=0.5)
    axes.plot(list(also), peaks[list(also)], ".", color=ORANGE)
    axes.plot(list(marked), peaks[list(marked)], "o", color=RED, markersize=4)
    axes.axhline(result.threshold, color="black", linestyle=":", linewidth=1)
    axes.set(xlabel="guess", ylabel="largest |correlation|")
    axes.set_ylim(bottom=0)


def correlation_by_sample(axes: Axes, result: "Correlation", guess: int) -> None:
    """One guess, against the band that all the others fill."""
    others = np.delete(result.values, guess, axis=0)
    axes.fill_between(
        result.window, others.min(axis=0), others.max(axis=0), color=GREY, label="other guesses"
    )
    axes.plot(result.window, result.values[guess], color=BLUE, label=f"guess {guess}")
    axes.set(xlabel="sample", ylabel="correlation")
    axes.legend(loc="upper right", framealpha=1)


def t_test(axes: Axes, runs: Sequence["Curve"], window: range, threshold: float) -> None:
    for run, colour in zip(runs, (BLUE, ORANGE), strict=False):
        axes.plot(window, run, color=colour, linewidth=0.6, alpha=0.8)
    for level in (-threshold, threshold):
        axes.axhline(level, color=RED, linestyle=":", linewidth=1)
    axes.set(xlabel="sample", ylabel="t")

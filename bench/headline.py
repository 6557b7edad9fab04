"""The README's table and chart: rlizard-turbo beside the fastest ML-KEM-768 known to us."""

from typing import NamedTuple

import matplotlib as mpl
from matplotlib.figure import Figure

from bench.host.kem import PLAIN
from bench.mcu.kem import RECORDED
from bench.results import ROOT, table, triple, values

OURS = "rlizard-turbo"


class Line(NamedTuple):
    title: str
    ours: list[float]
    ram: float | None
    peer: str
    theirs: list[float]


def lines() -> list[Line]:
    found = values("host") | values("mcu")

    def thousands(platform: str, subject: str) -> list[float]:
        return [found[platform, subject, operation, "cycles"] / 1000 for operation in PLAIN]

    def line(title: str, platform: str, peer: tuple[str, tuple[float, ...]]) -> Line:
        ram = max(found.get((platform, OURS, operation, "ram"), 0) for operation in PLAIN)
        return Line(title, thousands(platform, OURS), ram or None, peer[0], list(peer[1]))

    aws_lc = ("ML-KEM-768, aws-lc", tuple(thousands("avx2", "ml-kem-768/aws-lc")))
    return [
        line("x86-64, AVX2", "avx2", aws_lc),
        line("Cortex-M4", "cortex-m4", RECORDED["cortex-m4"]),
        line("Cortex-M3", "cortex-m3", RECORDED["cortex-m3"]),
        line("ATmega2560", "atmega2560", RECORDED["atmega2560"]),
    ]


def draw(compared: list[Line]) -> None:
    figure = Figure(figsize=(7.5, 2.8), layout="constrained")
    axes = figure.subplots()
    for k, operation in enumerate(PLAIN):
        places = [i + 0.27 * (k - 1) for i in range(len(compared))]
        ratios = [line.theirs[k] / line.ours[k] for line in compared]
        axes.bar_label(axes.bar(places, ratios, 0.25, label=operation), fmt="%.1f×", fontsize=9)
    axes.axhline(1, color="black", linewidth=0.8, linestyle="--")
    axes.set_xticks(range(len(compared)), [line.title for line in compared])
    axes.set_ylabel("times as fast as the peer")
    axes.margins(y=0.12)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper left", ncols=3, frameon=False)
    with mpl.rc_context({"svg.hashsalt": "pqlizard", "svg.fonttype": "none"}):
        figure.savefig(ROOT / "docs" / "speed.svg", metadata={"Date": None})


def tables() -> dict[str, str]:
    compared = lines()
    draw(compared)
    cells = [[x.title, triple(x.ours), x.ram, x.peer, triple(x.theirs)] for x in compared]
    return {"headline": table(["", f"`{OURS}`", "RAM, bytes", "Peer", "Its cycles"], cells)}

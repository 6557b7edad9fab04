"""One product at n = 1024 and h = 128: the papers' multipliers beside ours (simulated)."""

import struct
from pathlib import Path

import rigs
from bench.results import Row, table, values
from model.native import multiply
from rigs.exchange import CORES

FIRMWARE = Path(__file__).with_name("firmware")
N, WEIGHT, NEG_START = 1024, 128, 61
BASELINES = {
    "round-1": "Round-1 loop",
    "kem-paper": "KEM paper: delayed reduction, unrolled",
    "avr-paper": "AVR paper: Algorithm 5",
}
LEVELS = ("-Os", "-O2", "-O3")
"""Each baseline is reported at whichever level suits it best."""


def expected() -> list[int]:
    """The product that firmware/problem.h sets."""
    ternary = [0] * N
    for k in range(WEIGHT):
        ternary[(k * k * 82 + k * 405 + 3) % N] = 1 if k < NEG_START else -1
    return [x % 1024 for x in multiply(ternary, [i * i * 37 + i * 11 + 5 for i in range(N)])]


def check(core: str, elf: Path) -> list[str]:
    """The names of the image's multipliers, once each has given the right product."""
    products = rigs.run(core, elf).values()
    for name, (product,) in products.items():
        if [x % 1024 for x in struct.unpack(f"<{N}H", product)] != expected():
            raise rigs.RigError(f"the {name} multiplier is wrong on {core}")
    return list(products)


def baselines(core: str, level: str) -> Path:
    return rigs.build(core, [FIRMWARE / "baselines.c"], flags=[level], library=False)


def ours(core: str) -> Path:
    return rigs.build(core, [FIRMWARE / "multiply.c"])


def measure() -> list[Row]:
    rows = []
    for core in CORES:
        cycles: dict[str, list[int]] = {}
        for elf in [*(baselines(core, level) for level in LEVELS), ours(core)]:
            check(core, elf)
            for region in rigs.measure(core, elf):
                cycles.setdefault(region.name, []).append(region.cycles)
        rows += [Row(core, name, "multiply", "cycles", min(runs)) for name, runs in cycles.items()]
    return rows


def tables() -> dict[str, str]:
    found = values("mcu")

    def line(name: str) -> list[float]:
        return [found[core, name, "multiply", "cycles"] for core in CORES]

    best = map(min, zip(*map(line, BASELINES), strict=True))
    gains = [f"{theirs / own:.1f}×" for theirs, own in zip(best, line("pqlizard"), strict=True)]
    lines: list[list[object]] = [
        [title, *(round(cycles / 1000) for cycles in line(name))]
        for name, title in (BASELINES | {"pqlizard": "pqlizard"}).items()
    ]
    lines.append(["Gain on the best baseline", *gains])
    return {"mcu-multipliers": table(["Thousands of cycles", *CORES], lines)}

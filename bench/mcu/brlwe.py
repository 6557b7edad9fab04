"""The BRLWE paper's Table 3, measured again on the Cortex-M0 cycle model."""

from pathlib import Path
from typing import NamedTuple

import rigs
from bench.results import Row, table, values

CORE = "cortex-m0"
SUBJECT = "brlwe256"
OPERATIONS = ("keygen", "encrypt", "decrypt")
RUNS = 8

# The paper's clock, and the power that its times and energies imply.
HERTZ = 32e6
MILLIWATTS = 37


class Multiplier(NamedTuple):
    title: str
    published_ms: tuple[float, float]
    """The paper's times to encrypt and to decrypt."""


DEFAULT = "schoolbook"
MULTIPLIERS = {
    "schoolbook": Multiplier("Schoolbook", (49.8, 29.5)),
    "karatsuba2": Multiplier("Two parts", (29.3, 14.4)),
    "karatsuba3": Multiplier("Three parts", (18.97, 9.53)),
    "karatsuba4": Multiplier("Four parts", (33.4, 16.3)),
    "karatsuba3_integrated": Multiplier("Three parts, integrated reduction", (25.8, 12.7)),
}


def costs(multiplier: str, shuffle: str = "FRESH", runs: int = RUNS) -> dict[tuple[str, str], int]:
    """Cycles and RAM by operation. Rejections make a shuffle's cost vary, so these are maxima."""
    defines = [
        "PQLIZARD_RESEARCH",
        f"RUNS={runs}",
        f"MULTIPLIER=pqlizard_brlwe_{multiplier}",
        f"SHUFFLE=PQLIZARD_BRLWE_SHUFFLE_{shuffle}",
    ]
    image = rigs.build(CORE, [Path(__file__).with_suffix(".c")], defines)
    memory = rigs.run(CORE, image).values()["memory"]
    worst: dict[tuple[str, str], int] = {}
    for region, used in zip(rigs.measure(CORE, image), memory, strict=True):
        ram = region.stack + int.from_bytes(used, "little")
        for metric, value in (("cycles", region.cycles), ("ram", ram)):
            worst[region.name, metric] = max(value, worst.get((region.name, metric), 0))
    return worst


def measure() -> list[Row]:
    subjects = {f"{SUBJECT}/{name}": costs(name) for name in MULTIPLIERS}
    subjects |= {f"{SUBJECT}/{name}/unshuffled": costs(name, "NONE", 1) for name in MULTIPLIERS}
    subjects = {SUBJECT: subjects[f"{SUBJECT}/{DEFAULT}"]} | subjects
    return [
        Row(CORE, subject, operation, metric, value)
        for subject, found in subjects.items()
        for (operation, metric), value in found.items()
    ]


def tables() -> dict[str, str]:
    found = values("mcu")

    def both(subject: str, metric: str) -> list[float]:
        return [found[CORE, subject, operation, metric] for operation in OPERATIONS[1:]]

    def pair(numbers: list[float], decimals: int = 0) -> str:
        return " / ".join(f"{number:,.{decimals}f}" for number in numbers)

    comparison = []
    for name, multiplier in MULTIPLIERS.items():
        cycles = both(f"{SUBJECT}/{name}", "cycles")
        comparison.append(
            [
                multiplier.title,
                pair([count / 1000 for count in cycles]),
                pair([count / 1000 for count in both(f"{SUBJECT}/{name}/unshuffled", "cycles")]),
                pair(both(f"{SUBJECT}/{name}", "ram")),
                pair([count / HERTZ * 1000 for count in cycles], 2),
                pair([count / HERTZ * MILLIWATTS for count in cycles], 2),
                pair(list(multiplier.published_ms), 2),
            ]
        )
    headers = ["Multiplier", "Thousand cycles", "Unshuffled", "RAM, bytes", "ms", "mJ"]
    default = [
        [operation, *(found[CORE, SUBJECT, operation, metric] for metric in ("cycles", "ram"))]
        for operation in OPERATIONS
    ]
    return {
        "brlwe": table(["Operation", "Cycles", "RAM, bytes"], default),
        "brlwe-multipliers": table([*headers, "ms, published"], comparison),
    }

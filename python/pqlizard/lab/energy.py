"""The KEM paper's energy model: cycles computed, plus a fixed number for each bit sent."""

import json
import math
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pqlizard.errors import InputError
from pqlizard.registry import schemes

REFERENCE = "ml-kem-768"
MAX_RESULTS_BYTES = 1 << 26

# Bytes of public key and ciphertext, from FIPS 203.
_ML_KEM_SIZES = {"ml-kem-512": (800, 768), "ml-kem-768": (1184, 1088), "ml-kem-1024": (1568, 1568)}
# Cycles to encapsulate and decapsulate, as the pqm4 and pqm3 projects publish them. pqm3 has
# Kyber, from which ML-KEM was made.
_PUBLISHED = {
    ("cortex-m4", "ml-kem-512/pqm4 (published)"): (391_000, 428_000),
    ("cortex-m4", "ml-kem-768/pqm4 (published)"): (659_000, 708_000),
    ("cortex-m3", "ml-kem-768/pqm3 (published)"): (1_067_000, 1_022_000),
}


@dataclass(frozen=True)
class Kem:
    platform: str
    subject: str
    public_key_size: int
    ciphertext_size: int
    encaps: float
    decaps: float

    def cycles(self, provisioned: bool) -> float:
        return self.encaps + (0 if provisioned else self.decaps)

    def bits(self, provisioned: bool) -> int:
        return 8 * (self.ciphertext_size + (0 if provisioned else self.public_key_size))


@dataclass(frozen=True)
class Estimate:
    """Energy, in units of one processor cycle."""

    platform: str
    subject: str
    computing: float
    sending: float
    total: float
    ratio: float | None
    """The total over that of the platform's fastest ML-KEM-768."""
    break_even: float | None
    """The cycles per bit at which the two totals meet, if they ever do."""


def estimates(
    kems: Iterable[Kem], cycles_per_bit: float, *, provisioned: bool = False
) -> list[Estimate]:
    """The paper counts both ends, the public key and the ciphertext. With `provisioned`, only
    a device that already holds the public key counts: it encapsulates and sends the ciphertext.
    """
    kems = list(kems)
    found = []
    for kem in kems:
        cycles, bits = kem.cycles(provisioned), kem.bits(provisioned)
        total = cycles + cycles_per_bit * bits
        ratio = break_even = None
        peers = [k for k in kems if (k.platform, _scheme(k.subject)) == (kem.platform, REFERENCE)]
        if peers:
            peer = min(peers, key=lambda k: k.cycles(provisioned))
            ratio = total / (peer.cycles(provisioned) + cycles_per_bit * peer.bits(provisioned))
            saved, added = peer.cycles(provisioned) - cycles, bits - peer.bits(provisioned)
            break_even = saved / added if saved * added > 0 else None
        found.append(
            Estimate(
                kem.platform, kem.subject, cycles, cycles_per_bit * bits, total, ratio, break_even
            )
        )
    return sorted(found, key=lambda estimate: (estimate.platform, estimate.total))


def read_results(paths: Iterable[Path]) -> list[Kem]:
    """Every KEM with cycles for both operations, and the published ones for its platforms."""
    ours = {scheme.name: (scheme.public_key_size, scheme.ciphertext_size) for scheme in schemes()}
    sizes: dict[str, tuple[int, int]] = _ML_KEM_SIZES | ours
    cycles: dict[tuple[str, str], dict[str, float]] = {}
    for path in paths:
        for platform, subject, operation, value in _cycle_rows(path):
            cycles.setdefault((platform, subject), {})[operation] = value
    timed: dict[tuple[str, str], tuple[float, float]] = {}
    for (platform, subject), found in cycles.items():
        missing = {"encaps", "decaps"} - found.keys()
        if _scheme(subject) in sizes and not missing:
            timed[platform, subject] = (found["encaps"], found["decaps"])
        elif len(missing) == 1:
            message = f"{subject} on {platform} is left out: it has no cycles for {missing.pop()}"
            warnings.warn(message, stacklevel=2)
    if not timed:
        raise InputError("the results hold no KEM with cycles for both encaps and decaps")
    platforms = {platform for platform, _ in timed}
    timed |= {key: pair for key, pair in _PUBLISHED.items() if key[0] in platforms}
    return [
        Kem(platform, subject, *sizes[_scheme(subject)], encaps, decaps)
        for (platform, subject), (encaps, decaps) in timed.items()
    ]


def _scheme(subject: str) -> str:
    """A subject may name an implementation after a slash."""
    return subject.partition("/")[0]


def _cycle_rows(path: Path) -> list[tuple[str, str, str, float]]:
    with path.open("rb") as file:
        text = file.read(MAX_RESULTS_BYTES + 1)
    if len(text) > MAX_RESULTS_BYTES:
        raise InputError(f"{path} is too large: results have at most {MAX_RESULTS_BYTES:,} bytes")
    try:
        rows = [
            (str(row["platform"]), str(row["subject"]), str(row["operation"]), float(row["value"]))
            for row in json.loads(text)
            if row["metric"] == "cycles"
        ]
    except KeyError as error:
        raise InputError(f"{path} is not a benchmark's results: a row has no {error}") from None
    except (OverflowError, RecursionError, TypeError, ValueError) as error:
        raise InputError(f"{path} is not a JSON list of benchmark rows: {error}") from None
    for platform, subject, _, value in rows:
        if not 0 < value < math.inf:
            raise InputError(f"{path} gives {subject} on {platform} {value} cycles")
    return rows

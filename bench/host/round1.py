"""The round-1 sets beside the 2017 reference code. bench/host/kem.py takes our timings."""

from bench.host.kem import PLAIN
from bench.results import table, triple, values
from model import round1_bound

# Thousands of time-stamp cycles, recorded once on an AMD EPYC: the reference built with
# -O3 -march=native and given a free random generator. In the same run, a round trip of aws-lc's
# ML-KEM-768 took YARDSTICK, which scales these figures to another machine.
YARDSTICK = 97.8
REFERENCE = {
    "rlizard-r1-cat1": (36.6, 61.3, 83.0),
    "rlizard-r1-cat3-n1024": (62.7, 119, 160),
    "rlizard-r1-cat3-n2048": (75.3, 160, 226),
    "rlizard-r1-cat5": (99.4, 216, 295),
    "lizard-r1-n536": (3055, 648, 700),
    "lizard-r1-n663": (3722, 671, 735),
    "lizard-r1-n816": (5374, 1114, 1243),
    "lizard-r1-n952": (6447, 1282, 1422),
    "lizard-r1-n1088": (13604, 2095, 1941),
    "lizard-r1-n1300": (7957, 1639, 1761),
}


def tables() -> dict[str, str]:
    found = values("host")

    def thousands(platform: str, subject: str) -> list[float]:
        return [found[platform, subject, operation, "cycles"] / 1000 for operation in PLAIN]

    scale = sum(thousands("avx2", "ml-kem-768/aws-lc")) / YARDSTICK
    lines = []
    for name, recorded in REFERENCE.items():
        ours, theirs = thousands("avx2", name), [scale * cycles for cycles in recorded]
        each = " / ".join(f"{t / o:.2f}" for t, o in zip(theirs, ours, strict=True))
        whole = f"**{sum(theirs) / sum(ours):.2f}×**"
        portable = triple(thousands("portable", name))
        lines.append([f"`{name}`", triple(ours), triple(theirs), each, whole, portable])
    headers = ["Set", "AVX2", "Reference, scaled", "Times as fast", "Round trip", "Portable"]
    return {"round1-host": table(headers, lines), "round1-bounds": round1_bound.table()}

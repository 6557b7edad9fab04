"""The tables of docs/coprocessor.md, and the targets that the cores must meet."""

from bench.results import table, values
from rigs.rtl import DESIGNS

# Published: Table 4 of Choi, Kim and Kim, from Xilinx ISE 14.2 after place and route.
PAPER_CYCLES = {
    "rlzd-x1": {"encrypt": 264_200, "decrypt": 132_100},
    "rlzd-x2": {"encrypt": 132_100, "decrypt": 66_000},
    "rlzd-x4": {"encrypt": 132_100, "decrypt": 33_000},
}
# LUTs, flip-flops and block RAMs. The paper gives anti-cpa as an addition to the plain core.
PAPER_AREA = {
    "xc6s": {
        "rlzd-x1": (226, 68, 2),
        "rlzd-x2": (287, 115, 2),
        "rlzd-x4": (424, 167, 2),
        "rlzd-x1/anti-cpa": (226 + 96, 68 + 51, 2),
        "rlzd-x2/anti-cpa": (287 + 151, 115 + 75, 2),
        "rlzd-x4/anti-cpa": (424 + 226, 167 + 123, 2),
    },
    "xc6v": {
        "rlzd-x1": (221, 68, 1),
        "rlzd-x2": (267, 115, 1),
        "rlzd-x4": (414, 164, 1),
        "rlzd-x1/anti-cpa": (221 + 94, 68 + 47, 1),
        "rlzd-x2/anti-cpa": (267 + 154, 115 + 67, 1),
        "rlzd-x4/anti-cpa": (414 + 202, 164 + 115, 1),
    },
}
CORES = [*PAPER_CYCLES, "wide", "masked"]
COMPARED = [*PAPER_AREA["xc6v"], "wide", "masked"]
AREA = ("luts", "ffs", "brams")


def targets() -> list[tuple[str, float, str, float, bool]]:
    """For each: what is measured, its value, the relation, the bound, and whether it holds."""
    found = values("rtl")

    def cycles(subject: str, operation: str) -> float:
        return found["xc6s", subject, operation, "cycles"]

    def area(subject: str, metric: str = "luts") -> float:
        return found["xc6s", subject, "synthesis", metric]

    limits = {
        (name, operation): round(1.01 * count)
        for name, published in PAPER_CYCLES.items()
        for operation, count in published.items()
    } | {
        ("wide", "encrypt"): 35_000,
        ("wide", "decrypt"): 17_500,
        ("wide/rlizard-turbo", "encrypt"): 22_000,
        ("wide/rlizard-turbo", "decrypt"): 4_500,
        ("masked/rlizard-turbo", "decrypt"): 70_000,
    }
    most: list[tuple[str, float, float]] = [
        *((f"{s} {o}, cycles", cycles(s, o), limit) for (s, o), limit in limits.items()),
        ("wide, LUTs", area("wide"), 400),
        ("wide, block RAMs", area("wide", "brams"), 2),
        ("masked, LUTs", area("masked"), 1000),
    ]
    for operation in ("encrypt", "decrypt"):
        best = min(PAPER_AREA["xc6s"][n][0] * c[operation] for n, c in PAPER_CYCLES.items())
        ratio = area("wide") * cycles("wide", operation) / best
        most.append((f"wide {operation}, LUTs × cycles over the paper's best", ratio, 0.5))
    mhz = found["ice40", "wide", "synthesis", "mhz"]
    return [
        *((what, value, "≤", bound, value <= bound) for what, value, bound in most),
        ("wide, MHz on iCE40", mhz, "≥", 100, mhz >= 100),
    ]


def tables() -> dict[str, str]:
    found = values("rtl")

    def area(platform: str, subject: str, metrics: tuple[str, ...] = AREA) -> list[float]:
        return [found[platform, subject, "synthesis", metric] for metric in metrics]

    def cycles(subject: str) -> list[object]:
        ours = [found["xc6s", subject, o, "cycles"] for o in ("keygen", "encrypt", "decrypt")]
        published = [f"{count / 1000:.1f}k" for count in PAPER_CYCLES.get(subject, {}).values()]
        return [f"`{subject}`", *ours, *(published or ["", ""])]

    def family(platform: str, subjects: list[str]) -> str:
        names = ["LUTs", "Flip-flops", "Block RAMs"]
        return table(
            ["Core", *names, *(f"Paper: {name}" for name in names)],
            [
                [f"`{s}`", *area(platform, s), *PAPER_AREA[platform].get(s, [None] * 3)]
                for s in subjects
            ],
        )

    def efficiency(subject: str) -> list[object]:
        operations = ("encrypt", "decrypt")
        luts = found["xc6s", subject, "synthesis", "luts"]
        ours = [luts * found["xc6s", subject, o, "cycles"] / 1e6 for o in operations]
        if subject not in PAPER_CYCLES:
            return [f"`{subject}`", *ours, None, None]
        luts = PAPER_AREA["xc6s"][subject][0]
        return [f"`{subject}`", *ours, *(luts * PAPER_CYCLES[subject][o] / 1e6 for o in operations)]

    both = ["Encrypt", "Decrypt", "Paper: encrypt", "Paper: decrypt"]
    timed = [*CORES, "wide/rlizard-turbo", "masked/rlizard-turbo"]
    return {
        "rtl-cycles": table(["Core", "Key generation", *both], map(cycles, timed)),
        "rtl-xc6s": family("xc6s", [*DESIGNS, "wide/shell", "masked/shell"]),
        "rtl-xc6v": family("xc6v", COMPARED),
        "rtl-efficiency": table(["Core", *both], map(efficiency, CORES[:-1])),
        "rtl-ice40": table(
            ["Core, with the shell", "MHz", "Logic cells of 7,680", "RAMs of 32"],
            [[f"`{s}`", *area("ice40", s, ("mhz", "luts", "brams"))] for s in CORES],
        ),
    }

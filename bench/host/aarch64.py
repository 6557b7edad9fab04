"""Instructions that rlizard-turbo executes on AArch64, counted under qemu-user."""

import subprocess
from itertools import pairwise
from pathlib import Path

from bench.host.kem import HERE, PLAIN
from bench.results import ROOT, Row, table, values

BUILDS = {"aarch64": [], "aarch64-scalar": ["-march=armv8-a+nosimd"]}
HEADINGS = {"aarch64": "with NEON", "aarch64-scalar": "with NEON turned off"}


def instructions(program: Path, steps: int) -> int:
    """QEMU logs one line for each block that it runs, and here a block is one instruction."""
    command = ["qemu-aarch64", "-singlestep", "-d", "exec,nochain", str(program), str(steps)]
    return subprocess.run(command, check=True, capture_output=True).stderr.count(b"\n")


def measure() -> list[Row]:
    rows = []
    sources = [HERE / "aarch64.c", *sorted(ROOT.glob("src/**/*.c"))]
    for platform, flags in BUILDS.items():
        program = ROOT / "build" / platform
        options = ["-O3", "-static", *flags, f"-I{ROOT / 'include'}", f"-I{ROOT / 'src'}"]
        subprocess.run(["aarch64-linux-gnu-gcc", *options, *sources, "-o", program], check=True)
        totals = [instructions(program, steps) for steps in range(len(PLAIN) + 1)]
        rows += [
            Row(platform, "rlizard-turbo", operation, "instructions", after - before)
            for operation, (before, after) in zip(PLAIN, pairwise(totals), strict=True)
        ]
    return rows


def tables() -> dict[str, str]:
    found = values("host")
    lines = [
        [heading, *(found[platform, "rlizard-turbo", step, "instructions"] for step in PLAIN)]
        for platform, heading in HEADINGS.items()
    ]
    return {"aarch64": table(["instructions", *PLAIN], lines)}

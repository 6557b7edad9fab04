"""The C library beside ML-KEM: medians in time-stamp cycles, from one interleaved run."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from bench.results import ROOT, Row, table, values

HERE = Path(__file__).parent
ROUNDS = 100
PLAIN = ("keygen", "encaps", "decaps")
PREPARED = ("encaps-prepared", "decaps-prepared")
OURS = ("rlizard-turbo", "rlizard104", "rlizard128")


def link(name: str, inputs: Sequence[Path | str], backend: str = "") -> Path:
    """Builds a program on the library as CMake releases it, for a PQLIZARD_BACKEND or none."""
    folder = ROOT / "build" / f"host-bench-{backend.lower() or 'default'}"
    macros = [f"-DPQLIZARD_BACKEND_{backend}"] if backend else []
    flags = ["-O2", f"-I{ROOT}", f"-I{ROOT / 'include'}", *macros]
    commands: list[list[Path | str]] = [
        ["cmake", "-S", ROOT, "-B", folder, f"-DPQLIZARD_BACKEND={backend}"],
        ["cmake", "--build", folder],
        ["cc", *flags, *inputs, folder / "libpqlizard.a", "-o", folder / name],
    ]
    for command in commands:
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return folder / name


def program(name: str, *more: Path | str) -> Path:
    """Links NAME.c with the timer."""
    return link(name, [HERE / f"{name}.c", HERE / "timing.c", *more])


def peers() -> Path:
    """The peers' library, built at its best for this processor."""
    folder = ROOT / "build" / "peers"
    cargo = ["cargo", "build", "--quiet", "--release", "--target-dir", str(folder)]
    native = os.environ | {"RUSTFLAGS": "-C target-cpu=native"}
    subprocess.run(cargo, cwd=HERE / "peers", env=native, check=True)
    return folder / "release" / "libpeers.a"


def measure() -> list[Row]:
    timer = program("kem", HERE / "peers.c", peers(), "-pthread")
    found = map(str.split, subprocess.check_output([timer, str(ROUNDS)], text=True).splitlines())
    return [Row(where, who, what, "cycles", int(cycles)) for where, who, what, cycles in found]


def compared(platform: str, operations: tuple[str, ...], library: str) -> str:
    found = values("host")

    def cycles(subject: str) -> list[float]:
        each = [found[platform, subject, operation, "cycles"] for operation in operations]
        return [*each, sum(each)]

    peer = f"ml-kem-768/{library}"
    lines: list[list[object]] = [
        [f"`{subject}`", *cycles(subject)] for subject in (*OURS, peer, f"ml-kem-512/{library}")
    ]
    ratios = [theirs / ours for theirs, ours in zip(cycles(peer), cycles(OURS[0]), strict=True)]
    lines.append(["**`rlizard-turbo` against ML-KEM-768**", *(f"**{r:.2f}×**" for r in ratios)])
    return table(["cycles", *operations, "all"], lines)


def tables() -> dict[str, str]:
    return {
        "avx2": compared("avx2", PLAIN, "aws-lc"),
        "avx2-prepared": compared("avx2", PREPARED, "libcrux"),
        "portable": compared("portable", PLAIN, "pqclean"),
    }

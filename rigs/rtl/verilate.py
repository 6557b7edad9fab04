"""Builds each design into a shared library, once for each version of the sources."""

import fcntl
import functools
import hashlib
import platform
from collections.abc import Callable, Sequence
from pathlib import Path

from rigs.compiler import ROOT, call
from rigs.rtl.designs import DESIGNS, SOURCES, TOP, Design

HERE = Path(__file__).parent
CACHE = ROOT / "build" / "rtl"


@functools.cache
def _runtime_folder() -> Path:
    return Path(call(["verilator", "--getenv", "VERILATOR_ROOT"]).strip()) / "include"


def _compiler() -> list[str]:
    popcount = ["-mpopcnt"] if platform.machine() == "x86_64" else []
    options = ["-std=c++17", "-O1", "-fPIC", "-fno-semantic-interposition", *popcount]
    runtime = _runtime_folder()
    return ["g++", *options, f"-I{HERE}", f"-isystem{runtime}", f"-isystem{runtime / 'vltstd'}"]


def _cached(name: str, inputs: Sequence[Path], make: Callable[[Path], None]) -> Path:
    """A folder that `make` has filled. Tests that run side by side wait for one another."""
    contents = [path.read_bytes() for path in (*inputs, Path(__file__))]
    digest = hashlib.sha256(b"".join(contents) + call(["verilator", "--version"]).encode())
    folder = CACHE / f"{name}-{digest.hexdigest()[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            make(folder)
            (folder / "complete").touch()
    return folder


def _make_common(folder: Path) -> None:
    """Verilator's headers cost more to compile than a design does, so that is done once."""
    (folder / "common.h").write_text("#include <verilated.h>\n#include <verilated_dpi.h>\n")
    call([*_compiler(), folder / "common.h", "-o", folder / "common.h.gch"])
    parts = ("verilated.cpp", "verilated_threads.cpp")
    (folder / "runtime.cpp").write_text("".join(f"#include <{part}>\n" for part in parts))
    call([*_compiler(), "-c", folder / "runtime.cpp", "-o", folder / "runtime.o"])


def _flags(design: Design) -> list[str]:
    return ["--top-module", TOP, *(f"-G{k}={v}" for k, v in design.parameters.items())]


@functools.cache
def library(name: str) -> Path:
    common = _cached("common", [], _make_common)

    def make_bench(folder: Path) -> None:
        call([*_compiler(), "-O2", "-Wall", "-c", HERE / "bench.cpp", "-o", folder / "bench.o"])

    def make_design(folder: Path) -> None:
        options = ["--cc", "-O3", "--x-assign", "fast", "--prefix", "Vtop", "--Mdir", str(folder)]
        call(["verilator", *options, *_flags(DESIGNS[name]), HERE / "probes.vlt", *SOURCES])
        parts = [*sorted(folder.glob("Vtop*.cpp")), HERE / "model.cpp"]
        (folder / "all.cpp").write_text("".join(f'#include "{part}"\n' for part in parts))
        objects = [folder / "all.cpp", bench / "bench.o", common / "runtime.o"]
        link = ["-shared", "-pthread", "-Wl,-Bsymbolic", "-fno-gnu-unique"]
        headers = ["-include", str(common / "common.h"), f"-I{folder}"]
        call([*_compiler(), *headers, *objects, *link, "-o", folder / "design.so"])

    bench_sources = [HERE / part for part in ("bench.cpp", "recorder.h", "model.h")]
    bench = _cached("bench", bench_sources, make_bench)
    inputs = [*SOURCES, *bench_sources, *(HERE / p for p in ("model.cpp", "probes.vlt"))]
    return _cached(name.replace("/", "-"), inputs, make_design) / "design.so"


def lint(*designs: Design) -> None:
    """Raises a RigError unless the designs, or else all, pass with every warning on."""
    for design in designs or DESIGNS.values():
        call(["verilator", "--lint-only", "-Wall", *_flags(design), *SOURCES])

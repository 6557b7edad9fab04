"""Cross-compiles the library and links programs with it, reusing objects that are up to date."""

import fcntl
import hashlib
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rigs.results import RigError

ROOT = Path(__file__).resolve().parent.parent
FIRMWARE = ROOT / "rigs" / "firmware"
CACHE = ROOT / "build" / "rigs"
COMMON_FLAGS = (
    "-std=c99",
    "-Wall",
    "-Wextra",
    "-Werror",
    "-ffunction-sections",
    "-fdata-sections",
    f"-I{ROOT / 'include'}",
    f"-I{ROOT / 'src'}",
)


@dataclass(frozen=True)
class Toolchain:
    """How to build for one core."""

    prefix: str
    """What stands before `gcc` in the compiler's name."""
    flags: tuple[str, ...]
    link_flags: tuple[str, ...]
    runtime: tuple[Path, ...]
    """Start-up code and the core's side of rig.h."""
    backend: str | None
    """The macro that chooses the core's fast back end, if it is not the default."""


def call(command: Sequence[str | Path]) -> str:
    """Run a tool and return what it printed; its complaints become a RigError."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RigError(f"{' '.join(map(str, command))}\n{done.stderr}")
    return done.stdout


def library_sources() -> list[Path]:
    return sorted((ROOT / "src").rglob("*.[cS]"))


def library_flags(tools: Toolchain, defines: Sequence[str], flags: Sequence[str]) -> list[str]:
    """The flags that reach the library: of the defines, only those with its prefix."""
    ours = [name for name in defines if name.startswith("PQLIZARD_")]
    if tools.backend and not any(name.startswith("PQLIZARD_BACKEND") for name in ours):
        ours.append(tools.backend)
    general = [flag for flag in flags if not flag.startswith("-I")]
    return [*COMMON_FLAGS, *tools.flags, *general, *(f"-D{name}" for name in sorted(ours))]


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


@contextmanager
def _locked(folder: Path) -> Iterator[Path]:
    """Keep test processes that run side by side out of each other's half-written files."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield folder


def _is_fresh(target: Path, inputs: Sequence[Path]) -> bool:
    try:
        return all(path.stat().st_mtime_ns < target.stat().st_mtime_ns for path in inputs)
    except FileNotFoundError:
        return False


def _compile(tools: Toolchain, flags: Sequence[str], sources: Sequence[Path]) -> list[Path]:
    objects = []
    with _locked(CACHE / "objects" / _digest(tools.prefix, flags)) as folder:
        for source in sources:
            target = folder / f"{source.stem}-{_digest(source)}.o"
            rule = target.with_suffix(".d")
            words = rule.read_text().split()[1:] if rule.exists() else []
            inputs = [Path(word) for word in words if word != "\\"]
            if not (inputs and _is_fresh(target, inputs)):
                call([f"{tools.prefix}gcc", *flags, "-MMD", "-c", source, "-o", target])
            objects.append(target)
    return objects


def link(
    tools: Toolchain,
    sources: Sequence[Path],
    defines: Sequence[str],
    flags: Sequence[str],
    library: bool,
) -> Path:
    """Build `sources` into an image, with the rig's runtime and, if asked, the library."""
    shared = library_flags(tools, defines, flags)
    rig = [*shared, f"-I{FIRMWARE}"]
    program = [
        *rig,
        *(flag for flag in flags if flag.startswith("-I")),
        *(f"-D{name}" for name in defines),
    ]
    objects = [
        *_compile(tools, program, [Path(source).resolve() for source in sources]),
        *_compile(tools, rig, [*tools.runtime, FIRMWARE / "print.c"]),
        *_compile(tools, shared, library_sources() if library else []),
    ]
    with _locked(CACHE / "images" / _digest(objects, tools.link_flags)) as folder:
        image = folder / f"{Path(sources[0]).stem}.elf"
        if not _is_fresh(image, objects):
            options = [*shared, "-Wl,--gc-sections", *tools.link_flags]
            call([f"{tools.prefix}gcc", *objects, *options, "-o", image])
    return image

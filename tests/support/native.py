"""Builds C programs with the library, on this machine or for qemu-user."""

import fcntl
import functools
import hashlib
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMON = ["-std=gnu99", "-g", "-gdwarf-4", "-Wall", "-Wextra", "-Werror", "-DPQLIZARD_RESEARCH"]
INCLUDES = [f"-I{ROOT / folder}" for folder in ("include", "src", ".")]

# Share these where you can: each new set of flags compiles the library again.
PLAIN = ("-O2", "-fPIC", "-DPQLIZARD_VALGRIND")
SCALAR = (*PLAIN, "-DPQLIZARD_BACKEND_PORTABLE", "-mgeneral-regs-only")
SANITIZED = (
    "-O1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-DPQLIZARD_KEEP_LOOPS",
)
FUZZED = (  # with cc="clang" and link=["-fsanitize=fuzzer"]
    *SANITIZED,
    "-fsanitize=fuzzer-no-link",
    f"-fsanitize-coverage-ignorelist={Path(__file__).with_name('fuzz_ignore.txt')}",
)

# Other processors: each one's compiler prefix and emulator. s390x is big-endian.
CROSS = {
    "aarch64-linux-gnu": "qemu-aarch64",
    "arm-linux-gnueabihf": "qemu-arm",
    "s390x-linux-gnu": "qemu-s390x",
}
CROSS_FLAGS = ("-O2",)


def run(*command, stream="stdout", **options):
    """Runs a command that must succeed, and returns its output."""
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, (
        f"{command[0]}: {result.returncode}\n{result.stdout}{result.stderr}"
    )
    return getattr(result, stream)


@functools.cache
def headers_digest():
    headers = sorted([*ROOT.glob("include/**/*.h"), *ROOT.glob("src/**/*.h")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in headers)).digest()


@functools.cache
def library(cc="gcc", flags=PLAIN):
    """The library's object files. An object is compiled again only if its inputs changed."""
    folder = ROOT / "build" / "tests" / hashlib.sha256(repr((cc, flags)).encode()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    objects = []
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for source in sorted(ROOT.glob("src/**/*.c")):
            digest = hashlib.sha256(headers_digest() + source.read_bytes()).hexdigest()[:12]
            objects.append(folder / f"{source.stem}-{digest}.o")
            if not objects[-1].exists():
                run(cc, *COMMON, *INCLUDES, *flags, "-c", source, "-o", objects[-1])
    return objects


def build(output, *sources, cc="gcc", flags=PLAIN, link=()):
    """Links the sources with the library. `link` holds flags for this step alone."""
    run(cc, *COMMON, *INCLUDES, *flags, *sources, *library(cc, flags), *link, "-o", output)
    return output

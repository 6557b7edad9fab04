"""Runs every linter: clang-format, clang-tidy, ruff, mypy and Verilator."""

import argparse
import os
import re
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TYPED = ("python", "model", "rigs", "bench", "tools", "examples")
INCLUDES = ["-Iinclude", "-Isrc", "-I.", "-Irigs/firmware", "-DPQLIZARD_RESEARCH"]
HOST = ["-isystem", sysconfig.get_path("include"), "-isystem", "/usr/include/simavr"]
AVR = ["--target=avr", "-mmcu=atmega2560", "-isystem", "/usr/lib/avr/include", "-DF_CPU=16000000"]
ARM = ["--target=arm-none-eabi", "-isystem", "/usr/include/newlib"]

# How clang-tidy compiles a file, by the first pattern that its path matches. A file that needs
# more names a `tidy_flags.txt` beside it, with one flag a line.
TARGETS = {
    r"rigs/avr/(?!firmware)": HOST,
    r"avr|atmega|examples/sensor": AVR,
    r"armv6m": [*ARM, "-mcpu=cortex-m0", "-DPQLIZARD_BACKEND_ARMV6M"],
    r"armv7m|/arm/|cortex|/sparse/": [*ARM, "-mcpu=cortex-m4", "-DPQLIZARD_BACKEND_ARMV7M"],
    r"": HOST,
}


def git_files(*arguments: str) -> set[str]:
    return set(subprocess.check_output(["git", *arguments], text=True).splitlines())


def tidy(path: str) -> list[str]:
    target = next(flags for pattern, flags in TARGETS.items() if re.search(pattern, path))
    extra = Path(path).with_name("tidy_flags.txt")
    flags = extra.read_text().splitlines() if extra.exists() else []
    return ["clang-tidy", "--quiet", path, "--", "-Wall", "-Wextra", *INCLUDES, *target, *flags]


def commands(files: list[str]) -> list[list[str]]:
    def ending(*suffixes: str) -> list[str]:
        return [path for path in files if path.endswith(suffixes)]

    python = ending(".py", ".pyi")
    over_files = {
        ("clang-format", "--dry-run", "--Werror"): ending(".c", ".h", ".cpp", ".ino"),
        ("ruff", "check", "--quiet"): python,
        ("ruff", "format", "--check", "--quiet"): python,
        ("mypy", "--strict"): [path for path in python if path.startswith(TYPED)],
    }
    found = [[*command, *paths] for command, paths in over_files.items() if paths]
    if ending(".sv"):
        found.append(["make", "--silent", "lint-rtl"])
    return found + [tidy(path) for path in ending(".c")]


def passes(command: list[str]) -> bool:
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        print(f"{command[0]} failed:\n{result.stdout}{result.stderr}", file=sys.stderr)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changed", action="store_true", help="only what differs from upstream")
    changed = parser.parse_args().changed
    files = git_files("ls-files", "--others", "--exclude-standard")
    files |= git_files("diff", "--name-only", "@{upstream}") if changed else git_files("ls-files")
    checks = commands(sorted(path for path in files if Path(path).exists()))
    with ThreadPoolExecutor(1 if changed else os.cpu_count()) as pool:
        failed = list(pool.map(passes, checks)).count(False)
    print(f"lint: {failed} of {len(checks)} checks failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())

"""Builds the single-file library, the Arduino and PlatformIO library, the sdist and the wheel."""

import argparse
from pathlib import Path

from tools.package import arduino, single_file, wheel

BUILDERS = {"single-file": single_file.build, "arduino": arduino.build, "wheel": wheel.build}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.package", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("only", nargs="?", choices=BUILDERS, help="build just this")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for name in [options.only] if options.only else BUILDERS:
        print(*BUILDERS[name](options.folder), sep="\n")


if __name__ == "__main__":
    main()

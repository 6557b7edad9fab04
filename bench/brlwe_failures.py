"""`python -m bench.brlwe_failures [KEYS]` counts failures at n = 512, beside the calculation."""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from scipy.stats import binom

from bench.results import ROOT
from rigs.compiler import call

SOURCE = Path(__file__).with_suffix(".c")
MESSAGES_PER_KEY = 100


class Count(NamedTuple):
    messages: int
    failed_messages: int
    wrong_bits: int
    expected_bits: float


def bit_rate(weight: int) -> float:
    """The exact chance of a wrong bit, under a key that has this many ones in r1 and r2.

    The noise less its mean is X - (weight + 1)/2, for X the heads in weight + 1 tosses. A bit is
    right if that is at least -q/4 and less than q/4.
    """
    tosses = weight + 1
    lowest, highest = (tosses - 127) // 2, (tosses + 127) // 2
    return float(binom.cdf(lowest - 1, tosses, 0.5) + binom.sf(highest, tosses, 0.5))


def count(program: Path, keys: int, draws: int = 1) -> Count:
    """Runs the program built from SOURCE. Each bit of a key is the OR of `draws` random ones."""
    output = call([program, str(keys), str(MESSAGES_PER_KEY), str(draws)])
    weights, failures, bits = zip(*(map(int, x.split()) for x in output.splitlines()), strict=True)
    expected = 512 * MESSAGES_PER_KEY * sum(map(bit_rate, weights))
    return Count(keys * MESSAGES_PER_KEY, sum(failures), sum(bits), expected)


def main() -> None:
    flags = ["-O2", "-march=native", "-DPQLIZARD_RESEARCH", f"-I{ROOT}/include", f"-I{ROOT}/src"]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "failures")
        call(["gcc", *flags, SOURCE, *ROOT.glob("src/**/*.c"), "-o", program])
        print(count(program, int(sys.argv[1]) if sys.argv[1:] else 20_000))


if __name__ == "__main__":
    main()

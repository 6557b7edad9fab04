"""Profile a Cortex-M image in the cycle model: python -m rigs.arm CORE IMAGE.elf"""

import argparse
from collections import Counter
from pathlib import Path

from rigs.arm.machine import CPUS, measure_with
from rigs.arm.timing import Timing

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("core", choices=CPUS)
parser.add_argument("elf", type=Path)
parser.add_argument("--refill", type=int, default=2, help="cycles lost to a taken branch")
parser.add_argument("--multiply", type=int, default=1, help="cycles of an M0's multiplier")
parser.add_argument("--slow-store", action="store_true", help="two-cycle stores on an M3 or M4")
parser.add_argument("--functions", type=int, default=8, help="how many functions to list")
options = parser.parse_args()

timing = Timing(options.core, options.refill, options.multiply, options.slow_store)
for region in measure_with(timing, options.elf):
    print(f"{region.name}: {region.cycles:,} cycles, {region.stack:,} bytes of stack")
    for function, cycles in Counter(region.profile).most_common(options.functions):
        print(f"{cycles:12,}  {function}")

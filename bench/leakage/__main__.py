"""`python -m bench.leakage [PART...]` runs the experiments, and prints their tables.

Traces and figures go to build/leakage, and results to build/bench/leakage.json.
"""

import argparse
import importlib
import time

from bench.leakage import first_term, report
from bench.leakage.scope import Scope
from bench.results import ROOT, save

FOLDER = ROOT / "build" / "leakage"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(report.PARTS)}; all by default")
    parts = parser.parse_args().parts or list(report.PARTS)
    if unknown := set(parts) - set(report.PARTS):
        parser.error(f"no part {min(unknown)} (choose from {', '.join(report.PARTS)})")

    scope = Scope(FOLDER, first_term.calibrate())
    print(f"Simulated traces, with Gaussian noise of {scope.noise:.1f} bit flips.")
    for part in parts:
        began = time.monotonic()
        module = importlib.import_module(f"bench.leakage.{part}")
        rows = module.measure(scope)
        save("leakage", part, rows)
        print(f"\n{module.__doc__}\n\n{report.PARTS[part](rows)}")
        print(f"({time.monotonic() - began:.0f} s)", flush=True)
    print(f"\nTraces and figures are in {FOLDER.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()

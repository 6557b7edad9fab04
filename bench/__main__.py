"""`python -m bench KIND [PART...]` runs the modules in bench/KIND that define measure()."""

import argparse
import importlib
import pkgutil

from bench.results import ROOT, overview, save


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["host", "mcu"])
    parser.add_argument("parts", nargs="*", help="module names; all of them by default")
    arguments = parser.parse_args()
    found = [module.name for module in pkgutil.iter_modules([str(ROOT / "bench" / arguments.kind)])]
    for part in arguments.parts or found:
        module = importlib.import_module(f"bench.{arguments.kind}.{part}")
        if hasattr(module, "measure"):
            rows = module.measure()
            save(arguments.kind, part, rows)
            print(f"\n{module.__doc__}\n\n{overview(rows)}", flush=True)


if __name__ == "__main__":
    main()

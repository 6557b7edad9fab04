"""`python -m bench.publish [MODULE...]` rewrites the docs' tables from build/bench/*.json.

A module's tables() gives the text for each `<!-- table:NAME -->` ... `<!-- /table -->` region.
"""

import importlib
import pkgutil
import re
import sys

from bench.results import ROOT

REGION = re.compile(r"(<!-- table:(\S+) -->\n).*?(<!-- /table -->)", re.DOTALL)


def main() -> None:
    every = (module.name for module in pkgutil.walk_packages([str(ROOT / "bench")], "bench."))
    tables: dict[str, str] = {}
    for name in sys.argv[1:] or [name for name in every if not name.endswith("__main__")]:
        try:
            tables |= getattr(importlib.import_module(name), "tables", dict)()
        except (FileNotFoundError, KeyError) as missing:
            print(f"{name}: tables kept, since a result is missing: {missing}")

    def fill(region: re.Match[str]) -> str:
        return f"{region[1]}{tables[region[2]]}\n{region[3]}" if region[2] in tables else region[0]

    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        page.write_text(REGION.sub(fill, page.read_text()))


if __name__ == "__main__":
    main()

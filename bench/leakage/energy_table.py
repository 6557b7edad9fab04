"""The energy estimates in docs/lab.md."""

from bench.results import FOLDER, table
from pqlizard.lab import energy

CYCLES_PER_BIT = 1000


def tables() -> dict[str, str]:
    kems = energy.read_results([FOLDER / "mcu.json"])
    device = {
        (found.platform, found.subject): found
        for found in energy.estimates(kems, CYCLES_PER_BIT, provisioned=True)
    }
    lines = [
        [
            *(found.platform, found.subject),
            *(f"{cycles / 1e6:.2f}" for cycles in (found.computing, found.sending)),
            *(f"{e.ratio:.2f}" for e in (found, device[found.platform, found.subject])),
            found.break_even and round(found.break_even),
        ]
        for found in energy.estimates(kems, CYCLES_PER_BIT)
        if found.ratio
    ]
    headers = ["Platform", "KEM", "Computing", "Sending", "Ratio", "Provisioned", "Break-even"]
    return {"energy": table(headers, lines)}

"""The failure rates in docs/lab.md."""

from bench.results import table
from pqlizard.lab import parameters
from pqlizard.lab.failure import failure_rate


def tables() -> dict[str, str]:
    lines = []
    for name in parameters.names():
        rates = (failure_rate(parameters.of(name), centred=c).log2 for c in (False, True))
        lines.append([f"`{name}`", *(f"{rate:.1f}".replace("-", "−") for rate in rates)])
    return {"failure-rates": table(["Scheme", "Plain", "Centred"], lines)}

"""Does decapsulation's time depend on a secret? Welch's t, as in dudect: above 4.5 is a leak."""

import subprocess
from pathlib import Path

import numpy as np
from scipy.stats import ttest_ind

from bench.host.kem import program
from bench.results import Row, table, values

SAMPLES = 200_000
# Percentiles. The low ones isolate the quiet moments of a machine that is mostly busy.
CROPS = (1, 2, 5, 10, 25, 50, 75, 90, 99, 100)
BACKENDS = ("avx2", "portable")
EXPERIMENTS = {
    "validity": "valid against altered ciphertexts",
    "key": "one private key against random ones",
    "planted": "a planted leak, as a control",
}


def max_t(timer: Path, backend: str, experiment: str, samples: int) -> float:
    """The largest |t| over several crops of the slow tail, which is mostly interrupts."""
    raw = subprocess.check_output([timer, backend, experiment, str(samples)])
    classes, cycles = np.frombuffer(raw, np.uint32).reshape(-1, 2).T
    found = []
    for limit in np.percentile(cycles, CROPS):
        groups = (cycles[(classes == which) & (cycles <= limit)].astype(float) for which in (0, 1))
        found.append(abs(ttest_ind(*groups, equal_var=False).statistic))
    return float(np.nanmax(found))


def measure() -> list[Row]:
    timer = program("dudect")
    return [
        Row(
            backend,
            "rlizard-turbo",
            f"dudect-{name}",
            "max_t",
            max_t(timer, backend, name, SAMPLES),
        )
        for backend in BACKENDS
        for name in EXPERIMENTS
    ]


def tables() -> dict[str, str]:
    found = values("host")
    lines = [
        [meaning, *(found[where, "rlizard-turbo", f"dudect-{name}", "max_t"] for where in BACKENDS)]
        for name, meaning in EXPERIMENTS.items()
    ]
    return {"dudect": table(["largest \\|t\\|", *BACKENDS], lines)}

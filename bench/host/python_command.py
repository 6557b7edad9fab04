"""The `pqlizard` command as a whole process, from its start to its files being on disk."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import pqlizard
from bench.host.python_seal import SIZES
from bench.results import Row, table, values

RUNS = 5
EXCHANGE = {
    "keygen": "keygen {scheme}-{{run}} --scheme {scheme}",
    "encaps": "encaps {scheme}-0.pub -o ct --secret sent",
    "decaps": "decaps {scheme}-0.key ct --secret received",
}
SEALING = {
    "seal": "seal {scheme}-0.pub message -o sealed",
    "open": "open {scheme}-0.key sealed -o opened",
}

# A child's peak memory starts from its parent's, so each command gets a small parent.
LAUNCHER = """
import os, sys, time
command = [sys.executable, "-m", "pqlizard", *sys.argv[1:]]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss * 1024)
sys.exit(status != 0)
"""


def run(folder: Path, scheme: str, operation: str, line: str) -> list[Row]:
    # An installed package has its bytecode, so a first run that is not counted makes it.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}
    samples = []
    for number in range(1 + RUNS):
        arguments = line.format(scheme=scheme).format(run=number).split()
        output = subprocess.check_output(
            [sys.executable, "-c", LAUNCHER, *arguments], cwd=folder, env=environment
        )
        samples.append([float(word) for word in output.split()[-2:]])
    seconds, peak = map(statistics.median, zip(*samples[1:], strict=True))
    return [
        Row("command", scheme, operation, "ms", round(seconds * 1000, 1)),
        Row("command", scheme, operation, "ram", peak),
    ]


def check_equal(first: Path, second: Path) -> None:
    if first.read_bytes() != second.read_bytes():
        raise RuntimeError(f"{first.name} and {second.name} differ")


def measure() -> list[Row]:
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for scheme in pqlizard.schemes():
            for operation, line in EXCHANGE.items():
                rows += run(folder, scheme.name, operation, line)
            check_equal(folder / "sent", folder / "received")
        for label, size in SIZES.items():
            (folder / "message").write_bytes(os.urandom(size))
            for operation, line in SEALING.items():
                rows += run(folder, pqlizard.DEFAULT_SCHEME, f"{operation}-{label}", line)
            check_equal(folder / "message", folder / "opened")
    return rows


def tables() -> dict[str, str]:
    found, default = values("host"), pqlizard.DEFAULT_SCHEME
    exchange = [
        [f"`{scheme}`", *(found["command", scheme.name, op, "ms"] for op in EXCHANGE)]
        for scheme in pqlizard.schemes()
    ]
    sealing = [
        [
            label,
            *(found["command", default, f"{op}-{label}", "ms"] for op in SEALING),
            max(found["command", default, f"{op}-{label}", "ram"] for op in SEALING) / 2**20,
        ]
        for label in SIZES
    ]
    return {
        "command-exchange": table(["Milliseconds", *EXCHANGE], exchange),
        "command-seal": table(["Message", "`seal`, ms", "`open`, ms", "Peak memory, MiB"], sealing),
    }

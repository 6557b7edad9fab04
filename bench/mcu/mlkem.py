"""Portable ML-KEM-768 from the crate pqcrypto-mlkem, in the same Cortex-M rig (simulated)."""

import json
from pathlib import Path

import rigs
from bench.results import Row
from rigs.compiler import call

PEER = Path(__file__).with_name("peer")
SUBJECT = "ml-kem-768/pqclean"
LEVELS = ("-O2", "-O3")
"""Each operation is reported at whichever level suits it best."""


def pqclean() -> Path:
    """Where cargo keeps the crate's C sources."""
    command = ["cargo", "metadata", "--format-version=1", f"--manifest-path={PEER}/Cargo.toml"]
    packages = json.loads(call(command))["packages"]
    manifest = next(p["manifest_path"] for p in packages if p["name"] == "pqcrypto-mlkem")
    return Path(manifest).with_name("pqclean")


def measure() -> list[Row]:
    root = pqclean()
    scheme = sorted((root / "crypto_kem" / "ml-kem-768" / "clean").glob("*.c"))
    sources = [PEER / "main.c", root / "common" / "fips202.c", *scheme]
    includes = [f"-I{PEER}", f"-I{root / 'common'}"]
    rows = []
    for core in rigs.ARM_CORES:
        images = [
            rigs.build(core, sources, flags=[level, *includes], library=False) for level in LEVELS
        ]
        for runs in zip(*(rigs.measure(core, elf) for elf in images), strict=True):
            best = min(runs, key=lambda region: region.cycles)
            rows.append(Row(core, SUBJECT, best.name, "cycles", best.cycles))
            rows.append(Row(core, SUBJECT, best.name, "ram", best.stack))
    return rows

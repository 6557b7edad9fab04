"""Benchmark results: rows, their files in build/bench, and tables made from them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from tabulate import tabulate

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "build" / "bench"


@dataclass(frozen=True)
class Row:
    platform: str
    subject: str
    operation: str
    metric: str
    value: float


def save(kind: str, part: str, rows: Iterable[Row]) -> None:
    """Replaces one part's rows, and writes build/bench/KIND.json from all of the parts."""
    parts = FOLDER / kind
    parts.mkdir(parents=True, exist_ok=True)
    (parts / f"{part}.json").write_text(json.dumps([asdict(row) for row in rows]))
    merged = [row for path in sorted(parts.glob("*.json")) for row in json.loads(path.read_text())]
    (FOLDER / f"{kind}.json").write_text(json.dumps(merged, indent=1) + "\n")


def load(kind: str) -> list[Row]:
    return [Row(**row) for row in json.loads((FOLDER / f"{kind}.json").read_text())]


def values(kind: str) -> dict[tuple[str, str, str, str], float]:
    """The values by (platform, subject, operation, metric)."""
    return {(r.platform, r.subject, r.operation, r.metric): r.value for r in load(kind)}


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.3g}"


def triple(thousands: Iterable[float]) -> str:
    """Key generation, encapsulation and decapsulation in one cell."""
    return " / ".join(f"{c:,.0f}" if c >= 100 else f"{c:.1f}" for c in thousands)


def table(headers: Sequence[str], lines: Iterable[Sequence[object]]) -> str:
    """A Markdown table. Numbers get thousands separators, and None an empty cell."""
    cells = [[number(c) if isinstance(c, int | float) else c for c in line] for line in lines]
    return tabulate(cells, headers, tablefmt="github", disable_numparse=True)


def overview(rows: Sequence[Row]) -> str:
    """Any rows as one table, with a column for each operation."""
    operations = list(dict.fromkeys(row.operation for row in rows))
    lines: dict[tuple[str, str, str], dict[str, float]] = {}
    for row in rows:
        lines.setdefault((row.platform, row.subject, row.metric), {})[row.operation] = row.value
    return table(
        ["platform", "subject", "metric", *operations],
        [[*key, *map(found.get, operations)] for key, found in lines.items()],
    )

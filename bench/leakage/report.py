"""The tables of docs/leakage.md."""

from collections.abc import Sequence

from bench.results import Row, load, table

Results = dict[str, dict[str, float]]
"""By subject, then by metric."""


def _of(rows: Sequence[Row], platform: str, operation: str) -> Results:
    found: Results = {}
    for row in rows:
        if (row.platform, row.operation) == (platform, operation):
            found.setdefault(row.subject, {})[row.metric] = row.value
    if not found:
        raise KeyError(f"{operation} on {platform}")
    return found


def _needed(found: dict[str, float]) -> float | str:
    reached = f" ({found['final_bits']} bits)" if "final_bits" in found else ""
    return found.get("traces") or f"over {found['traces_tried']:,}{reached}"


def _first_term(rows: Sequence[Row]) -> str:
    return table(
        ["Design", "Traces", "Right guess", "Best wrong guess", "Traces needed"],
        [
            [
                design,
                found["traces_tried"],
                *(f"{found[f'{guess}_correlation']:.3f}" for guess in ("right", "wrong")),
                found.get("traces", "holds"),
            ]
            for design, found in _of(rows, "xc6s", "cpa").items()
        ],
    )


def _fixed_random(rows: Sequence[Row]) -> str:
    views = {
        "Whole chip": "max_t",
        "Accumulators": "max_t_accumulators",
        "Data buses": "max_t_data",
        "Address buses": "max_t_address",
        "No noise": "max_t_noiseless",
        "Second order": "max_t_second_order",
    }
    return table(
        ["Design", "n", "Cycles", "Traces a run", *views],
        [
            [
                *(design, found["n"], found["samples"], found["traces"]),
                *(f"{found[metric]:,.1f}" for metric in views.values()),
            ]
            for design, found in _of(rows, "xc6s", "tvla").items()
        ],
    )


def _whole_trace(rows: Sequence[Row]) -> str:
    attacks = [_of(rows, "xc6s", f"cpa-whole-{name}") for name in ("operand", "bus", "shares")]
    return table(
        ["Design", "Operand model", "Bus model", "Comparing shares", "Located from one trace"],
        [
            [
                design,
                *(_needed(attack[design]) if design in attack else None for attack in attacks),
                f"{max(a[design]['single_trace_share'] for a in attacks if design in a):.0%}",
            ]
            for design in attacks[0] | attacks[2]
        ],
    )


def _brlwe(rows: Sequence[Row]) -> str:
    usual, noisy = (_of(rows, "cortex-m0", operation) for operation in ("cpa", "cpa-noisy"))
    columns = ["Traces needed", "Bits from one trace"]
    return table(
        ["Subject", *columns, *(f"{column}, 3× noise" for column in columns)],
        [
            [
                subject,
                *(_needed(usual[subject]), usual[subject]["single_trace_bits"]),
                *(_needed(noisy[subject]), noisy[subject]["single_trace_bits"]),
            ]
            for subject in usual
        ],
    )


PARTS = {
    "first_term": _first_term,
    "fixed_random": _fixed_random,
    "whole_trace": _whole_trace,
    "brlwe": _brlwe,
}


def tables() -> dict[str, str]:
    return {f"leakage-{part}": make(load("leakage")) for part, make in PARTS.items()}

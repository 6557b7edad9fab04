"""`pqlizard lab failure-rate`"""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pqlizard.cli.commands.lab.options import plot_option
from pqlizard.cli.options import json_option, print_json

if TYPE_CHECKING:
    from pqlizard.lab.parameters import BinaryRing, Lizard

_DECODERS = ("plain", "centred")
_LEGEND = """
Each rate is the chance that a message has a wrong bit, averaged over keys: the exact chance
for one bit, times the number of bits."""


@click.command("failure-rate")
@click.argument("names", metavar="[SCHEME]...", nargs=-1)
@click.option("--n", type=int, help="The dimension.")
@click.option("--log-q", type=int, help="Bits in a coefficient of the public key.")
@click.option("--log-p", type=int, help="Bits in a coefficient of c1.")
@click.option("--log-p2", type=int, help="Bits in a coefficient of c2.")
@click.option("--message-bits", type=int, help="Bits in the message.")
@click.option("--weight-s", type=int, help="Nonzero coefficients in the secret.")
@click.option("--density-s", type=float, help="Or the chance that each one is nonzero.")
@click.option("--weight-r", type=int, help="Nonzero coefficients in the sender's secret.")
@click.option("--eta", type=int, help="Centred binomial noise from -ETA to ETA.")
@click.option(
    "--noise-table",
    metavar="BITS:T,T,...",
    help="Or noise whose magnitude is the number of entries T below a value of BITS bits.",
)
@click.option(
    "--monte-carlo",
    "messages",
    type=click.IntRange(1, 10**9),
    metavar="MESSAGES",
    help="Also encrypt this many messages, and count the wrong bits.",
)
@plot_option
@json_option
def command(
    names: tuple[str, ...], messages: int | None, plot: Path | None, as_json: bool, **options: Any
) -> None:
    """Exact decryption failure rates.

    With no SCHEME it lists them all, brlwe256 and brlwe512 too. Options replace a scheme's
    parameters, by default those of rlizard-turbo.
    """
    from pqlizard.lab import parameters
    from pqlizard.registry import DEFAULT_SCHEME

    changes = _changes({name: value for name, value in options.items() if value is not None})
    records = [
        _record(name, parameters.of(name, **changes), bool(changes), messages)
        for name in names or ([DEFAULT_SCHEME] if changes else parameters.names())
    ]
    if plot:
        _draw(records, plot)
    if as_json:
        print_json(records)
    else:
        _print(records)


def _changes(options: dict[str, Any]) -> dict[str, Any]:
    from pqlizard.lab import parameters

    if options.keys() >= {"eta", "noise_table"}:
        raise click.UsageError("give --eta or --noise-table, not both")
    if "eta" in options:
        options["noise_magnitudes"] = parameters.binomial_noise(options.pop("eta"))
    if "noise_table" in options:
        bits, _, entries = options.pop("noise_table").partition(":")
        try:
            table, width = [int(entry) for entry in entries.split(",")], int(bits)
        except ValueError:
            raise click.UsageError("--noise-table looks like 9:190,437,504") from None
        options["noise_magnitudes"] = parameters.table_noise(table, width)
    if options.keys() & {"weight_s", "density_s"}:
        return {"weight_s": None, "density_s": None, **options}
    return options


def _record(
    name: str, chosen: "Lizard | BinaryRing", changed: bool, messages: int | None
) -> dict[str, Any]:
    from dataclasses import asdict

    from pqlizard.lab.failure import failure_rate
    from pqlizard.lab.parameters import is_centred

    record: dict[str, Any] = {"scheme": name, "changed": changed, "parameters": asdict(chosen)}
    record["library_decoder"] = _DECODERS[is_centred(name)]
    for decoder in _DECODERS:
        rate = failure_rate(chosen, centred=decoder == "centred")
        record[decoder] = {"log2": rate.log2, **asdict(rate)}
    if messages:
        from pqlizard.lab.monte_carlo import count_wrong_bits

        record["monte_carlo"] = asdict(count_wrong_bits(chosen, messages))
    return record


def _label(record: dict[str, Any]) -> str:
    return f"{record['scheme']}{', changed' if record['changed'] else ''}"


def _print(records: list[dict[str, Any]]) -> None:
    from tabulate import tabulate

    from pqlizard.lab.failure import FLOOR

    lines = []
    for record in records:
        line = {"scheme": _label(record)}
        for decoder in _DECODERS:
            log2 = record[decoder]["log2"]
            line[decoder] = f"< 2^{math.log2(FLOOR):.0f}" if log2 is None else f"2^{log2:.1f}"
        line["the library uses"] = record["library_decoder"]
        if count := record.get("monte_carlo"):
            for decoder in _DECODERS:
                expected = record[decoder]["bit"] * count["bits"]
                line[f"wrong bits, {decoder}"] = f"{count[decoder]:,} ({expected:,.1f} expected)"
        lines.append(line)
    click.echo(tabulate(lines, "keys"))
    click.echo(_LEGEND)


def _draw(records: list[dict[str, Any]], path: Path) -> None:
    from pqlizard.lab import plots
    from pqlizard.lab.failure import FLOOR

    series = {
        decoder: [-math.log2(record[decoder]["message"] or FLOOR) for record in records]
        for decoder in _DECODERS
    }
    figure, (axes,) = plots.panels(1, 1, (8, 1.2 + 0.35 * len(records)))
    plots.bars(axes, [_label(record) for record in records], series)
    axes.set_xlabel("−log2 of the failure rate (longer is better)")
    plots.save(figure, path)

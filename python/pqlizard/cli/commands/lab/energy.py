"""`pqlizard lab energy`"""

import math
from pathlib import Path

import click

from pqlizard.cli.commands.lab.options import PATH, plot_option
from pqlizard.cli.options import json_option, print_json
from pqlizard.errors import InputError

_DEFAULT_RESULTS = Path("build/bench/mcu.json")
_HEADERS = ("platform", "subject", "computing", "sending", "total", "ratio", "break-even")
_LEGEND = """
Energy is in cycles, at {cost:,g} for each bit sent. The ratio is to the platform's
fastest ML-KEM-768: above 1, ML-KEM uses less. The two meet at the break-even cycles per bit."""


@click.command("energy")
@click.argument("results", type=PATH, nargs=-1)
@click.option(
    "--cycles-per-bit",
    type=click.FloatRange(0, 1e12),
    default=1000,
    show_default=True,
    metavar="CYCLES",
    help="The cost of sending one bit.",
)
@click.option(
    "--provisioned",
    is_flag=True,
    help="Count only a device that holds the public key: encapsulation and the ciphertext.",
)
@click.option("--platform", help="Show only this platform, such as cortex-m4.")
@plot_option
@json_option
def command(
    results: tuple[Path, ...],
    cycles_per_bit: float,
    provisioned: bool,
    platform: str | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Energy of one key exchange, beside ML-KEM.

    It counts encapsulation, decapsulation, and sending the public key and the ciphertext.
    RESULTS are benchmark files; the default is build/bench/mcu.json.
    """
    from dataclasses import asdict, astuple

    from tabulate import tabulate

    from pqlizard.lab import energy

    if math.isnan(cycles_per_bit):
        raise click.UsageError("--cycles-per-bit must be a number")
    if not results and not _DEFAULT_RESULTS.exists():
        raise InputError(f"there is no {_DEFAULT_RESULTS} (run `make bench-mcu`, or name a file)")
    kems = energy.read_results(results or [_DEFAULT_RESULTS])
    chosen = [kem for kem in kems if platform in (None, kem.platform)]
    if not chosen:
        platforms = ", ".join(sorted({kem.platform for kem in kems}))
        raise InputError(f"the results have no platform {platform} (they have {platforms})")
    estimates = energy.estimates(chosen, cycles_per_bit, provisioned=provisioned)
    if plot:
        from pqlizard.lab import plots

        figure, (axes,) = plots.panels(1, 1, (9, 1 + 0.3 * len(estimates)))
        plots.energy(axes, estimates)
        plots.save(figure, plot, results)
    if as_json:
        print_json([asdict(estimate) for estimate in estimates])
        return
    formats = ("", "", ",.0f", ",.0f", ",.0f", ".2f", ",.0f")
    click.echo(tabulate(map(astuple, estimates), _HEADERS, floatfmt=formats))
    click.echo(_LEGEND.format(cost=cycles_per_bit))

"""`pqlizard lab cpa`"""

from pathlib import Path

import click

from pqlizard.cli.commands.lab.options import PATH, data_offset_option, plot_option, window_option
from pqlizard.cli.options import json_option, print_json


@click.command("cpa", context_settings={"show_default": True})
@click.argument("file", type=PATH)
@click.option(
    "--model",
    "model_name",
    type=click.Choice(["accumulator", "operand", "bus"]),
    default="accumulator",
    help="What leaks: the first term's sum, any term's operand, or the memory's data bus.",
)
@click.option(
    "--n", type=click.Choice([2**k for k in range(4, 12)]), default=1024, help="Coefficients of c1."
)
@click.option("--lanes", type=click.Choice([1, 2, 4]), default=1, help="Coefficients a cycle.")
@window_option
@click.option(
    "--period",
    type=click.IntRange(1),
    metavar="SAMPLES",
    help="Use the whole trace: the window comes again after this many samples.",
)
@click.option("--align", is_flag=True, help="With --period: undo a random first term.")
@click.option("--traces", type=click.IntRange(1), metavar="COUNT", help="Use only the first ones.")
@click.option("--top", type=click.IntRange(1), default=5, metavar="COUNT", help="Guesses to list.")
@data_offset_option
@plot_option
@json_option
def command(
    file: Path,
    model_name: str,
    n: int,
    lanes: int,
    window: range | None,
    period: int | None,
    align: bool,
    traces: int | None,
    top: int,
    data_offset: int,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Correlation power analysis of a .trs file.

    The traces show decryptions under one key. Each one's data is its ciphertext, a byte for
    each coefficient: c1, then c2.
    """
    if align and not period:
        raise click.UsageError("--align needs --period")
    if period and window is None:
        raise click.UsageError("--period needs --window, the samples of the first round's terms")
    from pqlizard.lab import trs

    source = trs.read(file)
    from tabulate import tabulate

    from pqlizard.lab import cpa, models  # Takes seconds, so a damaged file is refused first.

    model = models.MODELS[model_name](n, lanes)
    (result,) = cpa.correlate(
        source,
        model,
        window,
        rounds=cpa.Rounds(period, align) if period else None,
        data_offset=data_offset,
        counts=[traces or source.traces],
    )
    best = result.best(top)
    if plot:
        from pqlizard.lab import plots

        figure, (left, right) = plots.panels(1, 2, (11, 3.5))
        plots.correlation_by_guess(left, result, result.findings())
        plots.correlation_by_sample(right, result, best[0][0])
        plots.save(figure, plot, [file])
    guesses = [
        {
            "guess": guess,
            "meaning": model.describe(guess),
            "sample": sample,
            "correlation": round(value, 4),
            "significant": abs(value) > result.threshold,
        }
        for guess, sample, value in best
    ]
    if as_json:
        print_json({"traces": result.traces, "threshold": result.threshold, "guesses": guesses})
        return
    click.echo(tabulate(guesses, "keys"))
    click.echo(f"\n{result.traces:,} traces. Chance alone stays below {result.threshold:.4f}.")

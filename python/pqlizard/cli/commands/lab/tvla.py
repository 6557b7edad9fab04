"""`pqlizard lab tvla`"""

from pathlib import Path

import click

from pqlizard.cli.commands.lab.options import PATH, data_offset_option, plot_option, window_option
from pqlizard.cli.options import json_option, print_fields


@click.command("tvla")
@click.argument("run", type=PATH)
@click.argument("second_run", type=PATH, required=False)
@window_option
@click.option("--order", type=click.IntRange(1, 2), default=1, help="1: means. 2: variances.")
@data_offset_option
@plot_option
@json_option
def command(
    run: Path,
    second_run: Path | None,
    window: range | None,
    order: int,
    data_offset: int,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Fixed-against-random t-test of .trs files.

    The first data byte of each trace gives its group: 0 fixed, 1 random. A sample leaks if |t|
    passes 4.5. Give an independent SECOND_RUN, and it must pass 4.5 in both.
    """
    from pqlizard.lab import trs

    sources = [trs.read(path) for path in (run, second_run) if path]
    if second_run and run.samefile(second_run):
        raise click.UsageError("the second run must be an independent one, not the same file")
    from pqlizard.lab import tvla  # Takes seconds, so a damaged file is refused first.

    runs = [tvla.t_values(s, window, order=order, data_offset=data_offset) for s in sources]
    reached = tvla.confirmed(runs)
    window = sources[0].window(window)
    if plot:
        from pqlizard.lab import plots

        figure, (axes,) = plots.panels(1, 1, (9, 3.5))
        plots.t_test(axes, runs, window, tvla.THRESHOLD)
        plots.save(figure, plot, [source.path for source in sources])
    leaking = int((reached > tvla.THRESHOLD).sum())
    fields = {
        "traces": [source.traces for source in sources],
        "samples": len(window),
        "order": order,
        "max_t": round(float(reached.max()), 2),
        "at_sample": window[int(reached.argmax())],
        "leaking_samples": leaking,
        "verdict": "leaks" if leaking else "no leak found",
    }
    print_fields(fields, as_json)

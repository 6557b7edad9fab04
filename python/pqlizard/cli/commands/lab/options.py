"""Options that the lab's commands share."""

import re
from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)
_PICTURES = (".png", ".svg", ".pdf")


def _picture(_ctx: click.Context, _param: click.Parameter, path: Path | None) -> Path | None:
    """Refuses a bad name now, not after a long analysis."""
    if path and path.suffix.lower() not in _PICTURES:
        raise click.BadParameter(f"the name must end in one of {', '.join(_PICTURES)}")
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}")
    return path


def _window(_ctx: click.Context, _param: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    if match := re.fullmatch(r"\s*(\d{1,18}):(\d{1,18})\s*", text):
        return range(int(match[1]), int(match[2]))
    raise click.BadParameter("give two sample numbers, as in 100:250")


plot_option = click.option(
    "--plot", type=PATH, callback=_picture, metavar="FILE", help="Draw a .png, .svg or .pdf."
)
window_option = click.option(
    "--window",
    callback=_window,
    metavar="START:STOP",
    help="Use only the samples from START up to, but not including, STOP.",
)
data_offset_option = click.option(
    "--data-offset",
    type=click.IntRange(0),
    default=0,
    metavar="BYTES",
    help="Skip this much of each trace's data.",
)

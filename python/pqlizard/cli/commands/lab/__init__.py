"""`pqlizard lab`. Its commands import numpy and the rest only when they run."""

from typing import Any

import click

from pqlizard.cli.commands.lab import cpa, energy, failure_rate, tvla
from pqlizard.errors import Error


class _Lab(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ModuleNotFoundError as error:
            raise Error(f"the lab needs {error.name} (pip install 'pqlizard[lab]')") from None


@click.group(
    "lab", cls=_Lab, commands=[cpa.command, energy.command, failure_rate.command, tvla.command]
)
def command() -> None:
    """Failure rates, energy and power analysis."""

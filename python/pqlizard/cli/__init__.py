"""The `pqlizard` command. Each module in `commands` is one subcommand, imported on demand."""

import errno
import importlib
import pkgutil
import signal
import sys
import warnings
from typing import IO, Any

import click

import pqlizard
from pqlizard.cli import commands
from pqlizard.errors import Error
from pqlizard.keyfile import shows_private_key


def report(message: object) -> None:
    """Prints one line for the user on standard error."""
    click.echo(f"pqlizard: {message}", err=True)


class _Failure(click.ClickException):
    def show(self, file: IO[Any] | None = None) -> None:
        report(self.message)


class _Root(click.Group):
    """Finds the subcommands, and turns their errors into one line and exit status 1."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if any(map(shows_private_key, args)):
            ctx.fail("an argument is a private key's text: name its file, or pipe it in and give -")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        if sys.stdout is None:
            raise _Failure("standard output is closed (redirect it to /dev/null instead)")
        # Being told to stop unwinds as Ctrl-C does, so that no temporary file keeps a secret.
        previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: report(f"warning: {message}")
                return super().invoke(ctx)
        except Error as error:
            raise _Failure(str(error)) from None
        except MemoryError:
            raise _Failure("out of memory") from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click ends quietly, as a command in a pipeline should.
            where = f"{error.filename}: " if error.filename else ""
            raise _Failure(f"{where}{error.strerror or error}") from None
        finally:
            signal.signal(signal.SIGTERM, previous)


@click.group("pqlizard", cls=_Root, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(pqlizard.__version__, message="pqlizard %(version)s")
def main() -> None:
    """Post-quantum key exchange for small devices and their gateways.

    Outside the lab, - in place of a file means standard input or output.
    """

"""`pqlizard open`"""

import click

from pqlizard import sealing
from pqlizard.cli.options import FILE, read_input, read_private_key
from pqlizard.cli.sealing import read_context, sealing_parameters
from pqlizard.output import STANDARD_STREAM, Output, write


@click.command("open")
@click.argument("key_path", metavar="NAME.key", type=FILE)
@sealing_parameters
def command(
    key_path: str, input_path: str, output: str, raw: bool, scheme: str | None, **context: str
) -> None:
    """Decrypt a sealed message.

    Nothing is written unless all of it is authentic, and only you can read the output file. IN and
    the output default to the standard streams.
    """
    key = read_private_key(key_path, raw, scheme)
    agreed = read_context(**context)
    limit = sealing.MAX_BYTES + sealing.OVERHEAD
    message = sealing.unseal(key, read_input(input_path, limit, "a sealed message"), *agreed)
    write(
        Output(output, message, secret=output != STANDARD_STREAM),
        keep=filter(None, [key_path, input_path, context["psk"]]),
    )

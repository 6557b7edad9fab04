"""`pqlizard seal`"""

import click

from pqlizard import sealing
from pqlizard.cli.options import FILE, read_input, read_public_key, refuse_terminal
from pqlizard.cli.sealing import read_context, sealing_parameters
from pqlizard.output import Output, write


@click.command("seal")
@click.argument("key_path", metavar="NAME.pub", type=FILE)
@sealing_parameters
def command(
    key_path: str, input_path: str, output: str, raw: bool, scheme: str | None, **context: str
) -> None:
    """Encrypt a message of up to 1 GiB.

    Only the owner of NAME.pub can open it. Whoever records it can deliver it again, and only a PSK
    tells who sent it. IN and the output default to the standard streams.
    """
    refuse_terminal(output)
    key = read_public_key(key_path, raw, scheme)
    agreed = read_context(**context)
    sealed = sealing.seal(key, read_input(input_path, sealing.MAX_BYTES, "a message"), *agreed)
    write(Output(output, sealed), keep=filter(None, [key_path, input_path, context["psk"]]))

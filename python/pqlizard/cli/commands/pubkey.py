"""`pqlizard pubkey`"""

import click

from pqlizard.cli.options import FILE, raw_option, read_private_key, refuse_terminal, scheme_option
from pqlizard.output import STANDARD_STREAM, Output, write
from pqlizard.storage import dump_key


@click.command("pubkey")
@click.argument("key_path", metavar="NAME.key", type=FILE)
@click.option("-o", "--output", default=STANDARD_STREAM, type=FILE, help="A new file to write.")
@raw_option
@scheme_option
def command(key_path: str, output: str, raw: bool, scheme: str | None) -> None:
    """Print the public key of a private key."""
    if raw:
        refuse_terminal(output)
    public = read_private_key(key_path, raw, scheme).public_key()
    write(Output(output, public.public_bytes_raw() if raw else dump_key(public), replace=False))

"""`pqlizard encaps`"""

import click

from pqlizard.cli.options import FILE, raw_option, read_public_key, refuse_terminal, scheme_option
from pqlizard.output import Output, write


@click.command("encaps")
@click.argument("key_path", metavar="NAME.pub", type=FILE)
@click.option("-o", "--output", required=True, type=FILE, help="Where the ciphertext goes.")
@click.option("--secret", required=True, type=FILE, help="Where the shared key goes.")
@raw_option
@scheme_option
def command(key_path: str, output: str, secret: str, raw: bool, scheme: str | None) -> None:
    """Make a shared key and its ciphertext.

    Keep the shared key, and send the ciphertext to the owner of NAME.pub. Both are bare bytes.
    """
    refuse_terminal(output, secret)
    shared, ciphertext = read_public_key(key_path, raw, scheme).encapsulate()
    write(Output(secret, shared, secret=True), Output(output, ciphertext), keep=[key_path])

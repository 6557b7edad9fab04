"""`pqlizard decaps`"""

import click

from pqlizard.cli.options import (
    FILE,
    input_name,
    raw_option,
    read_input,
    read_private_key,
    refuse_terminal,
    scheme_option,
)
from pqlizard.errors import InputError
from pqlizard.output import Output, write
from pqlizard.registry import schemes


@click.command("decaps")
@click.argument("key_path", metavar="NAME.key", type=FILE)
@click.argument("ciphertext_path", metavar="CIPHERTEXT", type=FILE)
@click.option("--secret", required=True, type=FILE, help="Where the shared key goes.")
@raw_option
@scheme_option
def command(
    key_path: str, ciphertext_path: str, secret: str, raw: bool, scheme: str | None
) -> None:
    """Recover the shared key from a ciphertext.

    A ciphertext that was altered, or made for another key, gives an unrelated key and no error.
    That is by design: an error would help an attacker.
    """
    refuse_terminal(secret)
    key = read_private_key(key_path, raw, scheme)
    largest = max(each.ciphertext_size for each in schemes())
    ciphertext = read_input(ciphertext_path, largest, "a ciphertext")
    try:
        shared = key.decapsulate(ciphertext)
    except InputError as error:
        fits = [each.name for each in schemes() if each.ciphertext_size == len(ciphertext)]
        hint = f" (was it made for a key of {fits[0]}?)" if fits else ""
        raise InputError(f"{input_name(ciphertext_path)}: {error}{hint}") from None
    write(Output(secret, shared, secret=True), keep=[key_path, ciphertext_path])

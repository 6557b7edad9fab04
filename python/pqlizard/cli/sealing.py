"""What `seal` and `open` share."""

import os
from collections.abc import Callable
from typing import TypeVar

import click

from pqlizard import keyfile
from pqlizard.cli.options import FILE, input_name, raw_option, read_input, scheme_option
from pqlizard.errors import InputError
from pqlizard.output import STANDARD_STREAM

_MAX_PSK_BYTES = 1 << 16

Command = TypeVar("Command", bound=Callable[..., None])

_PARAMETERS = (
    click.argument("input_path", metavar="[IN]", default=STANDARD_STREAM, type=FILE),
    click.option("-o", "--output", default=STANDARD_STREAM, type=FILE, help="The file to write."),
    click.option("--info", default="", help="What the message is for. Both sides give the same."),
    click.option("--aad", default="", help="Text to authenticate but not send. Likewise."),
    click.option("--psk", type=FILE, help="A shared file of 32 or more random bytes."),
    click.option("--psk-id", help="A name for the PSK. Each needs the other."),
    raw_option,
    scheme_option,
)


def sealing_parameters(command: Command) -> Command:
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def read_context(
    info: str, aad: str, psk: str | None, psk_id: str | None
) -> tuple[bytes, bytes, bytes | None, bytes | None]:
    """Returns the last four arguments of `seal` and `unseal`."""
    if (psk is None) != (psk_id is None):
        raise click.UsageError("--psk and --psk-id go together")
    return (
        os.fsencode(info),
        os.fsencode(aad),
        None if psk is None else _read_psk(psk),
        None if psk_id is None else os.fsencode(psk_id),
    )


def _read_psk(path: str) -> bytes:
    psk = read_input(path, _MAX_PSK_BYTES, "a PSK")
    # A public key is long enough to pass, and would prove nothing about the sender.
    if keyfile.resembles_key(psk):
        raise InputError(
            f"{input_name(path)} is a key file, not a PSK (make one with head -c 32 /dev/urandom)"
        )
    return psk

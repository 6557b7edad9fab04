"""What the commands share: options, reading their inputs, and printing."""

import io
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from pqlizard import keyfile, storage
from pqlizard.errors import InputError, KeyFileError
from pqlizard.keys import PrivateKey, PublicKey
from pqlizard.output import STANDARD_STREAM, destination
from pqlizard.registry import get_scheme


class _Name(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":
            self.fail("the name is empty (is a shell variable unset?)", param, ctx)
        return super().convert(value, param, ctx)


# Commands open their files themselves, so that every failure reads alike.
FILE = _Name(allow_dash=True, readable=False)
FOLDER = _Name(readable=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
raw_option = click.option(
    "--raw", is_flag=True, help="The key is bare bytes, not a key file. Needs --scheme."
)
scheme_option = click.option(
    "--scheme", metavar="SCHEME", help="The key's scheme. A key file of another is refused."
)

_CHUNK_BYTES = 1 << 20
_STANDARD_INPUT_USED = "pqlizard.standard_input_used"


def input_name(path: str) -> str:
    """What messages call an input."""
    return "standard input" if path == STANDARD_STREAM else path


def read_input(path: str, limit: int, what: str) -> bytes:
    """Reads a file or standard input, and refuses it as soon as it passes `limit` bytes."""
    if path == STANDARD_STREAM:
        if sys.stdin is None:
            raise InputError("standard input is closed")
        state = click.get_current_context().meta
        if state.get(_STANDARD_INPUT_USED):
            raise click.UsageError("only one input can come from standard input")
        state[_STANDARD_INPUT_USED] = True
    too_large = InputError(f"{input_name(path)} is too large: {what} has at most {limit:,} bytes")
    size = 0 if path == STANDARD_STREAM else Path(path).stat().st_size
    if size > limit:
        raise too_large
    with click.open_file(path, "rb") as file:
        # A regular file arrives in the first read, and is never copied. A pipe comes in chunks.
        data = io.BytesIO(file.read(size))
        data.seek(0, io.SEEK_END)
        while chunk := file.read(_CHUNK_BYTES):
            if data.tell() + len(chunk) > limit:
                raise too_large
            data.write(chunk)
    return data.getvalue()


def read_key(path: str, raw: bool = False, scheme: str | None = None) -> PublicKey | PrivateKey:
    """Reads a key of either kind, as --raw and --scheme ask."""
    # Several schemes have keys of one length, and a guess would give a wrong shared key.
    if raw and scheme is None:
        raise click.UsageError("--raw needs --scheme, since a bare key does not name its own")
    name = input_name(path)
    data = read_input(path, keyfile.MAX_BYTES, "a key")
    if raw and scheme is not None:
        return _bare_key(data, name, scheme)
    key = storage.parse_named(data, name)
    if scheme is not None and key.scheme != get_scheme(scheme):
        raise KeyFileError(f"{name} is a key for {key.scheme.name}, not for {scheme}")
    return key


def read_public_key(path: str, raw: bool = False, scheme: str | None = None) -> PublicKey:
    return storage.expect(PublicKey, read_key(path, raw, scheme), input_name(path))


def read_private_key(path: str, raw: bool = False, scheme: str | None = None) -> PrivateKey:
    return storage.expect(PrivateKey, read_key(path, raw, scheme), input_name(path))


def _bare_key(data: bytes, name: str, scheme: str) -> PublicKey | PrivateKey:
    sizes = get_scheme(scheme)
    try:
        if len(data) == sizes.public_key_size:
            return PublicKey.from_public_bytes(data, scheme)
        if len(data) == sizes.private_key_size:
            return PrivateKey.from_private_bytes(data, scheme)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if keyfile.resembles_key(data):
        raise InputError(f"{name} is a key file, not a bare key (leave out --raw)")
    raise InputError(
        f"{name} has {len(data):,} bytes, but a bare {scheme} key has "
        f"{sizes.public_key_size:,} (public) or {sizes.private_key_size:,} (private)"
    )


def refuse_terminal(*paths: str) -> None:
    """Keeps binary output, and secrets, off the screen."""
    if sys.stdout.isatty() and destination(STANDARD_STREAM) in map(destination, paths):
        raise click.UsageError("this output is not for a terminal: name a file, or use a pipe")


def print_json(value: Any) -> None:
    import json  # Most runs print none, and start faster without it.

    click.echo(json.dumps(value, indent=2))


def print_fields(fields: Mapping[str, object], as_json: bool, err: bool = False) -> None:
    """Prints a record as JSON, or as one aligned line for each field."""
    if as_json:
        print_json(fields)
        return
    width = max(map(len, fields))
    for name, value in fields.items():
        text = click.format_filename(value) if isinstance(value, str) else value
        click.echo(f"{name.replace('_', ' '):{width}}  {text}", err=err)

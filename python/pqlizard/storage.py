"""Keys to and from key files."""

import os
from pathlib import Path
from typing import TypeVar

from pqlizard import keyfile, output
from pqlizard.errors import InputError, KeyFileError
from pqlizard.keys import Bytes, PrivateKey, PublicKey
from pqlizard.output import StrPath

Key = TypeVar("Key", PublicKey, PrivateKey)

_SMALL_FILE_BYTES = 1 << 14


def dump_key(key: PublicKey | PrivateKey) -> bytes:
    """Returns the contents of the key's file."""
    if isinstance(key, PrivateKey):
        return keyfile.encode(keyfile.KeyFile("private", key.scheme.name, key.private_bytes_raw()))
    return keyfile.encode(keyfile.KeyFile("public", key.scheme.name, key.public_bytes_raw()))


def parse_key(data: Bytes | str) -> PublicKey | PrivateKey:
    """Returns the key in the contents of a key file."""
    contents = keyfile.decode(data.encode(errors="replace") if isinstance(data, str) else data)
    if contents.kind == "private":
        return PrivateKey.from_private_bytes(contents.key, contents.scheme)
    return PublicKey.from_public_bytes(contents.key, contents.scheme)


def save_key(key: PublicKey | PrivateKey, path: StrPath) -> None:
    """Writes a new key file, private to its owner if the key is. It never replaces a file."""
    secret = isinstance(key, PrivateKey)
    output.write(output.Output(Path(path), dump_key(key), secret=secret, replace=False))


def load_key(path: StrPath) -> PublicKey | PrivateKey:
    """Reads a key file of either kind."""
    if isinstance(path, str) and keyfile.shows_private_key(path):
        raise InputError("this is a private key's text, not its file's name (use parse_key)")
    with Path(path).open("rb") as file:
        # read() allocates all that it is asked for, which costs more than parsing a small key.
        data = file.read(_SMALL_FILE_BYTES)
        if len(data) == _SMALL_FILE_BYTES:
            data += file.read(keyfile.MAX_BYTES)
    return parse_named(data, os.fspath(path))


def load_public_key(path: StrPath) -> PublicKey:
    """Reads a public key file."""
    return expect(PublicKey, load_key(path), os.fspath(path))


def load_private_key(path: StrPath) -> PrivateKey:
    """Reads a private key file."""
    return expect(PrivateKey, load_key(path), os.fspath(path))


def parse_named(data: bytes, name: str) -> PublicKey | PrivateKey:
    """As `parse_key`, with errors that name the file."""
    try:
        return parse_key(data)
    except InputError as error:
        raise KeyFileError(f"{name}: {error}") from None


def expect(kind: type[Key], key: PublicKey | PrivateKey, name: str) -> Key:
    """Returns the key from the file `name` if it is of that kind."""
    if isinstance(key, kind):
        return key
    found, needed = ("private", "public") if kind is PublicKey else ("public", "private")
    stem, _, suffix = name.rpartition(".")
    other = {"key": "pub", "pub": "key"}.get(suffix)
    hint = f" (try {stem}.{other})" if other else ""
    raise KeyFileError(f"{name} is a {found} key, but this needs the {needed} key{hint}")

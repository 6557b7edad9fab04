"""The text form of a key, as docs/key-files.md defines it.

This module frames and checks bytes; whether they are a usable key is for `keys` to say.
"""

import base64
import hashlib
import re
from typing import Literal, NamedTuple

from pqlizard.errors import KeyFileError

Kind = Literal["public", "private"]

VERSION = 1
MAX_BYTES = 16 << 20  # The largest key, a private lizard-r1-n1088, takes 6.3 MB.

_LINE_LENGTH = 64
_CHECKSUM_DIGITS = 16

# These match text from which all white space has been removed.
_BEGIN = re.compile(r"-----BEGINPQLIZARD(PUBLIC|PRIVATE)KEY-----")
_VERSION = re.compile(r"Version:([0-9]{1,9})")
_HEADERS = re.compile(rf"Scheme:([a-z0-9-]{{1,32}})Checksum:([0-9a-f]{{{_CHECKSUM_DIGITS}}})")


class KeyFile(NamedTuple):
    """What a key file holds."""

    kind: Kind
    scheme: str
    key: bytes

    def __repr__(self) -> str:
        return f"<KeyFile {self.kind} {self.scheme}>"

    def checksum(self) -> str:
        """Covers every field, so that no edit can turn one key into another."""
        label = f"pqlizard key {VERSION} {self.kind} {self.scheme}\n".encode()
        return hashlib.sha256(label + self.key).hexdigest()[:_CHECKSUM_DIGITS]


def encode(contents: KeyFile) -> bytes:
    """Returns the bytes of a key file."""
    body = base64.b64encode(contents.key).decode()
    lines = [
        f"-----BEGIN PQLIZARD {contents.kind.upper()} KEY-----",
        f"Version: {VERSION}",
        f"Scheme: {contents.scheme}",
        f"Checksum: {contents.checksum()}",
        "",
        *(body[start : start + _LINE_LENGTH] for start in range(0, len(body), _LINE_LENGTH)),
        f"-----END PQLIZARD {contents.kind.upper()} KEY-----\n",
    ]
    return "\n".join(lines).encode()


def decode(data: bytes | bytearray | memoryview) -> KeyFile:
    """Reads a key file. White space, and any text around the key, mean nothing."""
    kind, block = _find_block(_squeeze(_text(data)))

    version = _VERSION.match(block)
    if not version:
        raise KeyFileError("the key file is damaged: no Version line follows the BEGIN line")
    if version[1] != str(VERSION):
        raise KeyFileError(
            f"the key file has format version {version[1]}, and this pqlizard reads only "
            f"version {VERSION} (upgrade pqlizard)"
        )
    headers = _HEADERS.match(block, version.end())
    if not headers:
        raise KeyFileError("the key file is damaged: its Scheme or Checksum line is malformed")

    contents = KeyFile(kind, headers[1], _decode_body(block[headers.end() :]))
    if contents.checksum() != headers[2]:
        raise KeyFileError("the key file is damaged: its checksum does not match its contents")
    return contents


def resembles_key(data: bytes) -> bool:
    """Whether `data` has a key file's first or last line, however damaged the rest is."""
    # Dropping zero bytes also recognises a key that an editor saved as UTF-16.
    text = _squeeze(data.decode(errors="ignore").replace("\0", ""))
    return "-----BEGINPQLIZARD" in text or "-----ENDPQLIZARD" in text


def shows_private_key(name: str) -> bool:
    """Whether what should be a name is a private key file's text, which no error may repeat."""
    return "-----BEGINPQLIZARDPRIVATEKEY" in _squeeze(name)


def _squeeze(text: str) -> str:
    """Drops white space. Whatever the reader drops, `resembles_key` must drop too."""
    return "".join(text.split())


def _text(data: bytes | bytearray | memoryview) -> str:
    if len(data) > MAX_BYTES:
        raise KeyFileError(f"not a key file: it is larger than {MAX_BYTES >> 20} MiB")
    # The UnicodeDecodeError holds the whole file, so it must not become our error's context.
    try:
        return str(data, "utf-8-sig")
    except UnicodeDecodeError:
        pass
    raise KeyFileError(
        "not a key file: it is not UTF-8 text (save it as UTF-8; a bare binary key needs --raw)"
    )


def _find_block(text: str) -> tuple[Kind, str]:
    """Returns the kind of key, and the text between its BEGIN and END lines."""
    if not text:
        raise KeyFileError("not a key file: it is empty")
    begin = _BEGIN.search(text)
    if not begin:
        raise KeyFileError(
            "not a key file: it has no '-----BEGIN PQLIZARD ... KEY-----' line in UTF-8 text"
        )
    if _BEGIN.search(text, begin.end()):
        raise KeyFileError("the file holds more than one key (give each a file of its own)")
    end = text.find(f"-----ENDPQLIZARD{begin[1]}KEY-----", begin.end())
    if end < 0:
        raise KeyFileError("the key file is cut short: its END line is missing or damaged")
    return "public" if begin[1] == "PUBLIC" else "private", text[begin.end() : end]


def _decode_body(body: str) -> bytes:
    try:
        key = base64.b64decode(body, validate=True)
    except ValueError:
        key = None
    # Base64 leaves spare bits in its last character; a change to those is damage too.
    if key is None or base64.b64encode(key).decode() != body:
        raise KeyFileError("the key file is damaged: its body is not valid base64")
    return key

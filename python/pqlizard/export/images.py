"""Key images. The C library makes their heads, as it also checks them."""

import struct

from pqlizard import _export
from pqlizard.errors import InputError
from pqlizard.keys import PrivateKey, PublicKey

Key = PublicKey | PrivateKey

NATIVE_SCHEMES = ("rlizard-turbo", "rlizard104", "rlizard128")
PACKED_SCHEME = "rlizard-r1-cat1"

_LOG_Q = 10
_Q = 1 << _LOG_Q


def key_image(key: Key) -> bytes:
    """Returns the bytes that a board opens with the calls of pqlizard/key_image.h."""
    scheme = key.scheme.name
    if scheme not in (*NATIVE_SCHEMES, PACKED_SCHEME):
        raise InputError(
            f"{scheme} has no key image (these have: {', '.join(NATIVE_SCHEMES)}, {PACKED_SCHEME})"
        )
    secret, public = _parts(key)
    head = _export.image_head(scheme, secret + public)
    return head + secret + (_without_padding(public) if scheme == PACKED_SCHEME else public)


def arm_prepared_image(key: PublicKey) -> bytes:
    return _prepared_image(key, _export.TABLES_ARM, key.expanded_bytes())


def avr_prepared_image(key: PublicKey) -> bytes:
    n, message_bits = key.scheme.parameters.n, key.scheme.parameters.message_bits
    packed = int.from_bytes(key.expanded_bytes(), "little")
    both = [(packed >> _LOG_Q * i) % _Q for i in range(2 * n)]
    tables = _avr_table(both[:n], n) + _avr_table(both[n:], message_bits)
    return _prepared_image(key, _export.TABLES_AVR, tables)


def _parts(key: Key) -> tuple[bytes, bytes]:
    """The secret part, if any, and the public key, as the C library holds them."""
    if isinstance(key, PublicKey):
        return b"", key.public_bytes_raw()
    stored, public = key.private_bytes_raw(), key.public_key().public_bytes_raw()
    if key.scheme.name in NATIVE_SCHEMES:
        return stored + key.fingerprint(), public
    return stored.removesuffix(public), public


def _without_padding(public: bytes) -> bytes:
    """Packs the ten top bits of each big-endian 16-bit word."""
    words = [word for (word,) in struct.iter_unpack(">H", public)]
    packed = sum(word >> 16 - _LOG_Q << _LOG_Q * i for i, word in enumerate(words))
    return packed.to_bytes(len(words) * _LOG_Q // 8, "little")


def _avr_table(polynomial: list[int], outputs: int) -> bytes:
    """The polynomial and then the start of its negative, at three bytes for two coefficients."""
    values = polynomial + [-value % _Q for value in polynomial[:outputs]]
    table = bytearray()
    for even, odd in zip(values[::2], values[1::2], strict=True):
        table += bytes([(even & 3) << 6 | odd & 3, even >> 2, odd >> 2])
    return bytes(table)


def _prepared_image(key: PublicKey, layout: int, tables: bytes) -> bytes:
    return _export.image_head(key.scheme.name, key.public_bytes_raw(), layout, tables) + tables

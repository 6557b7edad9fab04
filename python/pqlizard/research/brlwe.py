"""Binary Ring-LWE, for research.

Breaking n = 256 costs about 2^79, and the scheme resists chosen plaintexts only: whoever can submit
ciphertexts, and see whether they decrypt, learns the private key.

>>> key = PrivateKey.generate()
>>> key.decrypt(key.public_key().encrypt(b"21.5 C"))
b'21.5 C'
"""

import hashlib
import hmac
from dataclasses import dataclass, field
from typing import Self

from pqlizard import _brlwe
from pqlizard.errors import InputError
from pqlizard.keys import Bytes

SIZES = (256, 512)
Q = 256

_SEED_BYTES = 32
_CHECK_BYTES = 8
_END_MARK = b"\x80"


class DecryptionError(InputError):
    """Decryption failed by chance, or the ciphertext was altered or is for another key."""


@dataclass(frozen=True, repr=False)
class PublicKey:
    """The seed of the polynomial a, and then p."""

    n: int
    _packed: bytes

    @classmethod
    def from_public_bytes(cls, data: Bytes) -> Self:
        """Reads what `public_bytes_raw` wrote. Its length tells n."""
        packed = memoryview(data).tobytes()
        return cls(_size(packed, "public key", {_SEED_BYTES + n: n for n in SIZES}), packed)

    def public_bytes_raw(self) -> bytes:
        return self._packed

    @property
    def max_message_size(self) -> int:
        return self.n // 8 - _CHECK_BYTES - len(_END_MARK)

    def encrypt(self, message: Bytes) -> bytes:
        """Returns 2n bytes, which hold the message and a 64-bit check of it."""
        view = memoryview(message)
        if view.nbytes > self.max_message_size:
            raise InputError(
                f"the message has {view.nbytes:,} bytes, "
                f"and n = {self.n} carries at most {self.max_message_size}"
            )
        return _brlwe.encrypt(self.n, self._packed, _checked_block(self.n, view.tobytes()))

    def __repr__(self) -> str:
        return f"<brlwe.PublicKey n={self.n}>"


@dataclass(frozen=True, eq=False)
class PrivateKey:
    """The binary polynomials r1 and r2, with their public key."""

    n: int
    _public: bytes = field(repr=False)
    _secret: bytes = field(repr=False)

    @classmethod
    def generate(cls, n: int = 256) -> Self:
        if n not in SIZES:
            raise InputError("n must be 256 or 512")
        return cls._from_coins(n, None)

    @classmethod
    def from_private_bytes(cls, data: Bytes) -> Self:
        """Reads what `private_bytes_raw` wrote. Its length tells n."""
        coins = memoryview(data).tobytes()
        n = _size(coins, "private key", {_SEED_BYTES + n // 4: n for n in SIZES})
        return cls._from_coins(n, coins)

    @classmethod
    def _from_coins(cls, n: int, coins: bytes | None) -> Self:
        both = _brlwe.keygen(n, coins)
        return cls(n, both[: _SEED_BYTES + n], both[_SEED_BYTES + n :])

    def private_bytes_raw(self) -> bytes:
        """Returns the seed of a, and then the C library's private key."""
        return self._public[:_SEED_BYTES] + self._secret

    def public_key(self) -> PublicKey:
        return PublicKey(self.n, self._public)

    def decrypt(self, ciphertext: Bytes) -> bytes:
        """Returns the message, or raises DecryptionError. The check does not stop a forger."""
        data = memoryview(ciphertext).tobytes()
        _size(data, "ciphertext for this key", {2 * self.n: self.n})
        block = _brlwe.decrypt(self.n, self._secret, data)
        message = block[:-_CHECK_BYTES].rstrip(b"\0").removesuffix(_END_MARK)
        if not hmac.compare_digest(block, _checked_block(self.n, message)):
            raise DecryptionError(
                "decryption failed: the ciphertext is damaged, is for another key, or is one of "
                "the few that this scheme cannot decrypt (encrypt the message again)"
            )
        return message


def _size(data: bytes, what: str, sizes: dict[int, int]) -> int:
    if len(data) not in sizes:
        allowed = " or ".join(f"{length:,}" for length in sizes)
        raise InputError(f"a BRLWE {what} has {allowed} bytes, not {len(data):,}")
    return sizes[len(data)]


def _checked_block(n: int, message: bytes) -> bytes:
    body = (message + _END_MARK).ljust(n // 8 - _CHECK_BYTES, b"\0")
    return body + hashlib.sha256(b"pqlizard brlwe 1" + body).digest()[:_CHECK_BYTES]

"""Key exchange, with the names of the ML-KEM classes in pyca/cryptography."""

from typing import Any, Self, final

from pqlizard import _core
from pqlizard.errors import InputError
from pqlizard.registry import DEFAULT_SCHEME, Scheme, scheme_index, schemes

Bytes = bytes | bytearray | memoryview

CHANNEL_SCHEME = "rlizard-turbo"
_CHANNEL_INDEX = scheme_index(CHANNEL_SCHEME)


class _Key:
    """Keys never change, and threads may share them."""

    __slots__ = ("_index", "_key")

    def __init__(self, key: _core.Key, index: int) -> None:
        self._key = key
        self._index = index

    @property
    def scheme(self) -> Scheme:
        return schemes()[self._index]

    def fingerprint(self) -> bytes:
        """Returns 32 public bytes that identify the key pair."""
        return self._key.fingerprint()

    def __repr__(self) -> str:
        return f"<pqlizard.{type(self).__name__} {self.scheme} {self.fingerprint()[:8].hex()}>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


@final
class PublicKey(_Key):
    """The key that a sender encapsulates to."""

    __slots__ = ()

    @classmethod
    def from_public_bytes(cls, data: Bytes, scheme: str | Scheme = DEFAULT_SCHEME) -> Self:
        """Reads and checks what `public_bytes_raw` wrote."""
        index = scheme_index(scheme)
        return cls(_core.from_public(index, data), index)

    def encapsulate(self) -> tuple[bytes, bytes]:
        """Returns a fresh shared key, and the ciphertext to send."""
        return self._key.encapsulate()

    def encapsulate_from_coins(self, coins: Bytes) -> tuple[bytes, bytes]:
        """As `encapsulate`, from `scheme.coins_size` secret random bytes that serve only once."""
        return self._key.encapsulate_from_coins(coins)

    def public_bytes_raw(self) -> bytes:
        return self._key.public_bytes()

    def expanded_bytes(self) -> bytes:
        """Returns a ring key's polynomials a and b, packed at log_q bits a coefficient."""
        return bytes(self._key.expand())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return self._index == other._index and self.public_bytes_raw() == other.public_bytes_raw()

    def __hash__(self) -> int:
        return hash(self.fingerprint())

    def __reduce__(self) -> tuple[Any, ...]:
        return PublicKey.from_public_bytes, (self.public_bytes_raw(), self.scheme.name)


@final
class PrivateKey(_Key):
    """The key that decapsulates. Its memory is wiped when it is freed, and it cannot be pickled."""

    __slots__ = ()

    @classmethod
    def generate(cls, scheme: str | Scheme = DEFAULT_SCHEME) -> Self:
        """Makes a key from the operating system's randomness."""
        index = scheme_index(scheme)
        return cls(_core.generate(index), index)

    @classmethod
    def from_seed_bytes(cls, seed: Bytes, scheme: str | Scheme = DEFAULT_SCHEME) -> Self:
        """Derives a key from 32 secret random bytes."""
        index = scheme_index(scheme)
        return cls(_core.from_seed(index, seed), index)

    @classmethod
    def from_private_bytes(cls, data: Bytes, scheme: str | Scheme = DEFAULT_SCHEME) -> Self:
        """Reads and checks what `private_bytes_raw` wrote."""
        index = scheme_index(scheme)
        return cls(_core.from_private(index, data), index)

    def public_key(self) -> PublicKey:
        """Returns the public key. Keep it for repeated use, since it prepares itself."""
        return PublicKey(self._key.public_key(), self._index)

    def decapsulate(self, ciphertext: Bytes) -> bytes:
        """Returns the shared key. An altered ciphertext gives an unrelated key, not an error."""
        return self._key.decapsulate(ciphertext)

    def private_bytes_raw(self) -> bytes:
        """Returns the seed of a native key, or a round-1 key's secret and then its public key."""
        return self._key.private_bytes()


def channel_key(key: object, kind: type[PublicKey] | type[PrivateKey]) -> _core.Key:
    """Returns the library's form of a key for a sealed message or a session."""
    if not isinstance(key, kind):
        raise TypeError(f"expected a pqlizard.{kind.__name__}, not {type(key).__name__}")
    if key._index != _CHANNEL_INDEX:
        raise InputError(
            f"sealed messages and sessions need a key for {CHANNEL_SCHEME}, not for {key.scheme}"
        )
    return key._key

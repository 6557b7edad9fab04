"""Key exchange, with the names of the ML-KEM classes in pyca/cryptography."""

from typing import Any, Self, final

from pqlizard import _core
from pqlizard.errors import InputError
from pqlizard.registry import DEFAULT_SCHEME, Scheme, scheme_index, schemes

Bytes = bytes | bytearray | memoryview

CHANNEL_SCHEME = "rlizard-turbo"
_CHANNEL_INDEX = scheme_index(CHANNEL_SCHEME)


class _Key(_core.Key):
    """Keys never change, and threads may share them."""

    __slots__ = ()

    @property
    def scheme(self) -> Scheme:
        return schemes()[self._scheme_index()]

    def fingerprint(self) -> bytes:
        """Returns 32 public bytes that identify the key pair."""
        return self._fingerprint()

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
        return cls._from_public(scheme_index(scheme), data)

    def encapsulate(self) -> tuple[bytes, bytes]:
        """Returns a fresh shared key, and the ciphertext to send."""
        return self._encapsulate()

    def encapsulate_from_coins(self, coins: Bytes) -> tuple[bytes, bytes]:
        """As `encapsulate`, from `scheme.coins_size` secret random bytes that serve only once."""
        return self._encapsulate_from_coins(coins)

    def public_bytes_raw(self) -> bytes:
        return self._public_bytes()

    def expanded_bytes(self) -> bytes:
        """Returns a ring key's polynomials a and b, packed at log_q bits a coefficient."""
        if self.scheme.parameters.m:
            raise InputError(f"a key for {self.scheme} is a matrix, and has no polynomials")
        return bytes(self._expand())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return self.scheme is other.scheme and self.public_bytes_raw() == other.public_bytes_raw()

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
        return cls._generate(scheme_index(scheme))

    @classmethod
    def from_seed_bytes(cls, seed: Bytes, scheme: str | Scheme = DEFAULT_SCHEME) -> Self:
        """Derives a key from 32 secret random bytes."""
        return cls._from_seed(scheme_index(scheme), seed)

    @classmethod
    def from_private_bytes(cls, data: Bytes, scheme: str | Scheme = DEFAULT_SCHEME) -> Self:
        """Reads and checks what `private_bytes_raw` wrote."""
        return cls._from_private(scheme_index(scheme), data)

    def public_key(self) -> PublicKey:
        """Returns the public key. Keep it for repeated use, since it prepares itself."""
        return PublicKey._public_half(self)

    def decapsulate(self, ciphertext: Bytes) -> bytes:
        """Returns the shared key. An altered ciphertext gives an unrelated key, not an error."""
        return self._decapsulate(ciphertext)

    def private_bytes_raw(self) -> bytes:
        """Returns the seed of a native key, or a round-1 key's secret and then its public key."""
        return self._private_bytes()


def channel_key(key: object, kind: type[PublicKey] | type[PrivateKey]) -> _core.Key:
    """Returns the key, if it can serve a sealed message or a session."""
    if not isinstance(key, kind):
        raise TypeError(f"expected a pqlizard.{kind.__name__}, not {type(key).__name__}")
    if key._scheme_index() != _CHANNEL_INDEX:
        raise InputError(
            f"sealed messages and sessions need a key for {CHANNEL_SCHEME}, not for {key.scheme}"
        )
    return key

"""The schemes, as the C library lists them."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from pqlizard import _core
from pqlizard.claims import CLAIMS
from pqlizard.errors import InputError

DEFAULT_SCHEME = "rlizard-turbo"


class Parameters(NamedTuple):
    """A scheme's lattice parameters, under the names of the C library."""

    n: int
    """The ring's degree, or the columns of the matrix A."""
    m: int
    """The rows of A; 0 for a ring."""
    log_q: int
    log_p: int
    """Bits in a coefficient of c1."""
    log_p2: int
    """Bits in a coefficient of c2."""
    message_bits: int
    weight_s: int
    """Non-zero entries of the secret; 0 for a matrix."""
    weight_r: int
    sparsity: int
    """An entry of a matrix secret is +1, and -1, once in this many; 0 for a ring."""
    noise_bits: int
    """Bits in a draw, of which the top one is the sign."""
    noise_table: tuple[int, ...]
    """The magnitude is the number of entries strictly below the rest of the draw."""
    tag_bytes: int
    centred: bool
    """Whether the decoder removes the bias of rounding."""


class Scheme(NamedTuple):
    """One parameter set. Sizes are in bytes."""

    name: str
    public_key_size: int
    private_key_size: int
    """As stored: the seed for a native set, the secret and the public key for a round-1 set."""
    ciphertext_size: int
    shared_key_size: int
    coins_size: int
    security: str
    """The highest ML-KEM level that the known attacks support."""
    log2_failure_rate: int
    caution: str
    parameters: Parameters

    def __str__(self) -> str:
        return self.name


def _read_library() -> Iterator[Scheme]:
    for index in itertools.count():
        description = _core.describe_scheme(index)
        if description is None:
            return
        name, sizes, parameters = description
        yield Scheme(name, *sizes, *CLAIMS[name], Parameters(*parameters))


_SCHEMES = tuple(_read_library())
_INDEX: dict[str | Scheme, int] = {
    key: index for index, scheme in enumerate(_SCHEMES) for key in (scheme.name, scheme)
}


def schemes() -> tuple[Scheme, ...]:
    """Returns every scheme."""
    return _SCHEMES


def get_scheme(name: str | Scheme) -> Scheme:
    """Returns the scheme of that name."""
    return _SCHEMES[scheme_index(name)]


def scheme_index(scheme: str | Scheme) -> int:
    """Returns a scheme's place in the library's registry."""
    try:
        return _INDEX[scheme]
    except KeyError:
        pass
    # With swapped arguments `scheme` is a key, which no message may show.
    if not isinstance(scheme, str):
        raise TypeError(f"scheme must be a name, not {type(scheme).__name__}")
    choices = ", ".join(each.name for each in _SCHEMES)
    raise InputError(f"unknown scheme {scheme[:32]!r} (choose from {choices})")

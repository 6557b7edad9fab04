"""Post-quantum key exchange for small devices and their gateways.

>>> key = PrivateKey.generate()
>>> shared, ciphertext = key.public_key().encapsulate()
>>> key.decapsulate(ciphertext) == shared
True
"""

from pqlizard._core import VERSION, backend
from pqlizard.errors import (
    AuthenticationError,
    Error,
    InputError,
    KeyFileError,
    OverwriteError,
    RandomnessError,
    SessionError,
)
from pqlizard.keys import PrivateKey, PublicKey
from pqlizard.registry import DEFAULT_SCHEME, Parameters, Scheme, get_scheme, schemes
from pqlizard.sealing import seal, unseal
from pqlizard.storage import (
    dump_key,
    load_key,
    load_private_key,
    load_public_key,
    parse_key,
    save_key,
)

__version__ = VERSION

__all__ = [
    "DEFAULT_SCHEME",
    "AuthenticationError",
    "Error",
    "InputError",
    "KeyFileError",
    "OverwriteError",
    "Parameters",
    "PrivateKey",
    "PublicKey",
    "RandomnessError",
    "Scheme",
    "SessionError",
    "backend",
    "dump_key",
    "get_scheme",
    "load_key",
    "load_private_key",
    "load_public_key",
    "parse_key",
    "save_key",
    "schemes",
    "seal",
    "unseal",
]

"""Sealed messages: single-shot HPKE (RFC 9180) with rlizard-turbo."""

from pqlizard import _core
from pqlizard.keys import Bytes, PrivateKey, PublicKey, channel_key

MAX_BYTES = _core.SEAL_MAX_BYTES
OVERHEAD = _core.SEAL_OVERHEAD


def seal(
    public_key: PublicKey,
    message: Bytes,
    info: Bytes = b"",
    aad: Bytes = b"",
    psk: Bytes | None = None,
    psk_id: Bytes | None = None,
) -> bytes:
    """Encrypts up to 1 GiB for the owner of the key, and returns HPKE's enc and ciphertext.

    The other arguments are not sent, and `unseal` must be given the same. Whoever records the
    result can deliver it again, and only a `psk` (32 or more random bytes) tells who sent it.
    """
    return _core.seal(channel_key(public_key, PublicKey), message, info, aad, psk, psk_id)


def unseal(
    private_key: PrivateKey,
    sealed: Bytes,
    info: Bytes = b"",
    aad: Bytes = b"",
    psk: Bytes | None = None,
    psk_id: Bytes | None = None,
) -> bytes:
    """Returns the message, or raises AuthenticationError having decrypted none of it."""
    return _core.unseal(channel_key(private_key, PrivateKey), sealed, info, aad, psk, psk_id)

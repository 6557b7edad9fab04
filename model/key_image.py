"""Key images, as docs/provisioning.md defines them."""

from Crypto.Hash import TurboSHAKE256

from model.bits import pack

LABEL = b"PQK\x01"
PRIVATE, PACKED = 1, 2
CHECK_BYTES = 10


def head(kind: int, scheme_id: int, fingerprint: bytes, secret: bytes) -> bytes:
    named = LABEL + bytes([kind | (PRIVATE if secret else 0), scheme_id]) + fingerprint
    return named + TurboSHAKE256.new(data=named + secret, domain=0x1F).read(CHECK_BYTES)


def image(scheme_id: int, fingerprint: bytes, public: bytes, secret: bytes = b"") -> bytes:
    """A native key. `secret` is what comes before the public key in a working private key."""
    return head(0, scheme_id, fingerprint, secret) + secret + public


def packed_image(fingerprint: bytes, public: bytes, secret: bytes = b"") -> bytes:
    """An rlizard-r1-cat1 key, without the six padding bits of each coefficient."""
    words = [int.from_bytes(public[i : i + 2], "big") for i in range(0, len(public), 2)]
    return head(PACKED, 0, fingerprint, secret) + secret + pack((w >> 6 for w in words), 10)

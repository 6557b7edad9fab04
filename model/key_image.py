"""Key images, as docs/provisioning.md defines them."""

from Crypto.Hash import TurboSHAKE256

from model.bits import pack, unpack
from model.native import Q, Scheme

LABEL = b"PQK\x01"
PRIVATE, PACKED, ARM_TABLES, AVR_TABLES = 1, 2, 4, 8
CHECK_BYTES = 10
CAT1_ID = 16


def head(kind: int, scheme_id: int, fingerprint: bytes, covered: bytes) -> bytes:
    named = LABEL + bytes([kind, scheme_id]) + fingerprint
    return named + TurboSHAKE256.new(data=named + covered, domain=0x1F).read(CHECK_BYTES)


def image(scheme_id: int, fingerprint: bytes, public: bytes, secret: bytes = b"") -> bytes:
    """A native key. `secret` is what comes before the public key in a working private key."""
    return head(PRIVATE if secret else 0, scheme_id, fingerprint, secret) + secret + public


def packed_image(fingerprint: bytes, public: bytes, secret: bytes = b"") -> bytes:
    """An rlizard-r1-cat1 key, without the six padding bits of each coefficient."""
    words = [int.from_bytes(public[i : i + 2], "big") for i in range(0, len(public), 2)]
    kind = PACKED | PRIVATE if secret else PACKED
    return head(kind, CAT1_ID, fingerprint, secret) + secret + pack((w >> 6 for w in words), 10)


def avr_table(x: list[int], count: int) -> bytes:
    t = (x + [-value % Q for value in x])[:count]
    pairs = zip(t[::2], t[1::2], strict=True)
    return b"".join(bytes([u % 4 * 64 + v % 4, u // 4, v // 4]) for u, v in pairs)


def prepared_image(scheme: Scheme, public: bytes, layout: int) -> bytes:
    a, b = scheme.uniform(public[:32]), unpack(public[32:], 10)
    if layout == ARM_TABLES:
        tables = pack(a + b, 10)
    else:
        tables = avr_table(a, 2 * scheme.n) + avr_table(b, scheme.n + scheme.message_bits)
    return head(layout, scheme.id, scheme.digest(public), tables) + tables

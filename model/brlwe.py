"""Binary Ring-LWE, as docs/brlwe.md defines it. n is 256 or 512, and q is 256."""

import hashlib
from itertools import accumulate

from Crypto.Hash import TurboSHAKE128

from model.bits import pack, unpack
from model.native import Polynomial, multiply

Q = 256
VERSION = 1
SEED_BYTES = 32
CHECK_BYTES = 8


def uniform(seed: bytes, n: int) -> Polynomial:
    """The public polynomial a."""
    label = seed + b"brlwe" + bytes([VERSION, n // 256])
    return list(TurboSHAKE128.new(data=label, domain=0x1F).read(n))


def binaries(data: bytes, n: int) -> list[Polynomial]:
    bits = unpack(data, 1)
    return [bits[i : i + n] for i in range(0, len(bits), n)]


def keygen(n: int, coins: bytes) -> tuple[bytes, bytes]:
    """The public and private keys, from the coins seed ‖ r1 ‖ r2."""
    seed, private = coins[:SEED_BYTES], coins[SEED_BYTES:]
    r1, r2 = binaries(private, n)
    p = [r - x for r, x in zip(r1, multiply(r2, uniform(seed, n)), strict=True)]
    return seed + pack(p, 8), private


def encrypt(n: int, public: bytes, message: bytes, coins: bytes) -> bytes:
    """The ciphertext of n bits, from the coins e1 ‖ e2 ‖ e3."""
    e1, e2, e3 = binaries(coins, n)
    encoded = [Q // 2 * bit for bit in unpack(message, 1)]
    c1 = zip(multiply(e1, uniform(public[:SEED_BYTES], n)), e2, strict=True)
    c2 = zip(multiply(e1, list(public[SEED_BYTES:])), e3, encoded, strict=True)
    return pack(map(sum, c1), 8) + pack(map(sum, c2), 8)


def doubled_noise_mean(n: int, private: bytes) -> Polynomial:
    """J·(r1 + r2) + 1: twice the mean of e1·r1 + e2·r2 + e3 over the coins of encryption."""
    both = [x + y for x, y in zip(*binaries(private, n), strict=True)]
    total = sum(both)
    return [2 * partial - total + 1 for partial in accumulate(both)]


def decrypt(n: int, private: bytes, ciphertext: bytes) -> bytes:
    _, r2 = binaries(private, n)
    terms = multiply(r2, list(ciphertext[:n])), ciphertext[n:], doubled_noise_mean(n, private)
    w = [(2 * (x + c) - mean) % (2 * Q) for x, c, mean in zip(*terms, strict=True)]
    return pack((Q // 2 <= x < 3 * Q // 2 for x in w), 1)


def checked_block(n: int, message: bytes) -> bytes:
    """The n bits that the Python package encrypts for a message."""
    body = (message + b"\x80").ljust(n // 8 - CHECK_BYTES, b"\0")
    return body + hashlib.sha256(b"pqlizard brlwe 1" + body).digest()[:CHECK_BYTES]

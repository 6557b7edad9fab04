"""The ten NIST round-1 sets, Lizard.KEM and RLizard.KEM, stated plainly.

Values mod q are held left-aligned in 16 bits, as the 2017 reference code holds them. There are two
key generators: `reference_keygen` makes the reference's random calls, so that its known answers
can be reproduced, and `keygen` is the library's derivation from a 32-byte seed.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from Crypto.Cipher import AES
from Crypto.Hash import TupleHash256, TurboSHAKE128, TurboSHAKE256
from numpy.typing import NDArray

Array = NDArray[np.int64]
Random = Callable[[int], bytes]

KEY, UNIFORM, SECRET, NOISE = 1, 2, 3, 4
ROWS = 16


@dataclass(frozen=True)
class Set:
    """A ring set has m = n and a secret weight; a matrix set has a secret density of 2/z."""

    name: str
    id: int
    n: int
    m: int
    log_q: int
    weight_s: int
    z: int
    weight_r: int
    shared_bytes: int
    noise_bits: int
    noise_table: tuple[int, ...]

    @property
    def ring(self) -> bool:
        return self.z == 0

    @property
    def columns(self) -> int:
        """Of S and B."""
        return 1 if self.ring else self.shared_bytes // 2

    @property
    def message_bytes(self) -> int:
        return self.n // 8 if self.ring else self.shared_bytes

    @property
    def a_values(self) -> int:
        return self.n if self.ring else self.m * self.n

    @property
    def public_bytes(self) -> int:
        return 2 * (self.a_values + self.m * self.columns)

    @property
    def secret_bytes(self) -> int:
        """Of the reference's sk alone."""
        return self.message_bytes + (2 * self.weight_s + 1 if self.ring else self.n * self.columns)


def _table(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


# fmt: off
SETS = {s.name: s for s in (
    Set("rlizard-r1-cat1", 16, 1024, 1024, 10, 128, 0, 128, 32, 9, _table("190 437 504")),
    Set("rlizard-r1-cat3-n1024", 17, 1024, 1024, 11, 256, 0, 264, 48, 10,
        _table("279 722 941 1009 1022")),
    Set("rlizard-r1-cat3-n2048", 18, 2048, 2048, 11, 184, 0, 164, 48, 11,
        _table("407 1127 1623 1889 2000 2036 2045")),
    Set("rlizard-r1-cat5", 19, 2048, 2048, 12, 256, 0, 256, 64, 10,
        _table("154 443 676 838 936 987 1010 1019 1022")),
    Set("lizard-r1-n536", 20, 536, 1024, 11, 0, 4, 140, 32, 9,
        _table("78 226 334 425 473 495 506 510")),
    Set("lizard-r1-n663", 21, 663, 1024, 10, 0, 8, 128, 32, 10, _table("458 946 1020")),
    Set("lizard-r1-n816", 22, 816, 1024, 11, 0, 4, 200, 48, 9, _table("151 382 482 507")),
    Set("lizard-r1-n952", 23, 952, 1024, 11, 0, 8, 200, 48, 9, _table("121 325 445 494 508")),
    Set("lizard-r1-n1088", 24, 1088, 2048, 12, 0, 4, 200, 64, 11,
        _table("262 761 1188 1518 1748 1892 1974 2016 2035 2043 2046")),
    Set("lizard-r1-n1300", 25, 1300, 1024, 11, 0, 8, 200, 64, 10, _table("380 874 1008")),
)}
# fmt: on


def _read(data: bytes, kind: str) -> Array:
    return np.frombuffer(data, kind).astype(np.int64)


def _write(values: Array) -> bytes:
    return (values % 2**16).astype(">u2").tobytes()


def _unpack(data: bytes, width: int, count: int) -> Array:
    bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")[: width * count]
    weights = (1 << np.arange(width)).astype(np.uint16)
    return np.asarray(bits.reshape(count, width) @ weights, np.int64)


def hash_f(s: Set, data: bytes) -> bytes:
    """SHA-512, cut short, with each group of eight bytes reversed."""
    digest = hashlib.sha512(data).digest()
    return b"".join(digest[i : i + 8][::-1] for i in range(0, s.shared_bytes, 8))


def hash_x(data: bytes, length: int) -> bytes:
    return TupleHash256.new(digest_bytes=length).update(data).digest()


def sparse_integers(message: bytes, block_bytes: int) -> Iterator[int]:
    block = message
    while True:
        block = hash_x(block, block_bytes)
        yield from (int.from_bytes(block[i : i + 8], "little") for i in range(0, block_bytes, 8))


def sparse_from(integers: Iterator[int], length: int, weight: int, count: int) -> Array:
    """The reference's rejection sampler: `count` vectors, each starting at a fresh integer."""
    width = length.bit_length() + 1
    vectors = np.zeros((count, length), np.int64)
    for vector in vectors:
        placed = 0
        while placed < weight:
            integer = next(integers)
            for shift in range(0, 65 - width, width):
                position = (integer >> shift) % length
                if placed < weight and vector[position] == 0:
                    vector[position] = 1 if integer >> (shift + width - 1) & 1 else -1
                    placed += 1
    return vectors


def _times(s: Set, left: Array, right: Array) -> Array:
    """A product in the ring, or of matrices. Doubles hold these sums, below 2^27, exactly."""
    if s.ring:
        full = np.convolve(left.ravel().astype(float), right.ravel().astype(float))
        return np.asarray(full[: s.n] - np.append(full[s.n :], 0), np.int64)
    return np.asarray(left.astype(float) @ right.astype(float), np.int64).ravel()


def _noise(s: Set, uniform: Array, positive: Array) -> Array:
    magnitude = np.searchsorted(s.noise_table, uniform % 2**s.noise_bits, side="left")
    return np.asarray(np.where(positive == 1, magnitude, -magnitude), np.int64)


def _ternary(s: Set, uniform: Array) -> Array:
    values = np.array([-1, 1] + [0] * (s.z - 2), np.int64)
    return values[uniform % s.z].reshape(s.n, s.columns)


def _keys(s: Set, a: Array, secret: Array, t: bytes, noise: Array) -> tuple[bytes, bytes]:
    b = noise - _times(s, a.reshape(-1, s.n), secret)
    public = _write(np.append(a, b) << (16 - s.log_q))
    if not s.ring:
        return public, secret.astype(np.int8).tobytes() + t
    plus, minus = np.flatnonzero(secret == 1), np.flatnonzero(secret == -1)
    return public, _write(np.append(plus, minus[::-1])) + t + bytes([len(plus) % 256])


def _reference_ring_secret(s: Set, random: Random) -> Array:
    secret = np.zeros(s.n, np.int64)
    words = list(_read(random(32), "<u2"))
    while np.count_nonzero(secret) < s.weight_s:
        position = words.pop(0) % s.n
        if secret[position] == 0:
            secret[position] = 1 if words.pop(0) & 2 else -1
        if len(words) < 2:
            words = list(_read(random(32), "<u2"))
    return secret


def reference_keygen(s: Set, random: Random, earlier_calls: int = 0) -> tuple[bytes, bytes]:
    """(pk, sk). The reference's noise cursor is a global that earlier calls have moved."""
    a = _read(random(2 * s.a_values), "<u2") % 2**s.log_q
    if s.ring:
        secret = _reference_ring_secret(s, random)
    else:
        secret = _ternary(s, _read(random(s.n * s.columns), "u1"))
    t = random(s.message_bytes)
    words = _read(random(4 * s.m * s.columns), "<u2")
    entries = np.roll(np.append(words, words[0]), -len(words) * earlier_calls)[:-1]
    return _keys(s, a, secret, t, _noise(s, entries[0::2], entries[1::2] % 2))


def _blocks(s: Set, purpose: int, data: bytes) -> Iterator[bytes]:
    xof, rate = (TurboSHAKE128, 168) if purpose == UNIFORM else (TurboSHAKE256, 136)
    for i in range(2**16):
        label = bytes([s.id, purpose]) + i.to_bytes(2, "little")
        yield xof.new(data=data + label, domain=0x1F).read(rate)


def _stream(s: Set, purpose: int, data: bytes, length: int) -> bytes:
    blocks, out = _blocks(s, purpose, data), bytearray()
    while len(out) < length:
        out += next(blocks)
    return bytes(out[:length])


def _values(s: Set, purpose: int, data: bytes, width: int, count: int) -> Array:
    return _unpack(_stream(s, purpose, data, -(-width * count // 8)), width, count)


def _first_distinct(s: Set, candidates: Iterable[int]) -> Array:
    secret = np.zeros(s.n, np.int64)
    for candidate in candidates:
        if np.count_nonzero(secret) < s.weight_s and secret[candidate % s.n] == 0:
            secret[candidate % s.n] = -1 if candidate >= s.n else 1
    return secret


def keygen(s: Set, seed: bytes) -> tuple[bytes, bytes]:
    """(pk, sk), with the reference's distributions, from a 32-byte seed."""
    head = _stream(s, KEY, seed, 32 + s.message_bytes)
    if s.ring:
        a = _values(s, UNIFORM, head[:32], s.log_q, s.n)
        secret = _first_distinct(s, _values(s, SECRET, seed, s.n.bit_length(), 2 * s.weight_s))
    else:
        cipher = AES.new(head[:16], AES.MODE_CTR, nonce=b"")
        a = _unpack(cipher.encrypt(bytes(s.a_values * s.log_q // 8)), s.log_q, s.a_values)
        secret = _ternary(s, _values(s, SECRET, seed, s.z.bit_length() - 1, s.n * s.columns))
    uniform = _values(s, NOISE, seed, s.noise_bits + 1, s.m * s.columns)
    return _keys(s, a, secret, head[32:], _noise(s, uniform, 1 - (uniform >> s.noise_bits)))


def encrypt(s: Set, public: bytes, message: bytes) -> bytes:
    key = _read(public, ">u2")
    a, b = key[: s.a_values].reshape(-1, s.n), key[s.a_values :].reshape(s.m, -1)
    count = 1 if s.ring else ROWS
    r = sparse_from(sparse_integers(message, s.m * count // 8), s.m, s.weight_r, count)
    bits = _unpack(message, 1, 8 * len(message))
    unit = 2 ** (18 - s.log_q)
    exact = np.append(_times(s, r, a), _times(s, r, b) + 2**15 * bits)
    body = _write((exact + unit // 2) // unit * unit)
    return (body[::2] if s.log_q == 10 else body) + hash_f(s, message[: s.shared_bytes])


def encaps(s: Set, public: bytes, message: bytes) -> tuple[bytes, bytes]:
    """(shared key, ciphertext)."""
    ciphertext = encrypt(s, public, message)
    return hash_f(s, ciphertext + message), ciphertext


def parse_secret(s: Set, private: bytes) -> tuple[Array, bytes]:
    """The secret polynomial or matrix, and the rejection secret t."""
    sk = private[: s.secret_bytes]
    if not s.ring:
        split = s.n * s.columns
        return _read(sk[:split], "i1").reshape(s.n, s.columns), sk[split:]
    positions, secret = _read(sk[: 2 * s.weight_s], ">u2"), np.zeros(s.n, np.int64)
    secret[positions[: sk[-1]]] = 1
    secret[positions[sk[-1] :]] = -1
    return secret, sk[2 * s.weight_s : -1]


def decrypt(s: Set, secret: Array, ciphertext: bytes, centred: bool) -> bytes:
    """The reference's decoder, or the library's, which first removes the bias of rounding."""
    body = ciphertext[: -s.shared_bytes]
    values = _read(body, "u1") << 8 if s.log_q == 10 else _read(body, ">u2")
    if centred:
        values -= 2 ** (15 - s.log_q)
    c1, c2 = np.split(values, [len(values) - 8 * s.message_bytes])
    bits = (c2 + _times(s, c1.reshape(-1, s.n), secret) + 2**14) >> 15 & 1
    return np.packbits(bits, bitorder="little").tobytes()


def decaps(s: Set, private: bytes, ciphertext: bytes, centred: bool = False) -> bytes:
    """`private` is sk followed by pk. The decoders differ only where one of them fails."""
    secret, t = parse_secret(s, private)
    message = decrypt(s, secret, ciphertext, centred)
    valid = encrypt(s, private[s.secret_bytes :], message) == ciphertext
    return hash_f(s, ciphertext + (message if valid else t))


class NistGenerator:
    """The AES-256 CTR_DRBG, without derivation function, behind NIST's known-answer files."""

    def __init__(self, seed: bytes) -> None:
        self.key, self.counter = bytes(32), 0
        self._update(seed)

    def _blocks(self, length: int) -> bytes:
        first = (self.counter + 1) % 2**128
        self.counter += -(-length // 16)
        cipher = AES.new(self.key, AES.MODE_CTR, nonce=b"", initial_value=first)
        return cipher.encrypt(bytes(length))

    def _update(self, data: bytes = bytes(48)) -> None:
        state = bytes(x ^ y for x, y in zip(self._blocks(48), data, strict=True))
        self.key, self.counter = state[:32], int.from_bytes(state[32:], "big")

    def __call__(self, length: int) -> bytes:
        out = self._blocks(length)
        self._update()
        return out


@dataclass(frozen=True)
class Case:
    seed: bytes
    pk: bytes
    sk: bytes
    message: bytes
    ct: bytes
    ss: bytes


def reference_cases(s: Set, count: int) -> Iterator[Case]:
    """The first cases of the reference's known-answer file."""
    seeds = NistGenerator(bytes(range(48)))
    for k in range(count):
        seed = seeds(48)
        random = NistGenerator(seed)
        pk, sk = reference_keygen(s, random, k)
        message = random(s.message_bytes)
        ss, ct = encaps(s, pk, message)
        yield Case(seed, pk, sk, message, ct, ss)

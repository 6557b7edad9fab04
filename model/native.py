"""The three native RLizard sets, as docs/formats.md defines them."""

import hashlib
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate

from Crypto.Hash import TurboSHAKE128, TurboSHAKE256

from model.bits import pack, unpack

Q, P = 1024, 256
Polynomial = list[int]


class Purpose(IntEnum):
    KEY = 1
    UNIFORM = 2
    SECRET = 3
    NOISE = 4
    COINS = 5
    CONFIRM = 6
    SHARED = 7
    REJECT = 8
    LEAF = 9
    ROOT = 10


def multiply(ternary: Polynomial, dense: Polynomial) -> Polynomial:
    """The product modulo X^n + 1, over the integers."""
    n = len(dense)
    extended = [-x for x in dense] + dense
    product = [0] * n
    for i, sign in enumerate(ternary):
        if sign:
            product = [f + sign * x for f, x in zip(product, extended[n - i :], strict=False)]
    return product


def round_to(x: int, modulus: int) -> int:
    return (x + Q // (2 * modulus)) % Q // (Q // modulus)


def floyd(draws: bytes, n: int, weight: int) -> Polynomial:
    signs = unpack(draws[2 * weight :], 1)
    result = [0] * n
    for k, u in enumerate(unpack(draws[: 2 * weight], 16)):
        top = n - weight + k
        t = u * (top + 1) >> 16
        result[top if result[t] else t] = -1 if signs[k] else 1
    return result


@dataclass(frozen=True)
class Scheme:
    id: int
    n: int
    log_p2: int
    weight_s: int
    weight_r: int
    message_bits: int
    noise_bits: int
    noise_table: tuple[int, ...]
    tag_bytes: int
    turbo: bool

    def stream(self, purpose: Purpose, data: bytes, length: int) -> bytes:
        output = b""
        block = 0
        while len(output) < length:
            label = data + bytes([self.id, purpose]) + block.to_bytes(2, "little")
            if not self.turbo:
                output += hashlib.shake_256(label).digest(136)
            elif purpose == Purpose.UNIFORM:
                output += TurboSHAKE128.new(data=label, domain=0x1F).read(168)
            else:
                output += TurboSHAKE256.new(data=label, domain=0x1F).read(136)
            block += 1
        return output[:length]

    def digest(self, data: bytes) -> bytes:
        pieces = [data[i : i + 400] for i in range(0, len(data), 400)]
        leaves = b"".join(self.stream(Purpose.LEAF, piece, 32) for piece in pieces)
        return self.stream(Purpose.ROOT, leaves, 32)

    def uniform(self, rho: bytes) -> Polynomial:
        return unpack(self.stream(Purpose.UNIFORM, rho, 10 * self.n // 8), 10)

    def fixed_weight(self, purpose: Purpose, data: bytes, weight: int) -> Polynomial:
        return floyd(self.stream(purpose, data, 2 * weight + -(-weight // 8)), self.n, weight)

    def noise(self, seed: bytes) -> Polynomial:
        w = self.noise_bits
        draws = unpack(self.stream(Purpose.NOISE, seed, w * self.n // 8), w)
        sizes = [sum(t < x % 2 ** (w - 1) for t in self.noise_table) for x in draws]
        return [-size if x >> w - 1 else size for size, x in zip(sizes, draws, strict=True)]

    def secret(self, seed: bytes) -> Polynomial:
        return self.fixed_weight(Purpose.SECRET, seed, self.weight_s)

    def keygen(self, seed: bytes) -> bytes:
        """The public key."""
        rho = self.stream(Purpose.KEY, seed, 32)
        product = multiply(self.secret(seed), self.uniform(rho))
        return rho + pack(map(sum, zip(product, self.noise(seed), strict=True)), 10)

    def private_key(self, seed: bytes) -> bytes:
        """The C library's working private key."""
        public = self.keygen(seed)
        return seed + self.digest(public) + public

    def encrypt(self, public: bytes, delta: bytes) -> bytes:
        r = self.fixed_weight(Purpose.COINS, self.digest(public) + delta, self.weight_r)
        c1 = [round_to(x, P) for x in multiply(r, self.uniform(public[:32]))]
        br = multiply(r, unpack(public[32:], 10))
        c2 = [round_to(br[i] + Q // 2 * m, 2**self.log_p2) for i, m in enumerate(unpack(delta, 1))]
        tag = self.stream(Purpose.CONFIRM, delta, self.tag_bytes)
        return pack(c1, 8) + pack(c2, self.log_p2) + tag

    def encaps(self, public: bytes, delta: bytes) -> tuple[bytes, bytes]:
        """The shared key and the ciphertext."""
        ciphertext = self.encrypt(public, delta)
        bound = self.digest(public if self.turbo else ciphertext)
        return self.stream(Purpose.SHARED, bound + delta, 32), ciphertext

    def decoder_input(self, seed: bytes, ciphertext: bytes) -> Polynomial:
        """The polynomial w of the centred decoder."""
        s = self.secret(seed)
        c1_s = multiply(s, list(ciphertext[: self.n]))
        c2 = unpack(ciphertext[self.n :], self.log_p2)[: self.message_bits]
        j_s = [2 * partial - sum(s) for partial in accumulate(s)]
        return [
            (2 * (Q >> self.log_p2) * c - 1 - 2 * (Q // P) * c1_s[i] + j_s[i]) % (2 * Q)
            for i, c in enumerate(c2)
        ]

    def decrypt(self, seed: bytes, ciphertext: bytes) -> bytes:
        return pack((Q // 2 <= w < 3 * Q // 2 for w in self.decoder_input(seed, ciphertext)), 1)

    def decaps(self, seed: bytes, public: bytes, ciphertext: bytes) -> bytes:
        shared, expected = self.encaps(public, self.decrypt(seed, ciphertext))
        if expected == ciphertext:
            return shared
        z = self.stream(Purpose.KEY, seed, 32 + self.message_bits // 8)[32:]
        return self.stream(Purpose.REJECT, self.digest(ciphertext) + z, 32)


GAUSS = (190, 437, 504)
SCHEMES = {
    "rlizard-turbo": Scheme(1, 1024, 6, 128, 128, 256, 4, (2, 6), 0, turbo=True),
    "rlizard104": Scheme(2, 512, 5, 168, 172, 512, 10, GAUSS, 32, turbo=False),
    "rlizard128": Scheme(3, 1024, 5, 128, 128, 1024, 10, GAUSS, 32, turbo=False),
}

"""The pqKK handshake and its packets, as docs/channel-formats.md defines them.

This states the bytes. When to send which packet is left to the C library.
"""

import hashlib
import hmac
from collections.abc import Iterable
from enum import IntEnum

from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from model.native import SCHEMES

KEM = SCHEMES["rlizard-turbo"]
PROTOCOL = b"Noise_pqKK_RLizardTurbo_ChaChaPoly_SHA256"
CT, PK, TAG, BLOCK = 1216, 1312, 16, 32


class Type(IntEnum):
    HELLO = 0x11
    POLL = 0x12
    MISSING = 0x13
    REPLY = 0x14
    RECORD = 0x15
    ASKING_RECORD = 0x16


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def nonce(number: int) -> bytes:
    return bytes(4) + number.to_bytes(8, "little")


def prologue(device_id: bytes) -> bytes:
    return b"pqlizard\x01\x0drlizard-turbo" + bytes([len(device_id)]) + device_id


class Handshake:
    """One side's Noise state. The device calls write_hello and read_reply; the gateway the rest."""

    def __init__(self, device_id: bytes, device_public: bytes, gateway_public: bytes) -> None:
        self.device_public, self.gateway_public = device_public, gateway_public
        self.h = self.ck = sha256(PROTOCOL)
        self.k = b""
        for known in (prologue(device_id), device_public, gateway_public):
            self.mix_hash(known)
        self.address = sha256(device_id)[:8]
        self.pair_key = sha256(self.h + b"pair key")[:16]

    def hkdf(self, ikm: bytes) -> list[bytes]:
        prk = hmac.digest(self.ck, ikm, "sha256")
        outputs = [b""]
        for counter in (1, 2, 3):
            outputs.append(hmac.digest(prk, outputs[-1] + bytes([counter]), "sha256"))
        return outputs[1:]

    def mix_hash(self, data: bytes) -> None:
        self.h = sha256(self.h + data)

    def mix_key(self, ikm: bytes) -> None:
        self.ck, self.k, _ = self.hkdf(ikm)

    def mix_key_and_hash(self, ikm: bytes) -> None:
        self.ck, extra, self.k = self.hkdf(ikm)
        self.mix_hash(extra)

    # In pqKK each key encrypts once, so the nonce is always 0.
    def encrypt_and_hash(self, plaintext: bytes) -> bytes:
        ciphertext = ChaCha20Poly1305(self.k).encrypt(nonce(0), plaintext, self.h)
        self.mix_hash(ciphertext)
        return ciphertext

    def decrypt_and_hash(self, ciphertext: bytes) -> bytes:
        plaintext = ChaCha20Poly1305(self.k).decrypt(nonce(0), ciphertext, self.h)
        self.mix_hash(ciphertext)
        return plaintext

    def write_hello(self, coins: bytes) -> bytes:
        """`coins` has 80 bytes."""
        self.ephemeral_seed, self.reply_key = coins[32:64], coins[64:]
        shared, ct = KEM.encaps(self.gateway_public, coins[:32])
        self.mix_hash(ct)
        self.mix_key_and_hash(shared)
        self.ephemeral = KEM.keygen(self.ephemeral_seed)
        self.mix_hash(self.ephemeral)
        hello = ct + self.ephemeral + self.encrypt_and_hash(self.reply_key)
        self.id = self.h[:4]
        return hello

    def read_hello(self, gateway_seed: bytes, hello: bytes) -> None:
        ct, self.ephemeral, payload = hello[:CT], hello[CT : CT + PK], hello[CT + PK :]
        self.mix_hash(ct)
        self.mix_key_and_hash(KEM.decaps(gateway_seed, self.gateway_public, ct))
        self.mix_hash(self.ephemeral)
        self.reply_key = self.decrypt_and_hash(payload)
        self.id = self.h[:4]

    def write_reply(self, coins: bytes) -> bytes:
        """`coins` has 64 bytes."""
        shared, first = KEM.encaps(self.ephemeral, coins[:32])
        self.mix_hash(first)
        self.mix_key(shared)
        shared, ct = KEM.encaps(self.device_public, coins[32:])
        second = self.encrypt_and_hash(ct)
        self.mix_key_and_hash(shared)
        return first + second + self.encrypt_and_hash(b"")

    def read_reply(self, device_seed: bytes, reply: bytes) -> None:
        self.mix_hash(reply[:CT])
        self.mix_key(KEM.decaps(self.ephemeral_seed, self.ephemeral, reply[:CT]))
        ct = self.decrypt_and_hash(reply[CT:-TAG])
        self.mix_key_and_hash(KEM.decaps(device_seed, self.device_public, ct))
        self.decrypt_and_hash(reply[-TAG:])

    def split(self) -> tuple[bytes, bytes]:
        """The keys of the device's records and of the gateway's."""
        up, down, _ = self.hkdf(b"")
        return up, down

    def packet(self, kind: Type, packet_id: bytes, body: bytes) -> bytes:
        key = self.reply_key if kind == Type.REPLY else self.pair_key
        return bytes([kind]) + self.address + packet_id + body + check(key, kind, packet_id, body)

    def hello_packets(self, hello: bytes, packet_size: int) -> list[bytes]:
        return [self.packet(Type.HELLO, self.id, body) for body in fragments(hello, packet_size)]

    def reply_packets(self, reply: bytes, route: int, packet_size: int) -> list[bytes]:
        reply_id = self.h[:1] + route.to_bytes(3)
        return [self.packet(Type.REPLY, reply_id, body) for body in fragments(reply, packet_size)]

    def poll(self, number: int, ticket: int, wanted: Iterable[int], packet_size: int) -> bytes:
        body = request(number, ticket, wanted) + packet_size.to_bytes(2)
        proof = check(self.reply_key, Type.POLL, self.id, body)
        return self.packet(Type.POLL, self.id, body + proof)

    def missing(self, number: int, ticket: int, wanted: Iterable[int]) -> bytes:
        return self.packet(Type.MISSING, self.id, request(number, ticket, wanted))


def check(key: bytes, kind: Type, packet_id: bytes, body: bytes) -> bytes:
    return sha256(key + bytes([kind]) + packet_id + body)[:5]


def request(number: int, ticket: int, wanted: Iterable[int]) -> bytes:
    bitmap = sum(1 << block for block in wanted)
    return number.to_bytes(2) + ticket.to_bytes(4) + bitmap.to_bytes(10, "little")


def fragments(message: bytes, packet_size: int, blocks: range | None = None) -> list[bytes]:
    """The bodies of the fewest packets that carry these blocks of a message, or all of it."""
    blocks = blocks or range(len(message) // BLOCK)
    room = (packet_size - 19) // BLOCK
    return [
        bytes([first]) + message[first * BLOCK : min(first + room, blocks.stop) * BLOCK]
        for first in blocks[::room]
    ]


def record(key: bytes, kind: Type, route: int, number: int, payload: bytes) -> bytes:
    header = bytes([kind]) + route.to_bytes(3) + number.to_bytes(4)
    return header + ChaCha20Poly1305(key).encrypt(nonce(number), payload, header)


def slip(packet: bytes) -> bytes:
    return b"\xc0" + packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0"

"""The stored-seed generator, as docs/provisioning.md defines it."""

from enum import IntEnum

from Crypto.Hash import TurboSHAKE256

HEADER = b"PQS\x01"
KEY_BYTES = 32
CHECK_BYTES = 12
ERASED = b"\xff" * (len(HEADER) + KEY_BYTES + CHECK_BYTES)


class Purpose(IntEnum):
    CHECK = 1
    BOOT = 2
    OUTPUT = 3
    MIX = 4


def derive(purpose: Purpose, key: bytes, data: bytes, length: int) -> bytes:
    label = HEADER + key + bytes([purpose]) + data
    return TurboSHAKE256.new(data=label, domain=0x1F).read(length)


def slot(seed: bytes) -> bytes:
    return HEADER + seed + derive(Purpose.CHECK, seed, b"", CHECK_BYTES)


def image(seed: bytes) -> bytes:
    """Both slots, as provisioned."""
    return slot(seed) + ERASED


class Generator:
    """One boot. `stored` is what the two slots hold once the generator is open."""

    def __init__(self, stored: bytes, entropy: bytes = b"") -> None:
        slots = [stored[: len(ERASED)], stored[len(ERASED) :]]
        seeds = [each[len(HEADER) : -CHECK_BYTES] for each in slots]
        current = [slot(seed) == each for seed, each in zip(seeds, slots, strict=True)].index(True)
        keys = derive(Purpose.BOOT, seeds[current], entropy, 2 * KEY_BYTES)
        slots[current], slots[1 - current] = ERASED, slot(keys[:KEY_BYTES])
        self.stored = b"".join(slots)
        self.key = keys[KEY_BYTES:]

    def read(self, length: int) -> bytes:
        stream = derive(Purpose.OUTPUT, self.key, b"", KEY_BYTES + length)
        self.key = stream[:KEY_BYTES]
        return stream[KEY_BYTES:]

    def mix(self, entropy: bytes) -> None:
        self.key = derive(Purpose.MIX, self.key, entropy, KEY_BYTES)

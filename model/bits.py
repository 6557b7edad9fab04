"""Packing of w-bit values, lowest bit first."""

from collections.abc import Iterable


def pack(values: Iterable[int], width: int) -> bytes:
    values = list(values)
    number = sum(value % 2**width << width * i for i, value in enumerate(values))
    return number.to_bytes(-(-len(values) * width // 8), "little")


def unpack(data: bytes, width: int) -> list[int]:
    number = int.from_bytes(data, "little")
    return [(number >> width * i) % 2**width for i in range(len(data) * 8 // width)]

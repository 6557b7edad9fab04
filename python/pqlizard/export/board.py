"""What one board's EEPROM or flash is given: a fresh seed, and then its keys."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from intelhex import IntelHex

from pqlizard import _export
from pqlizard.errors import InputError
from pqlizard.export.images import Key, key_image
from pqlizard.keys import PrivateKey

MAX_KEYS = 64

_ADDRESS_SPACE = 1 << 32


class Region(NamedTuple):
    """Bytes to be programmed at one address."""

    name: str
    address: int
    data: bytes

    @property
    def end(self) -> int:
        return self.address + len(self.data)

    def __repr__(self) -> str:
        return f"<Region {self.name} at {self.address:#x}>"


def board_regions(
    keys: Sequence[Key] = (), address: int = 0, page_size: int | None = None
) -> list[Region]:
    """Returns a new seed store and the keys, in order. Program them into one board, once.

    In flash, give `page_size`: each slot of the store then has a page to itself, and the keys
    start on the third.
    """
    if len(keys) > MAX_KEYS:
        raise InputError(f"a board's image holds at most {MAX_KEYS} keys")
    store = _export.new_seed_store()
    slot = len(store) // 2
    if page_size is not None and page_size < slot:
        raise InputError(f"a page must hold a seed slot of {slot} bytes (use several as one)")
    if page_size is not None and address % page_size:
        raise InputError(f"the address {address:#x} is not the start of a {page_size}-byte page")

    stride = page_size or slot
    regions = [
        Region("seed slot 0", address, store[:slot]),
        Region("seed slot 1", address + stride, store[slot:]),
    ]
    start = address + 2 * stride
    for key in keys:
        kind = "private" if isinstance(key, PrivateKey) else "public"
        name = f"{kind} {key.scheme} key {key.fingerprint()[:8].hex()}"
        regions.append(Region(name, start, key_image(key)))
        start = regions[-1].end
    if address < 0 or regions[-1].end > _ADDRESS_SPACE:
        raise InputError("the image does not lie within 32-bit addresses")
    return regions


def eeprom_image(keys: Sequence[Key] = ()) -> bytes:
    """Returns `board_regions` as the bytes of an EEPROM, from its address 0."""
    return b"".join(region.data for region in board_regions(keys))


def intel_hex(regions: Sequence[Region]) -> str:
    image = IntelHex()
    for region in regions:
        image.puts(region.address, region.data)
    text = io.StringIO()
    image.write_hex_file(text)
    return text.getvalue()

"""Keys and seeds in the forms that a board takes, as docs/provisioning.md describes them."""

from pqlizard.export.board import Region, board_regions, eeprom_image, intel_hex
from pqlizard.export.header import c_header
from pqlizard.export.images import key_image

__all__ = ["Region", "board_regions", "c_header", "eeprom_image", "intel_hex", "key_image"]

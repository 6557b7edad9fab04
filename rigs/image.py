"""Reads sizes and symbols from a linked firmware image."""

from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

# An AVR image also describes memories that are neither its flash nor its RAM.
_OTHER_MEMORIES = (".eeprom", ".fuse", ".lock", ".signature", ".mmcu")


def _sections(elf: Path) -> list[tuple[int, bool, bool]]:
    """(size, has stored contents, is writable) for each section in flash or RAM."""
    with elf.open("rb") as file:
        return [
            (s["sh_size"], s["sh_type"] != "SHT_NOBITS", bool(s["sh_flags"] & SH_FLAGS.SHF_WRITE))
            for s in ELFFile(file).iter_sections()
            if s["sh_flags"] & SH_FLAGS.SHF_ALLOC and s.name not in _OTHER_MEMORIES
        ]


def flash_size(elf: Path) -> int:
    """Bytes of code, constants and initial values."""
    return sum(size for size, stored, _ in _sections(elf) if stored)


def static_ram(elf: Path) -> int:
    """Bytes of initialised and zeroed data."""
    return sum(size for size, _, writable in _sections(elf) if writable)


def symbol_table(elf: Path) -> list[tuple[str, int, int, str]]:
    """(name, address, size, ELF type) for each named symbol but source files."""
    with elf.open("rb") as file:
        return [
            (symbol.name, symbol["st_value"], symbol["st_size"], symbol["st_info"]["type"])
            for table in ELFFile(file).iter_sections()
            if isinstance(table, SymbolTableSection)
            for symbol in table.iter_symbols()
            if symbol.name and symbol["st_info"]["type"] != "STT_FILE"
        ]


def symbols(elf: Path) -> dict[str, int]:
    """The size of each function and object, by name."""
    return {name: size for name, _, size, _ in symbol_table(elf)}


def segments(elf: Path) -> list[tuple[int, bytes]]:
    """(load address, contents) for each part that a programmer would write."""
    with elf.open("rb") as file:
        return [(s["p_paddr"], s.data()) for s in ELFFile(file).iter_segments("PT_LOAD")]

"""Keys in an AVR's EEPROM and flash, simulated."""

from collections.abc import Iterator
from pathlib import Path

import pqlizard
import rigs
from bench.results import ROOT, Row, table, values
from pqlizard import export

FIRMWARE = Path(__file__).parent / "avr_firmware"
MEGA, UNO = "atmega2560", "atmega328p"
IN_EEPROM = "rlizard-turbo/eeprom"
SETS = {"rlizard-turbo": "TURBO", "rlizard104": "104", "rlizard128": "128"}


def gateway_key(scheme: str) -> pqlizard.PrivateKey:
    return pqlizard.PrivateKey.from_seed_bytes(bytes(range(32)), scheme=scheme)


def flash_key_image(scheme: str, folder: Path, *defines: str) -> Path:
    """Firmware that encapsulates to gateway_key(scheme). Its header goes in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    header = export.c_header(gateway_key(scheme).public_key(), "gateway", prepared=True)
    (folder / "gateway_key.h").write_text(header)
    work = f"WORK_BYTES=PQLIZARD_{SETS[scheme]}_FLASH_WORK_BYTES"
    return rigs.build(UNO, [FIRMWARE / "flash_key.c"], [work, *defines], flags=[f"-I{folder}"])


def eeprom_key_image() -> Path:
    return rigs.build(MEGA, [FIRMWARE / "eeprom_key.c"])


def _rows(core: str, subject: str, elf: Path) -> Iterator[Row]:
    for region in rigs.measure(core, elf):
        yield Row(core, subject, region.name, "cycles", region.cycles)
        yield Row(core, subject, region.name, "ram", region.static_ram + region.stack)
        yield Row(core, subject, region.name, "flash", rigs.flash_size(elf))


def measure() -> list[Row]:
    rows = list(_rows(MEGA, IN_EEPROM, eeprom_key_image()))
    for scheme in SETS:
        rows += _rows(UNO, scheme, flash_key_image(scheme, ROOT / "build" / "rigs" / scheme))
    for region in rigs.measure(MEGA, rigs.build(MEGA, [FIRMWARE / "keccak.c"])):
        rows.append(Row(MEGA, "keccak", region.name, "cycles", region.cycles))
    return rows


def tables() -> dict[str, str]:
    found = values("mcu")

    def cost(core: str, subject: str, operation: str) -> list[float]:
        cycles = found[core, subject, operation, "cycles"]
        return [cycles, round(cycles / 16_000), found[core, subject, operation, "ram"]]

    headers = ["Cycles", "ms at 16 MHz", "RAM"]
    prepared = "encaps-prepared"
    return {
        "avr-eeprom": table(
            ["Operation", *headers],
            [[op, *cost(MEGA, IN_EEPROM, op)] for op in ("keygen", "open", "encaps", "decaps")],
        ),
        "avr-flash": table(
            ["Set", *headers, "Flash, with the key", "Cycles to open"],
            [
                [
                    f"`{scheme}`",
                    *cost(UNO, scheme, prepared),
                    found[UNO, scheme, prepared, "flash"],
                    found[UNO, scheme, "open", "cycles"],
                ]
                for scheme in SETS
            ],
        ),
        "avr-keccak": table(
            ["Rounds", "Cycles"],
            [[r, found[MEGA, "keccak", f"permute-{r}", "cycles"]] for r in (12, 24)],
        ),
    }

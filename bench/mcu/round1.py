"""rlizard-r1-cat1 on an ATmega2560 with its key in EEPROM, simulated."""

import random
from pathlib import Path

import rigs
from bench.results import Row, table, values
from rigs import avr

CORE = "atmega2560"
SUBJECT = "rlizard-r1-cat1"
PAPER_RAM = {"keygen": 6248, "open": None, "encaps": 6576, "decaps": 6462}


def image() -> Path:
    return rigs.build(CORE, [Path(__file__).parent / "round1_avr" / "eeprom_key.c"])


def measure() -> list[Row]:
    elf, rows = image(), []
    for region in avr.simulate(CORE, elf, eeprom=random.Random(0).randbytes(4096)).measurements:
        if region.name in PAPER_RAM:
            rows += [
                Row(CORE, SUBJECT, region.name, "cycles", region.cycles),
                Row(CORE, SUBJECT, region.name, "ram", region.static_ram + region.stack),
                Row(CORE, SUBJECT, region.name, "flash", rigs.flash_size(elf)),
            ]
    return rows


def tables() -> dict[str, str]:
    found, lines = values("mcu"), []
    for operation, paper in PAPER_RAM.items():
        cycles, ram, flash = (
            found[CORE, SUBJECT, operation, metric] for metric in ("cycles", "ram", "flash")
        )
        lines.append([operation, cycles, round(cycles / 16_000), ram, paper])
    headers = ["Operation", "Cycles", "ms at 16 MHz", "RAM", "RAM in the paper (published)"]
    return {"round1-avr": f"{table(headers, lines)}\n\nThe program takes {flash:,} bytes of flash."}

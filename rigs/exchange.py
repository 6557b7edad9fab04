"""Builds firmware for one parameter set, and the standard key exchange in firmware/exchange.c."""

from collections.abc import Sequence
from pathlib import Path

import rigs
from rigs.compiler import FIRMWARE
from rigs.image import flash_size, static_ram

CORES = (*rigs.ARM_CORES, "atmega2560")
"""The cores with room for all three operations."""

SETS = {"rlizard-turbo": "TURBO", "rlizard104": "104", "rlizard128": "128"}


def build_for(
    core: str, scheme: str, source: Path, defines: Sequence[str] = (), flags: Sequence[str] = ()
) -> Path:
    """Build a program that includes device.h."""
    names = [f"SCHEME=pqlizard_{scheme.replace('-', '_')}", f"SET={SETS[scheme]}"]
    return rigs.build(core, [source], [*names, *defines], flags=flags)


def has_room_to_prepare(core: str, scheme: str) -> bool:
    return (core, scheme) != ("atmega2560", "rlizard128")


def every_form(
    core: str, scheme: str, defines: Sequence[str] = (), flags: Sequence[str] = ()
) -> Path:
    """One exchange through plain, opened and prepared keys."""
    prepared = ["PREPARED"] if has_room_to_prepare(core, scheme) else []
    options = ["TRIALS=1", "EVERY_FORM", *prepared, *defines]
    return build_for(core, scheme, FIRMWARE / "exchange.c", options, flags)


def many_secrets(core: str, scheme: str, trials: int, flags: Sequence[str] = ()) -> Path:
    """Exchanges through opened keys, each with its own seed and message."""
    return build_for(core, scheme, FIRMWARE / "exchange.c", [f"TRIALS={trials}"], flags)


def secret(length: int, number: int) -> bytes:
    """What device_secret() gives. Trial t takes number 2t as its seed and 2t + 1 as its coins."""
    return bytes(
        (number * (i * i + 3 * number) + (number >> 1) * 0xA7 * i) % 256 for i in range(length)
    )


def three_operations(core: str, scheme: str, defines: Sequence[str] = ()) -> Path:
    """An image that holds one set's three operations and nothing else."""
    return build_for(core, scheme, FIRMWARE / "footprint.c", defines)


def footprint(core: str, scheme: str, defines: Sequence[str] = ()) -> tuple[int, int]:
    """The flash and the static RAM, work area included, that three operations add to a program."""
    full = three_operations(core, scheme, defines)
    empty = build_for(core, scheme, FIRMWARE / "footprint.c", ["EMPTY", *defines])
    return flash_size(full) - flash_size(empty), static_ram(full) - static_ram(empty)

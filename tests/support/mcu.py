"""Shared by the microcontroller tests."""

from pathlib import Path

import pytest

import rigs
from rigs import exchange

FIRMWARE = Path(__file__).resolve().parents[1] / "mcu" / "firmware"
TURBO = "rlizard-turbo"

on_every_core = pytest.mark.parametrize("core", exchange.CORES)
on_every_arm_core = pytest.mark.parametrize("core", rigs.ARM_CORES)
for_every_set = pytest.mark.parametrize("scheme", exchange.SETS)


def run_to_the_end(core, elf):
    run = rigs.run(core, elf)
    assert run.status == 0, run.output[-200:]
    return run


def run_program(core, name, scheme=TURBO, defines=(), flags=()):
    return run_to_the_end(core, exchange.build_for(core, scheme, FIRMWARE / name, defines, flags))


def planted(core, *defines):
    return rigs.build(core, [FIRMWARE / "planted.c"], defines, library=False)

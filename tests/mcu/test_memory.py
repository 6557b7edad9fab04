import re

import pytest

import rigs
from rigs import exchange
from rigs.arm.machine import Machine
from rigs.arm.timing import Timing
from rigs.compiler import ROOT
from tests.support import mcu

FLASH_LIMITS = {"cortex-m0": 12288, "cortex-m3": 12288, "cortex-m4": 12288, "atmega2560": 16384}


def documented_ram(core, scheme):
    page = (ROOT / "docs" / "microcontrollers.md").read_text()
    budgets = re.search(rf"^\| `{scheme}` +\| ([\d,]+) +\| ([\d,]+) +\|$", page, re.MULTILINE)
    return int(budgets[1 if core in rigs.ARM_CORES else 2].replace(",", ""))


@mcu.for_every_set
@mcu.on_every_core
def test_no_call_needs_more_ram_than_the_manual_says(core, scheme):
    elf = exchange.every_form(core, scheme)
    if core in rigs.ARM_CORES:
        regions = Machine(Timing(core), elf).run(price_alignment=False)
    else:
        regions = rigs.measure(core, elf)
    _, static_ram = exchange.footprint(core, scheme)
    assert static_ram + max(region.stack for region in regions) <= documented_ram(core, scheme)


@mcu.on_every_core
def test_three_operations_can_fit_the_flash_budget(core):
    defines = ["PQLIZARD_ARM_SMALL"] if core == "cortex-m4" else []
    flash, _ = exchange.footprint(core, mcu.TURBO, defines)
    assert flash <= FLASH_LIMITS[core]


@mcu.on_every_core
def test_a_planted_stack_hog_is_measured(core):
    regions = rigs.measure(core, mcu.planted(core, "STACK_BYTES=1000"))
    assert 1000 <= regions[0].stack <= 1024


@mcu.on_every_core
def test_a_stack_that_meets_static_data_is_an_error(core):
    ram = 0x40000 if core in rigs.ARM_CORES else 0x2000
    with pytest.raises(rigs.RigError, match="static data"):
        rigs.measure(core, mcu.planted(core, "STACK_BYTES=1000", f"STATIC_BYTES={ram - 600}"))


def operations_that_leave_secrets(core, scheme, flags=()):
    stacks = mcu.run_program(core, "residue.c", scheme, flags=flags).values()
    assert len(stacks) == 6
    return [name for name, (first, second) in stacks.items() if first != second]


@mcu.for_every_set
@mcu.on_every_core
def test_no_call_leaves_a_secret_on_the_stack_or_in_the_work_area(core, scheme):
    assert operations_that_leave_secrets(core, scheme) == ["planted"]


@pytest.mark.parametrize(
    ("core", "flags"), [("cortex-m0", "-O0"), ("cortex-m0", "-O2"), ("cortex-m4", "-O3 -flto")]
)
def test_no_secret_is_left_at_other_optimisation_levels(core, flags):
    assert operations_that_leave_secrets(core, mcu.TURBO, flags.split()) == ["planted"]

import pytest

import rigs
from rigs import exchange
from tests.support import mcu


def timings(core, elf):
    """The distinct profiles of each operation; a rejection counts as a decapsulation."""
    found = {}
    for region in rigs.measure(core, elf):
        timing = (region.cycles, frozenset(region.profile.items()))
        found.setdefault(region.name.removesuffix("-invalid"), set()).add(timing)
    return {name: len(distinct) for name, distinct in found.items()}


@mcu.for_every_set
@mcu.on_every_core
def test_cycles_depend_on_no_secret_and_not_on_validity(core, scheme):
    elf = exchange.many_secrets(core, scheme, trials=6 if scheme == mcu.TURBO else 2)
    assert timings(core, elf) == {"keygen": 1, "encaps-opened": 1, "decaps": 1}


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_no_mask_becomes_a_branch_on_the_core_without_conditional_instructions(level):
    elf = exchange.many_secrets("cortex-m0", mcu.TURBO, trials=2, flags=[level])
    assert timings("cortex-m0", elf) == {"keygen": 1, "encaps-opened": 1, "decaps": 1}


@mcu.on_every_core
def test_a_planted_secret_branch_is_caught(core):
    assert timings(core, mcu.planted(core, "BRANCH")) == {"fault": 2}


@pytest.mark.parametrize("core", ["cortex-m3", "cortex-m4"])
def test_a_planted_load_whose_alignment_is_secret_is_caught(core):
    assert timings(core, mcu.planted(core, "UNALIGNED")) == {"fault": 2}

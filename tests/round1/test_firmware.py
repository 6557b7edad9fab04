"""The ring sets on simulated microcontrollers."""

import random
from pathlib import Path

import pytest

import rigs
from bench.mcu.round1 import CORE, image
from model import round1
from model.bits import pack
from rigs import avr, exchange
from tests.round1.cases import RINGS
from tests.support import mcu

pytestmark = pytest.mark.slow

CAT1 = round1.SETS["rlizard-r1-cat1"]
RAM_LIMIT = 3600


def on_device(core, name, *defines):
    short = name.removeprefix("rlizard-").replace("-", "_")
    names = [f"SCHEME=pqlizard_rlizard_{short}", f"SET={short.upper()}", *defines]
    return rigs.build(core, [Path(__file__).parent / "firmware" / "on_device.c"], names)


def test_an_atmega2560_matches_the_model_within_its_ram_and_in_constant_time():
    cycles = {}
    for message in (random.Random(n).randbytes(128) for n in range(3)):
        done = avr.simulate(CORE, image(), eeprom=message.rjust(4096, b"\xff"))
        public, secret = round1.keygen(CAT1, message[-32:])
        words = [int.from_bytes(public[i : i + 2], "big") >> 6 for i in range(0, 4096, 2)]
        assert secret + pack(words, 10) in done.eeprom
        assert done.eeprom_writes == 385 + 2560

        shared, ciphertext = round1.encaps(CAT1, public, message)
        altered = bytes([ciphertext[0] ^ 0x80]) + ciphertext[1:]
        rejection = round1.decaps(CAT1, secret + public, altered)
        assert done.output.encode("latin-1") == ciphertext + shared + shared + rejection
        for cost in done.measurements:
            assert cost.static_ram + cost.stack <= RAM_LIMIT
            cycles.setdefault(cost.name.removesuffix("-invalid"), set()).add(cost.cycles)
    assert {name: len(found) for name, found in cycles.items()} == dict.fromkeys(
        ["keygen", "open", "encaps", "decaps"], 1
    )


@pytest.mark.parametrize("name", RINGS)
@pytest.mark.parametrize("core", ["cortex-m0", "cortex-m4"])
def test_a_cortex_m_matches_the_model_with_plain_opened_and_prepared_keys(core, name, s):
    found = rigs.run(core, on_device(core, name, "TRIALS=1", "EVERY_FORM", "PREPARED")).values()
    public, secret = round1.keygen(s, exchange.secret(32, 0))
    shared, ciphertext = round1.encaps(s, public, exchange.secret(s.message_bytes, 1))
    altered = bytes([ciphertext[0] ^ 0x10]) + ciphertext[1:]
    assert b"".join(found["key"]).startswith(secret + public)
    assert found["ct"] == [ciphertext] * 3
    rejection = round1.decaps(s, secret + public, altered)
    assert found["shared"] == [shared] * 3 + [rejection] + [shared] * 2


@pytest.mark.parametrize(
    ("core", "name"),
    [(CORE, CAT1.name), ("cortex-m0", RINGS[0]), *(("cortex-m4", name) for name in RINGS[1:])],
)
def test_no_call_leaves_a_secret_on_the_stack(core, name):
    stacks = rigs.run(core, on_device(core, name, "RESIDUE")).values()
    assert len(stacks) == 6
    assert [call for call, (first, second) in stacks.items() if first != second] == ["planted"]


def test_an_encapsulation_whose_writer_fails_midway_leaves_no_secret():
    """By then it has hashed some ciphertext, in frames deeper than the end of a call wipes."""
    elf = on_device("cortex-m0", CAT1.name, "RESIDUE", "WRITER_ROOM=1024")
    first, second = mcu.run_to_the_end("cortex-m0", elf).values()["failed-encaps"]
    assert first == second

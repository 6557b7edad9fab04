"""What `pqlizard export` makes, on simulated boards."""

import random
import re
from pathlib import Path

import pytest

import pqlizard
import rigs
from model import seed_store
from pqlizard.export import c_header, eeprom_image
from rigs.avr import simulate
from tests.support.library import Status

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
WORK = {"rlizard-turbo": "TURBO", "rlizard104": "104", "rlizard128": "128"}


def test_an_atmega328p_never_repeats_across_power_cuts():
    firmware, rng = rigs.build("atmega328p", [HERE / "boot.c"]), random.Random(1)
    eeprom, outputs, states = seed_store.image(bytes(32)), [], set()
    for _ in range(40):
        expected = seed_store.Generator(eeprom)
        whole = simulate("atmega328p", firmware, eeprom=eeprom)
        assert whole.values()["output"] == [expected.read(32)]
        assert whole.eeprom[:96] == expected.stored
        assert whole.eeprom_writes == 96
        outputs += whole.values()["output"]

        cut_at = rng.randrange(whole.cycles)
        cut = simulate("atmega328p", firmware, eeprom=whole.eeprom, cut_power_at=cut_at)
        outputs += [output for output in cut.values().get("output", []) if len(output) == 32]
        eeprom = cut.eeprom[:96]
        states.add(cut.eeprom_writes)
    assert len(set(outputs)) == len(outputs)
    assert any(0 < writes < 96 for writes in states)
    assert simulate("atmega328p", firmware).status == Status.SEED


@pytest.mark.parametrize("core", ["cortex-m0", "cortex-m4", "atmega2560"])
def test_the_generator_leaves_nothing_of_its_state_on_the_stack(core):
    stacks = rigs.run(core, rigs.build(core, [HERE / "residue.c"])).values()
    differing = {call: sum(map(int.__ne__, *pair)) for call, pair in stacks.items()}
    assert differing.pop("planted") > 16
    assert differing == {"open": 0, "fill": 0, "mix": 0}


def test_an_atmega2560_holds_its_own_key_its_gateways_and_a_seed():
    own, gateway = pqlizard.PrivateKey.generate(), pqlizard.PrivateKey.generate()
    firmware = rigs.build("atmega2560", [HERE / "sensor.c"])
    eeprom, sent = eeprom_image([own, gateway.public_key()]), set()
    for _ in range(2):
        boot = simulate("atmega2560", firmware, eeprom=eeprom)
        found, eeprom = {name: data for name, (data,) in boot.values().items()}, boot.eeprom
        assert found["sent"] == gateway.decapsulate(found["ciphertext"])
        assert found["opened"] == own.decapsulate(found["ciphertext"])
        sent.add(found["sent"])
    assert len(sent) == 2
    swapped = eeprom_image([gateway.public_key(), own])
    assert simulate("atmega2560", firmware, eeprom=swapped).status == Status.IMAGE


def build(core, folder, header, work, *defines, program="header.c"):
    (folder / "gateway_key.h").write_text(header)
    defines = [f"WORK_BYTES=PQLIZARD_{work}_WORK_BYTES", *defines]
    return rigs.build(core, [HERE / program], defines, flags=[f"-I{folder}"])


@pytest.mark.parametrize(
    ("core", "scheme", "prepared", "work"),
    [
        ("cortex-m0", "rlizard-turbo", False, "TURBO"),
        ("cortex-m0", "rlizard-r1-cat1", False, "R1_CAT1"),
        ("atmega2560", "rlizard-turbo", False, "TURBO"),
        ("atmega2560", "rlizard-r1-cat1", False, "R1_CAT1"),
        ("atmega328p", "rlizard-turbo", True, "TURBO_FLASH"),
        *(("atmega2560", scheme, True, f"{work}_FLASH") for scheme, work in WORK.items()),
        *(("cortex-m4", scheme, True, work) for scheme, work in WORK.items()),
    ],
)
def test_a_header_is_the_key_and_a_damaged_one_is_an_error(tmp_path, core, scheme, prepared, work):
    key = pqlizard.PrivateKey.generate(scheme).public_key()
    header = c_header(key, "gateway", prepared)
    found = rigs.run(core, build(core, tmp_path, header, work)).values()
    expected = key.encapsulate_from_coins(bytes(key.scheme.coins_size))
    assert (found["shared"][0], b"".join(found["ciphertext"])) == expected

    damaged = re.sub(r",\n};", " ^ 1};", header)  # the last byte of each array
    refusal = rigs.run(core, build(core, tmp_path, damaged, work))
    assert (refusal.output, refusal.status) == ("", Status.IMAGE)


@pytest.mark.parametrize(
    ("core", "old", "new", "message"),
    [
        ("cortex-m0", "LAYOUT == 0xC1", "LAYOUT == 0xC0", "does not fit"),
        ("atmega2560", "LAYOUT == 1", "LAYOUT == 0", "does not fit"),
        ("cortex-m0", "VERSION != 1", "VERSION != 0", "another version"),
    ],
)
def test_a_header_for_another_library_does_not_compile(tmp_path, core, old, new, message):
    header = c_header(pqlizard.PrivateKey.generate().public_key(), "gateway", prepared=True)
    with pytest.raises(rigs.RigError, match=message):
        build(core, tmp_path, header.replace(old, new), "TURBO")


def test_a_prepared_header_does_not_compile_for_the_portable_back_end(tmp_path):
    header = c_header(pqlizard.PrivateKey.generate().public_key(), "gateway", prepared=True)
    with pytest.raises(rigs.RigError, match="does not fit"):
        build("cortex-m4", tmp_path, header, "TURBO", "PQLIZARD_BACKEND_PORTABLE")


def test_a_prepared_header_is_the_wrong_argument_for_a_session(tmp_path):
    header = c_header(pqlizard.PrivateKey.generate().public_key(), "gateway", prepared=True)
    firmware = build("cortex-m4", tmp_path, header, "TURBO", program="prepared_session.c")
    assert rigs.run("cortex-m4", firmware).status == Status.ARGUMENT

"""The channel on simulated cores. Each image exits with 0 only if it sent the model's bytes."""

import json
import re

import pytest

import rigs
import rigs.avr
from bench.mcu.channel import LINKS, SEAL_CORES, SESSION_CORES, SUBJECT, ram
from bench.mcu.channel import seal_firmware as seal_image
from bench.mcu.channel import session_firmware as session_image
from examples.sensor import demo
from rigs.exchange import three_operations

pytestmark = pytest.mark.slow
SERIAL = LINKS[SUBJECT]


def cycles(regions):
    """The first region is left out: it checks public keys, in a time that depends on them."""
    return [region.cycles for region in regions[1:]]


@pytest.mark.parametrize("core", SESSION_CORES)
def test_session_takes_the_same_cycles_whatever_the_secrets(core):
    first, second = (rigs.measure(core, session_image(core, *SERIAL, seed)) for seed in (0, 1))
    assert cycles(first) == cycles(second)
    assert core != "atmega2560" or ram(first) <= 6500


@pytest.mark.parametrize("core", SEAL_CORES)
def test_sealing_takes_the_same_cycles_whatever_the_secrets(core):
    first, second = (rigs.measure(core, seal_image(core, seed)) for seed in (0, 1))
    assert cycles(first) == cycles(second)
    assert core != "atmega328p" or ram(first) <= 1500


def test_session_runs_in_the_smallest_packets_with_16_bit_integers():
    assert rigs.run("atmega2560", session_image("atmega2560", 51, 255)).status == 0


def test_cortex_m3_firmware_has_no_long_multiply_and_no_division():
    image = session_image("cortex-m3", *SERIAL)
    assert "pqlizard_poly1305_blocks" in rigs.symbols(image)
    listing = rigs.disassemble("cortex-m3", image)
    assert not re.findall(r"\b[su](?:mull|mlal|div)|__aeabi_(?:lmul|u?[il]div)", listing)


@pytest.mark.parametrize("core", ["atmega2560", "cortex-m0"])
def test_firmware_with_only_the_kem_links_no_symmetric_primitive(core):
    def primitives(image):
        return [name for name in rigs.symbols(image) if re.search("sha256|chacha|poly1305", name)]

    assert primitives(session_image(core, *SERIAL))
    assert not primitives(three_operations(core, SUBJECT))


def test_sensor_reaches_the_gateway(tmp_path):
    eeprom = demo.provision(tmp_path)
    with (
        rigs.avr.serial_board(demo.CORE, demo.firmware(), eeprom=eeprom) as board,
        demo.gateway(tmp_path, board.port) as readings,
    ):
        reading = json.loads(readings.readline())
    assert reading["device"] == "node7"
    assert re.fullmatch(r"reading 1: supply \d+ mV", reading["text"])
    assert demo.RAM_BYTES - board.result.free_ram <= 6500


def test_sensor_has_a_new_hello_after_a_reset_and_none_without_keys(tmp_path):
    def boot(eeprom):
        return rigs.avr.simulate(demo.CORE, demo.firmware(), eeprom=eeprom, cut_power_at=20_000_000)

    first = boot(demo.provision(tmp_path))
    second = boot(first.eeprom)
    assert first.output[:2] == second.output[:2] == "\xc0\x11"
    assert first.output[32:64] != second.output[32:64]
    assert boot(b"").output == ""

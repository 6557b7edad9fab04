"""The simavr rig reports what programs of known cost do, and catches planted faults."""

from pathlib import Path

import pytest
import serial

import rigs
from rigs import avr

PROBE = Path(__file__).parent / "firmware" / "rig_probe.c"
UNO = "atmega328p"


def probe(name, core=UNO):
    return rigs.build(core, [PROBE], [f"PROBE={name}"], library=False)


@pytest.mark.parametrize("core", rigs.AVR_CORES)
def test_cycles_are_exact_and_include_the_eeprom_stall(core):
    done = avr.simulate(core, probe("cycles", core))
    nothing, delay, eeprom = (region.cycles for region in done.measurements)
    assert (delay - nothing, eeprom - nothing, done.status) == (1000, 2 + 4, 7)


@pytest.mark.parametrize(("core", "return_address"), [("atmega2560", 3), (UNO, 2)])
def test_stack_counts_frame_saved_registers_and_return_address(core, return_address):
    (region,) = rigs.measure(core, probe("stack", core))
    assert region.stack == 600 + 2 + return_address
    assert "use_600_bytes" in region.profile


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("collide", "stack into static data"), ("hang", "still running"), ("crash", "crashed")],
)
def test_planted_fault_is_caught(name, complaint):
    with pytest.raises(rigs.RigError, match=complaint):
        avr.simulate(UNO, probe(name), max_cycles=100_000)


def test_eeprom_goes_in_and_comes_out():
    done = avr.simulate(UNO, probe("count_boots"), eeprom=b"\x05\x06")
    assert (done.eeprom, done.eeprom_writes) == (b"\x05\x07".ljust(1024, b"\xff"), 1)


def test_power_cut_ends_a_run_quietly():
    assert not avr.simulate(UNO, probe("hang"), cut_power_at=50_000).finished


def test_serial_port_carries_every_byte_value_both_ways():
    message = bytes(range(256)) * 4
    with (
        avr.serial_board(UNO, probe("echo")) as board,
        serial.Serial(board.port, timeout=20) as port,
    ):
        port.write(message)
        assert port.read(len(message)) == bytes(byte ^ 0xFF for byte in message)
    assert board.result.cycles > 0

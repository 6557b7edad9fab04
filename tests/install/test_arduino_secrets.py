"""Arduino fixes its own compiler flags, which lay out the stack otherwise than the rigs' do."""

import rigs
from bench.mcu.avr import FIRMWARE, UNO, gateway_key
from pqlizard import export
from tests.mcu.avr.test_flash_key import encapsulate, messages
from tests.mcu.test_memory import operations_that_leave_secrets

ARDUINO = ["-flto", "-mno-call-prologues", "-mno-strict-X", "-mno-relax"]
TURBO = "rlizard-turbo"


def test_a_mega_leaves_no_secret_behind():
    assert operations_that_leave_secrets("atmega2560", TURBO, ARDUINO) == ["planted"]


def test_an_uno_takes_one_time_and_leaves_nothing_of_the_message(tmp_path):
    header = export.c_header(gateway_key(TURBO).public_key(), "gateway", prepared=True)
    (tmp_path / "gateway_key.h").write_text(header)
    elf = rigs.build(UNO, [FIRMWARE / "flash_key.c"], flags=[*ARDUINO, f"-I{tmp_path}"])
    runs = [encapsulate(elf, TURBO, coins) for coins in messages(TURBO, 4)]
    assert len({(ram, cost.cycles) for _, _, ram, cost in runs}) == 1

"""The examples, built by their Makefile and run with the commands that docs/avr.md gives."""

import sys

import pytest

from pqlizard import export
from rigs import avr
from tests.support.workbench import Workbench

ERROR_READ, ERROR_IMAGE, ERROR_SEED = 5, 10, 11


class Bench(Workbench):
    def simulate(self, arguments):
        lines = self.shell(f"{sys.executable} -m rigs.avr {arguments}").splitlines()
        return dict(line.partition(" ")[::2] for line in lines)


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path, "atmega")


def test_uno(bench):
    bench.make("uno")
    bench.shell("pqlizard export --eeprom -o board.hex")
    said = bench.simulate("atmega328p uno.elf --eeprom board.hex")
    (bench.folder / "ciphertext").write_bytes(bytes.fromhex(said["ciphertext"]))
    bench.shell("pqlizard decaps key.key ciphertext --secret secret")
    assert said["sha256"] == bench.secret_hash()

    elf = bench.folder / "uno.elf"
    first = avr.simulate("atmega328p", elf, eeprom=export.eeprom_image())
    second = avr.simulate("atmega328p", elf, eeprom=first.eeprom)
    assert first.status == second.status == 0 and first.output != second.output
    assert avr.simulate("atmega328p", elf).output == f"error {ERROR_SEED:02x}\n"


def test_mega(bench):
    bench.make("mega")
    bench.shell("pqlizard export key.key --eeprom -o board.hex")
    bench.shell("pqlizard encaps key.pub -o ciphertext --secret secret")
    wrapped = (bench.folder / "ciphertext").read_bytes().hex("\n", 30).upper()
    (bench.folder / "sent").write_text(wrapped, newline="\r\n")
    said = bench.simulate("atmega2560 mega.elf --eeprom board.hex --send sent")
    assert said["sha256"] == bench.secret_hash()

    def status(eeprom):
        return avr.simulate(
            "atmega2560", bench.folder / "mega.elf", eeprom=eeprom, uart_input=b"0g"
        ).status

    good = export.eeprom_image([bench.key])
    damaged = good[:-1] + bytes([good[-1] ^ 1])
    assert [status(good), status(damaged), status(b"")] == [ERROR_READ, ERROR_IMAGE, ERROR_IMAGE]


@pytest.mark.parametrize("board", ["uno", "mega"])
def test_provisioning_gives_each_board_its_own_seed(bench, board):
    programmer = bench.folder / "programmer"
    programmer.write_text(
        f'#!/bin/sh\nfile=${{4#eeprom:w:}}\ncat "${{file%:i}}" > {bench.folder}/seen\n'
    )
    programmer.chmod(0o755)
    images = set()
    for _ in range(2):
        bench.make(f"provision-{board} AVRDUDE={programmer}")
        images.add((bench.folder / "seen").read_text())
    assert len(images) == 2

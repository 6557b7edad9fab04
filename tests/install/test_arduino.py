"""The Arduino library, compiled by arduino-builder and run in simavr, and its PlatformIO twin."""

import hashlib
import json
import shutil

import pytest

import pqlizard
import rigs
from pqlizard import export
from rigs import avr
from rigs.results import hex_values
from tests.install.artefacts import HERE, known_keys
from tests.support.native import run
from tools.package import arduino

BOARDS = {"atmega328p": "arduino:avr:uno", "atmega2560": "arduino:avr:mega:cpu=atmega2560"}
# Debian 12's Arduino core uses this macro, which Debian's avr-gcc defines only for C.
CORE_FLAGS = "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"
SECOND = 16_000_000


@pytest.fixture
def unpacked(once):
    def make(folder):
        archive, tarball = arduino.build(folder)
        shutil.unpack_archive(archive, folder / "libraries")
        (folder / "platformio").mkdir()
        run("tar", "-xf", tarball, "-C", folder / "platformio")

    return once("arduino", make)


def compile_sketch(core, sketch, unpacked):
    build = sketch.with_name("build")
    build.mkdir()
    run(
        *("arduino-builder", "-compile", "-warnings", "all", "-fqbn", BOARDS[core]),
        *("-hardware", "/usr/share/arduino/hardware", "-hardware", "/usr/share/arduino-builder"),
        *("-tools", "/usr/bin", "-libraries", unpacked / "libraries", "-build-path", build),
        *("-prefs", CORE_FLAGS, sketch / f"{sketch.name}.ino"),
    )
    return build / f"{sketch.name}.ino.elf"


def printed(simulation):
    return hex_values(simulation.output.lower().replace("\r", ""))


def test_example_sends_a_key_from_an_uno(unpacked, tmp_path):
    sketch = shutil.copytree(unpacked / "libraries/pqlizard/examples/SendKey", tmp_path / "SendKey")
    key = pqlizard.PrivateKey.generate()
    header = export.c_header(key.public_key(), "gateway", prepared=True)
    (sketch / "gateway_key.h").write_text(header)
    elf = compile_sketch("atmega328p", sketch, unpacked)

    board = avr.simulate("atmega328p", elf, eeprom=export.eeprom_image(), cut_power_at=2 * SECOND)
    said = printed(board)
    assert said["sha256"] == [hashlib.sha256(key.decapsulate(*said["ciphertext"])).digest()]
    assert "has no seed" in avr.simulate("atmega328p", elf, cut_power_at=SECOND // 4).output


def test_sketch_keeps_its_watchdog_and_timers(unpacked, tmp_path):
    sketch = shutil.copytree(HERE / "Watchdog", tmp_path / "Watchdog")
    shutil.copy(HERE / "consumer/exchange.h", sketch)
    elf = compile_sketch("atmega2560", sketch, unpacked)
    assert "pqlizard_avr_keccak" in rigs.symbols(elf)

    said = printed(avr.simulate("atmega2560", elf, cut_power_at=2 * SECOND))
    assert said.pop("key") == known_keys()
    count = {label: int.from_bytes(value, "little") for label, (value,) in said.items()}
    assert count["milliseconds"] > 300
    assert count["barks"] == pytest.approx(count["milliseconds"] / 16, rel=0.05)
    assert count["ticks"] == pytest.approx(count["milliseconds"] / 4.096, rel=0.02)


def test_platformio_packs_the_same_library(unpacked):
    def contents(folder):
        return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}

    packed = unpacked / "platformio"
    assert contents(packed) == contents(unpacked / "libraries/pqlizard")
    assert json.loads((packed / "library.json").read_text())["version"] == pqlizard.__version__
    assert sorted(path.name for path in (packed / "src").iterdir()) == ["pqlizard", "pqlizard.h"]
    assert not list(packed.rglob("*brlwe*"))


def test_platformio_package_compiles_for_a_cortex_m(unpacked):
    """PlatformIO compiles all of src/, with that folder alone on the include path."""
    source = unpacked / "platformio/src"
    flags = ["-mcpu=cortex-m3", "-mthumb", f"-I{source}", "-fsyntax-only"]
    run("arm-none-eabi-gcc", *flags, *source.rglob("*.[cS]"))

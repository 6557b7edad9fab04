"""Runs sensor.c on a simulated ATmega2560, with `pqlizard gateway` at the other end of its UART."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Timer
from typing import IO

import pqlizard
import rigs
import rigs.avr
from pqlizard.export import eeprom_image

CORE = "atmega2560"
RAM_BYTES = 8192
READINGS = 3
PATIENCE_SECONDS = 120


def firmware() -> Path:
    return rigs.build(CORE, [Path(__file__).with_name("sensor.c")])


def provision(folder: Path) -> bytes:
    """Writes the gateway's files into the folder, and returns the board's EEPROM."""
    node, gateway = pqlizard.PrivateKey.generate(), pqlizard.PrivateKey.generate()
    (folder / "devices").mkdir()
    pqlizard.save_key(gateway, folder / "gateway.key")
    pqlizard.save_key(node.public_key(), folder / "devices" / "node7.pub")
    return eeprom_image([node, gateway.public_key()])


@contextmanager
def gateway(folder: Path, port: str) -> Iterator[IO[str]]:
    """Runs the gateway, and gives its output. That ends early if the gateway is stuck."""
    command = ["pqlizard", "gateway", str(folder / "gateway.key"), str(folder / "devices")]
    arguments = [sys.executable, "-m", *command, "--serial", port, "--verbose"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        watchdog = Timer(PATIENCE_SECONDS, process.terminate)
        watchdog.start()
        try:
            yield process.stdout
        finally:
            watchdog.cancel()
            process.terminate()


def main() -> None:
    print("Building the firmware", flush=True)
    image = firmware()
    with tempfile.TemporaryDirectory() as name:
        eeprom = provision(Path(name))
        with rigs.avr.serial_board(CORE, image, eeprom=eeprom) as board:
            print(f"A simulated ATmega2560 is running on {board.port}", flush=True)
            with gateway(Path(name), board.port) as readings:
                for _ in range(READINGS):
                    line = readings.readline() or sys.exit("the gateway printed no reading")
                    print(line, end="", flush=True)
    assert board.result
    used = RAM_BYTES - board.result.free_ram
    print(f"The firmware used {used:,} bytes of RAM and {rigs.flash_size(image):,} of flash")


if __name__ == "__main__":
    main()

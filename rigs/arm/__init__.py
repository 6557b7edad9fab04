"""The Cortex-M rig: QEMU says whether an image is right, and the cycle model what it costs."""

import subprocess
from pathlib import Path

from rigs.arm.machine import RAM_SIZE, measure
from rigs.compiler import Toolchain
from rigs.results import RigError, Run

__all__ = ["measure", "run", "toolchain"]

HERE = Path(__file__).parent
TIMEOUT_SECONDS = 120
BOARDS = {
    "cortex-m0": ("-machine", "microbit", "-global", f"nrf51-soc.sram-size={RAM_SIZE}"),
    "cortex-m3": ("-machine", "mps2-an385"),
    "cortex-m4": ("-machine", "mps2-an386"),
}


def toolchain(core: str) -> Toolchain:
    return Toolchain(
        prefix="arm-none-eabi-",
        flags=(f"-mcpu={core}", "-mthumb", "-Os"),
        link_flags=("-nostartfiles", f"-T{HERE / 'memory.ld'}"),
        runtime=(HERE / "runtime.c",),
        backend="PQLIZARD_BACKEND_ARMV6M" if core == "cortex-m0" else "PQLIZARD_BACKEND_ARMV7M",
    )


def run(core: str, elf: Path) -> Run:
    command = [
        *("qemu-system-arm", *BOARDS[core], "-nodefaults", "-display", "none"),
        *("-chardev", "stdio,id=text", "-semihosting-config", "enable=on,chardev=text"),
        *("-kernel", str(elf)),
    ]
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise RigError(f"{elf.name} was still running after {TIMEOUT_SECONDS} s") from error
    if done.returncode < 0:
        raise RigError(f"QEMU stopped on {elf.name}:\n{done.stderr}")
    return Run(done.stdout, done.returncode)

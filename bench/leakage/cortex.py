"""Register traces of Cortex-M0 firmware: the bits that each instruction flips."""

import ctypes
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from unicorn import arm_const, unicorn_const
from unicorn.unicorn_py3.unicorn import Uc, uclib

from rigs import RigError, image
from rigs.arm.machine import CPUS, FLASH_SIZE, RAM_SIZE, RAM_START
from rigs.compiler import call

_REGISTERS = [
    *(getattr(arm_const, f"UC_ARM_REG_R{i}") for i in range(13)),
    arm_const.UC_ARM_REG_LR,
]
_RETURN = FLASH_SIZE - 4
_MAX_INSTRUCTIONS = 1 << 22


class Run(NamedTuple):
    flips: NDArray[np.uint16]
    addresses: NDArray[np.uint32]
    """Of each instruction, in the order in which they ran."""
    output: bytes
    """What the firmware left in `traced_io`."""


class _Recorder(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("read", "stop", "names", "flips", "addresses")),
        *((name, ctypes.c_uint32) for name in ("room", "executed")),
        ("previous", ctypes.c_uint32 * len(_REGISTERS)),
    )


class Tracer:
    """Calls the firmware's `void traced(void)`, with an input in its object `traced_io`."""

    def __init__(self, elf: Path) -> None:
        table = image.symbol_table(elf)
        self.functions = {
            name: range(address & ~1, (address & ~1) + size)
            for name, address, size, kind in table
            if kind == "STT_FUNC"
        }
        self._io = next(range(at, at + size) for name, at, size, _ in table if name == "traced_io")
        self._cpu = Uc(unicorn_const.UC_ARCH_ARM, unicorn_const.UC_MODE_THUMB)
        self._cpu.ctl_set_cpu_model(CPUS["cortex-m0"])
        self._cpu.mem_map(0, FLASH_SIZE)
        self._cpu.mem_map(RAM_START, RAM_SIZE)
        for address, contents in image.segments(elf):
            self._cpu.mem_write(address, contents)

        self._names = np.array(_REGISTERS, np.intc)
        self._flips = np.zeros(_MAX_INSTRUCTIONS, np.uint16)
        self._addresses = np.zeros(_MAX_INSTRUCTIONS, np.uint32)
        self._recorder = _Recorder(
            ctypes.cast(uclib.uc_reg_read_batch, ctypes.c_void_p),
            ctypes.cast(uclib.uc_emu_stop, ctypes.c_void_p),
            *(array.ctypes.data for array in (self._names, self._flips, self._addresses)),
            _MAX_INSTRUCTIONS,
        )
        self._hook = _compile_hook()
        # The Python binding takes only Python hooks, so this one goes to the C function.
        status = uclib.uc_hook_add(
            self._cpu._uch,
            ctypes.byref(ctypes.c_size_t()),
            unicorn_const.UC_HOOK_CODE,
            ctypes.cast(self._hook.record_flips, ctypes.c_void_p),
            ctypes.byref(self._recorder),
            0,
            FLASH_SIZE,
        )
        if status:
            raise RigError(f"unicorn refused the hook, with error {status}")

    def run(self, data: bytes) -> Run:
        self._recorder.executed = 0
        self._cpu.mem_write(self._io.start, data)
        self._cpu.reg_write(arm_const.UC_ARM_REG_SP, RAM_START + RAM_SIZE)
        self._cpu.reg_write(arm_const.UC_ARM_REG_LR, _RETURN | 1)
        self._cpu.emu_start(self.functions["traced"].start | 1, _RETURN)
        if self._recorder.executed == _MAX_INSTRUCTIONS:
            raise RigError(f"the firmware ran for {_MAX_INSTRUCTIONS:,} instructions, and on")
        # The hook never sees the work of the last instruction, which returns.
        seen = slice(self._recorder.executed - 1)
        output = self.read(self._io.start, len(self._io))
        return Run(self._flips[seen].copy(), self._addresses[seen].copy(), output)

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._cpu.mem_read(address, size))


def _compile_hook() -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        library = Path(folder) / "register_hook.so"
        source = Path(__file__).with_name("register_hook.c")
        call(["cc", "-O2", "-march=native", "-shared", "-fPIC", source, "-o", library])
        return ctypes.CDLL(str(library))

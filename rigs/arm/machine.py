"""The cycle model: runs an image in unicorn and prices each basic block with `timing`."""

import bisect
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import capstone
from unicorn import arm_const, unicorn_const
from unicorn.unicorn import Uc, UcError

from rigs import image
from rigs.arm.timing import IDLE, Pipeline, Timing, unaligned_penalty
from rigs.results import Measurement, RigError

FLASH_SIZE = 0x40000
RAM_START, RAM_SIZE = 0x20000000, 0x40000
PAINT = b"\xa5"
TIMEOUT_SECONDS = 300
SYS_WRITE0, SYS_EXIT_EXTENDED = 0x04, 0x20
BREAKPOINT = 7  # unicorn's number for the exception that `bkpt` raises
IT_STATE = 0x0600FC00  # its bits in the execution status register
CPUS = {
    "cortex-m0": arm_const.UC_CPU_ARM_CORTEX_M0,
    "cortex-m3": arm_const.UC_CPU_ARM_CORTEX_M3,
    "cortex-m4": arm_const.UC_CPU_ARM_CORTEX_M4,
}

# A basic block as it was entered: address, size, whether by a taken branch, and pipeline state.
Block = tuple[int, int, bool, Pipeline]


class Price(NamedTuple):
    cycles: int
    pipeline: Pipeline
    conditional: bool
    """Whether the block has an IT instruction."""


@dataclass
class Region:
    """What happened between one `bench_begin` and its `bench_end`."""

    name: str
    stack_top: int
    blocks: Counter[Block] = field(default_factory=Counter)
    unaligned: int = 0
    """Extra cycles spent on unaligned accesses."""
    stack: int = 0
    output: str = ""


class Machine:
    """One run of one image."""

    def __init__(self, timing: Timing, elf: Path) -> None:
        self.timing, self.elf = timing, elf
        self.regions: list[Region] = []
        self._decoder = capstone.Cs(
            capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS
        )
        self._decoder.detail = True

        # With UC_MODE_MCLASS, unicorn would ignore the model and build a Cortex-M33.
        self._cpu = Uc(unicorn_const.UC_ARCH_ARM, unicorn_const.UC_MODE_THUMB)
        self._cpu.ctl_set_cpu_model(CPUS[timing.core])
        self._cpu.mem_map(0, FLASH_SIZE, unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_EXEC)
        self._cpu.mem_map(
            RAM_START, RAM_SIZE, unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_WRITE
        )
        for address, contents in image.segments(elf):
            self._cpu.mem_write(address, contents)

        table = image.symbol_table(elf)
        addresses = {name: address & ~1 for name, address, _, _ in table}
        self._functions = sorted((a & ~1, name) for name, a, _, kind in table if kind == "STT_FUNC")
        self._static_end = addresses["rig_static_end"]
        markers = {"bench_begin": self._begin, "bench_end": self._end}
        self._markers = {addresses[name]: markers[name] for name in markers if name in addresses}

        self._prices: dict[Block, Price] = {}
        self._in_conditional = False
        self._region = Region("", 0)
        self._fallthrough, self._pipeline = -1, IDLE
        self._output = ""
        self._status: int | None = None

    def run(self, price_alignment: bool = True) -> list[Region]:
        """Without `price_alignment` the run is much quicker, and its stack figures the same."""
        self._cpu.hook_add(unicorn_const.UC_HOOK_BLOCK, self._on_block)
        self._cpu.hook_add(unicorn_const.UC_HOOK_INTR, self._on_exception)
        if price_alignment and not self.timing.is_armv6m:  # There an unaligned access faults.
            accesses = unicorn_const.UC_HOOK_MEM_READ | unicorn_const.UC_HOOK_MEM_WRITE
            self._cpu.hook_add(accesses, self._on_access)
        self._cpu.reg_write(arm_const.UC_ARM_REG_SP, self._word(0))
        try:
            self._cpu.emu_start(self._word(4), 0xFFFFFFFE, timeout=TIMEOUT_SECONDS * 1_000_000)
        except UcError as error:
            raise self._failure(f"crashed ({error})") from error
        if self._status is None:
            raise self._failure(f"was still running after {TIMEOUT_SECONDS} s")
        if self._status:
            raise self._failure(f"exited with status {self._status}")
        return self.regions

    def profile(self, region: Region) -> Counter[str]:
        """Cycles by function."""
        cycles: Counter[str] = Counter()
        for block, count in region.blocks.items():
            address, _, taken, _ = block
            price = self._prices[block].cycles + taken * self.timing.refill
            cycles[self._function_at(address)] += count * price
        return cycles

    def _function_at(self, address: int) -> str:
        return self._functions[bisect.bisect(self._functions, (address, "~")) - 1][1]

    def _failure(self, what: str) -> RigError:
        place = self._function_at(self._cpu.reg_read(arm_const.UC_ARM_REG_PC))
        return RigError(f"{self.elf.name} {what} in {place}\n{self._output}")

    def _word(self, address: int) -> int:
        return int.from_bytes(self._cpu.mem_read(address, 4), "little")

    def _text(self, address: int) -> str:
        text = bytearray()
        while (byte := self._cpu.mem_read(address + len(text), 1)) != b"\0":
            text += byte
        return text.decode()

    def _price(self, block: Block) -> Price:
        address, size, _, pipeline = block
        cycles, conditional = 0, False
        for instruction in self._decoder.disasm(bytes(self._cpu.mem_read(address, size)), address):
            cost, pipeline = self.timing.cost(instruction, pipeline)
            cycles += cost
            size -= instruction.size
            conditional |= instruction.id == capstone.arm_const.ARM_INS_IT
        if size:
            raise self._failure(f"has code that cannot be decoded at {address:#x}")
        return Price(cycles, pipeline, conditional)

    def _on_block(self, _cpu: Uc, address: int, size: int, _data: None) -> None:
        taken = address != self._fallthrough
        block = (address, size, taken, IDLE if taken else self._pipeline)
        price = self._prices.get(block)
        if price is None:
            price = self._prices[block] = self._price(block)
        self._region.blocks[block] += 1
        self._fallthrough, self._pipeline = address + size, price.pipeline
        self._in_conditional = price.conditional
        if address in self._markers:
            self._markers[address]()

    def _on_access(
        self, _cpu: Uc, _kind: int, address: int, size: int, _value: int, _data: None
    ) -> None:
        if address & (size - 1):
            self._region.unaligned += unaligned_penalty(address, size)
        if self._in_conditional:
            # To call this hook, unicorn 2.1 saves the IT state. Left there, it would make the next
            # basic block conditional.
            status = self._cpu.reg_read(arm_const.UC_ARM_REG_EPSR)
            self._cpu.reg_write(arm_const.UC_ARM_REG_EPSR, status & ~IT_STATE)

    def _on_exception(self, _cpu: Uc, number: int, _data: None) -> None:
        """Serve the two semihosting calls that runtime.c makes."""
        if number != BREAKPOINT:
            raise self._failure(f"raised exception {number}")
        operation = self._cpu.reg_read(arm_const.UC_ARM_REG_R0)
        argument = self._cpu.reg_read(arm_const.UC_ARM_REG_R1)
        if operation == SYS_EXIT_EXTENDED:
            self._status = self._word(argument + 4)
            self._cpu.emu_stop()
        elif operation == SYS_WRITE0:
            self._output += self._text(argument)
            after = self._cpu.reg_read(arm_const.UC_ARM_REG_PC) + 2
            self._cpu.reg_write(arm_const.UC_ARM_REG_PC, after | 1)
        else:
            raise self._failure("hit a breakpoint")

    def _begin(self) -> None:
        top = self._cpu.reg_read(arm_const.UC_ARM_REG_SP)
        if top <= self._static_end:
            raise self._failure("ran its stack into static data")
        self._region = Region(self._text(self._cpu.reg_read(arm_const.UC_ARM_REG_R0)), top)
        self._cpu.mem_write(self._static_end, PAINT * (top - self._static_end))

    def _end(self) -> None:
        region, self._region = self._region, Region("", 0)
        room = region.stack_top - self._static_end
        region.stack = len(self._cpu.mem_read(self._static_end, room).lstrip(PAINT))
        if region.stack == room:
            raise self._failure("ran its stack into static data")
        region.output, self._output = self._output, ""
        self.regions.append(region)


def measure_with(timing: Timing, elf: Path) -> list[Measurement]:
    machine = Machine(timing, elf)
    static_ram = image.static_ram(elf)
    measurements = []
    for region in machine.run():
        profile = machine.profile(region) + Counter({"(unaligned accesses)": region.unaligned})
        measurements.append(
            Measurement(
                region.name, profile.total(), region.stack, static_ram, profile, region.output
            )
        )
    return measurements


def measure(core: str, elf: Path) -> list[Measurement]:
    return measure_with(Timing(core), elf)

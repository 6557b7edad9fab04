"""What each instruction costs on a Cortex-M0, M3 or M4 whose memory has no wait states.

Costs follow the timing tables in Arm's technical reference manuals. Left out are flash wait
states, bus contention, unaligned 32-bit opcodes and IT folding. An instruction that an IT block
skips is charged as if it ran. Divisions and the M3's long multiplies, whose real time depends on
their operands, get a fixed cost.
"""

from dataclasses import dataclass
from typing import NamedTuple

from capstone import CsInsn, arm_const

LOADS = {"ldr", "ldrb", "ldrh", "ldrsb", "ldrsh", "vldr"}
STORES = {"str", "strb", "strh", "vstr"}
MULTIPLES = ("ldm", "stm", "push", "pop", "vldm", "vstm", "vpush", "vpop")
DIVIDES = {"udiv", "sdiv"}
DIVIDE_CYCLES = 7  # The manuals give 2 to 12.
# The M3's manual gives 3 to 5 for the long multiplies, and 4 to 7 when they accumulate.
M3_MULTIPLIES = {"mla": 2, "mls": 2, "umull": 4, "smull": 4, "umlal": 5, "smlal": 5}


class Pipeline(NamedTuple):
    """What the previous instruction left behind."""

    kind: str
    written: frozenset[int]


IDLE = Pipeline("none", frozenset())


def _words_moved(instruction: CsInsn, name: str) -> int:
    has_base = "push" not in name and "pop" not in name
    registers = instruction.operands[int(has_base) :]
    return sum(2 if instruction.reg_name(r.reg).startswith("d") else 1 for r in registers)


def unaligned_penalty(address: int, size: int) -> int:
    """The extra bus cycles of one access on ARMv7-M."""
    if address % min(size, 4) == 0:
        return 0
    return 2 if size >= 4 and address & 1 else 1


@dataclass(frozen=True)
class Timing:
    """One core and the choices that its maker had."""

    core: str
    refill: int = 2
    """The penalty for a taken branch: 1 to 3 in the M3's and M4's manuals, and 1 on an M0+."""
    multiply: int = 1
    """32 for an M0 built with the small multiplier."""
    slow_store: bool = False
    """Two-cycle stores on ARMv7-M: a fit to figures from an STM32F207, not a documented rule."""

    @property
    def is_armv6m(self) -> bool:
        return self.core == "cortex-m0"

    def cost(self, instruction: CsInsn, previous: Pipeline) -> tuple[int, Pipeline]:
        """Cycles without any branch refill, and the state left for the next instruction."""
        name = instruction.insn_name()
        if name.startswith(MULTIPLES):
            return 1 + _words_moved(instruction, name), IDLE
        if self.is_armv6m:
            return self._armv6m(name), IDLE
        if name in LOADS or name in STORES:
            return self._armv7m_access(instruction, name, previous)
        if name in ("ldrd", "strd"):
            return 3, IDLE
        written = frozenset(instruction.regs_access()[1])
        return self._armv7m_compute(instruction, name), Pipeline("alu", written)

    def _armv6m(self, name: str) -> int:
        if name in LOADS or name in STORES or name == "bl":
            return 2
        return self.multiply if name in ("mul", "muls") else 1

    def _armv7m_access(
        self, instruction: CsInsn, name: str, previous: Pipeline
    ) -> tuple[int, Pipeline]:
        address = next(o.mem for o in instruction.operands if o.type == arm_const.ARM_OP_MEM)
        dependent = address.base in previous.written or address.index in previous.written
        pipelined = previous.kind == "load" and not dependent
        stall = previous.kind == "alu" and dependent  # Nothing is forwarded to the address unit.
        cycles = 2 - pipelined + stall
        if name in LOADS:
            return cycles, Pipeline("load", frozenset([instruction.operands[0].reg]))
        if address.index or name == "vstr" or self.slow_store:
            return cycles, IDLE
        return 1 + stall, IDLE

    def _armv7m_compute(self, instruction: CsInsn, name: str) -> int:
        if name in DIVIDES:
            return DIVIDE_CYCLES
        if name in ("tbb", "tbh") or (name == "vmov" and len(instruction.operands) > 2):
            return 2
        return M3_MULTIPLIES.get(name, 1) if self.core == "cortex-m3" else 1

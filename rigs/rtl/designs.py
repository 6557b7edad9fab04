"""The configurations of rtl/pqlizard_coprocessor.sv, by the names that the benchmarks use."""

from dataclasses import dataclass
from enum import IntEnum

from rigs.compiler import ROOT

FOLDER = ROOT / "rtl"
SOURCES = [FOLDER / name for name in (FOLDER / "sources.f").read_text().split()]
TOP = "pqlizard_coprocessor"


class Operation(IntEnum):
    """The values of the COMMAND register that start a run."""

    KEYGEN = 4
    ENCRYPT1 = 5
    ENCRYPT2 = 6
    DECRYPT = 7


@dataclass(frozen=True)
class Design:
    core: int
    options: tuple[str, ...] = ()

    @property
    def masked(self) -> bool:
        return self.core == 0

    @property
    def paper(self) -> bool:
        return self.core in (1, 2, 4)

    @property
    def parameters(self) -> dict[str, str]:
        return {"Core": str(self.core)} | dict.fromkeys(self.options, "1'b1")


OPTIONS = {
    "": (),
    "/masking": ("Masking",),
    "/hiding": ("Hiding",),
    "/start-mask": ("StartMask",),
    "/anti-cpa": ("Masking", "Hiding"),
}
DESIGNS = {
    f"rlzd-x{lanes}{suffix}": Design(lanes, options)
    for lanes in (1, 2, 4)
    for suffix, options in OPTIONS.items()
} | {"wide": Design(8), "masked": Design(0)}

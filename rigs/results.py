"""What a rig reports about one run of a firmware image."""

import re
from dataclasses import dataclass, field


class RigError(RuntimeError):
    """A firmware did not build, crashed, hung, or ran its stack into static data."""


def hex_values(output: str) -> dict[str, list[bytes]]:
    """Collect the lines that `bench_put_hex` printed, by label and in order."""
    values: dict[str, list[bytes]] = {}
    for label, digits in re.findall(r"^([\w/-]+)=([0-9a-f]*)$", output, re.MULTILINE):
        values.setdefault(label, []).append(bytes.fromhex(digits))
    return values


@dataclass(frozen=True)
class Run:
    """The text that a firmware printed, and the status that it gave `bench_exit`."""

    output: str
    status: int

    def values(self) -> dict[str, list[bytes]]:
        return hex_values(self.output)


@dataclass(frozen=True)
class Measurement:
    """The cost of the code between one `bench_begin` and its `bench_end`."""

    name: str
    cycles: int
    stack: int
    """Bytes below the stack pointer of the function that called `bench_begin`."""
    static_ram: int
    """Bytes of initialised and zeroed data in the whole image."""
    profile: dict[str, int] = field(default_factory=dict)
    """Cycles by function, not counting its callees."""
    output: str = ""
    """Text printed since the previous `bench_end`."""

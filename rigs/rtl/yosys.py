"""Runs Yosys on a design."""

from rigs.compiler import call
from rigs.rtl.designs import SOURCES, Design


def run(design: Design, top: str, *commands: str) -> None:
    """The commands start from the design as one flat module."""
    values = " ".join(f"-set {name} {value}" for name, value in design.parameters.items())
    elaborate = [f"chparam {values} {top}", f"hierarchy -check -top {top}", "proc", "flatten"]
    script = "; ".join([*elaborate, f"rename -top {top}", *commands])
    call(["yosys", "-q", "-f", "verilog -sv", "-p", script, *SOURCES])

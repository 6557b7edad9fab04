"""Verilator, Icarus and Yosys agree on which designs exist."""

import pytest

from rigs.compiler import call
from rigs.results import RigError
from rigs.rtl import DESIGNS, Design, verilate, yosys
from rigs.rtl.designs import FOLDER, SOURCES, TOP


def icarus(design):
    parameters = [f"-P{TOP}.{name}={value}" for name, value in design.parameters.items()]
    call(["iverilog", "-g2012", "-tnull", "-s", TOP, *parameters, *SOURCES])


TOOLS = {
    "verilator": verilate.lint,
    "icarus": icarus,
    "yosys": lambda design: yosys.run(design, TOP, "check -assert"),
}


def test_the_file_list_is_complete():
    assert sorted(SOURCES) == sorted(FOLDER.glob("*.sv"))


@pytest.mark.parametrize("tool", TOOLS)
def test_every_design_is_accepted(tool):
    for design in DESIGNS.values():
        TOOLS[tool](design)


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("design", [Design(3), Design(8, ("Masking",)), Design(0, ("Hiding",))])
def test_a_core_or_an_option_that_does_not_exist_is_refused(tool, design):
    with pytest.raises(RigError, match="Core_must_be"):
        TOOLS[tool](design)

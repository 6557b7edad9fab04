"""An AXI master that we did not write exercises the shell, in Icarus. See axi_bench.py."""

import shutil
import sys
from pathlib import Path

import pytest
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from rigs.compiler import ROOT
from rigs.rtl import DESIGNS, yosys
from rigs.rtl.designs import SOURCES, TOP


def simulate(name, folder, sources, only=None, **options):
    """Returns the number of benches that ran, and of those that failed."""
    icarus = get_runner("icarus")
    icarus.build(
        sources=sources, hdl_toplevel=TOP, build_dir=folder, timescale=("1ns", "1ns"), **options
    )
    results = icarus.test(
        "tests.rtl.axi_bench",
        TOP,
        test_filter=only,
        extra_env={
            "DESIGN": name,
            "COCOTB_LOG_LEVEL": "WARNING",
            "COCOTB_REWRITE_ASSERTION_FILES": "",
        },
    )
    return get_results(results)


@pytest.fixture(autouse=True)
def importable_in_the_simulator(monkeypatch):
    monkeypatch.setattr(sys, "path", [str(ROOT), *sys.path])


@pytest.mark.parametrize("name", ["masked", "wide", "rlzd-x1", "rlzd-x4/anti-cpa"])
def test_the_shell_keeps_its_promises(name, tmp_path):
    assert simulate(name, tmp_path, SOURCES, parameters=DESIGNS[name].parameters) == (5, 0)


@pytest.mark.parametrize("name", ["masked", "wide"])
def test_the_synthesised_netlist_computes_what_the_source_does(name, tmp_path):
    netlist = tmp_path / "netlist.v"
    yosys.run(DESIGNS[name], TOP, "synth_ice40", "splitnets", f"write_verilog -noattr {netlist}")
    cells = Path(shutil.which("yosys")).resolve().parents[1] / "share/yosys/ice40/cells_sim.v"
    defines = {"NO_ICE40_DEFAULT_ASSIGNMENTS": 1}
    assert simulate(name, tmp_path, [netlist, cells], "every_operation", defines=defines) == (1, 0)

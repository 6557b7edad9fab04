"""Area from Yosys for two Xilinx families, and the clock from nextpnr for an iCE40 HX8K."""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.results import Row
from rigs.compiler import call
from rigs.rtl import DESIGNS, yosys
from rigs.rtl.designs import TOP

# LUT counts differ by a third between versions, so no other is accepted.
PINNED = {"yosys": "Yosys 0.23 ", "nextpnr-ice40": "(Version 0.4-"}

# What each cell costs. A block RAM is the family's whole one: 18 Kb in xc6s, and 36 Kb in xc6v.
COSTS = {
    r"LUT[1-6]|INV|RAM(32|64)X1S": ("luts", 1.0),
    r"RAM128X1S": ("luts", 2.0),
    r"RAM256X1S|RAM(32|64)M": ("luts", 4.0),
    r"FD[CPRS]E": ("ffs", 1.0),
    r"RAMB16BWER|RAMB36E1": ("brams", 1.0),
    r"RAMB8BWER|RAMB18E1": ("brams", 0.5),
    r"CARRY4": ("luts", 0.0),
}


def check_versions() -> None:
    for tool, version in PINNED.items():
        run = subprocess.run([tool, "--version" if "-" in tool else "-V"], capture_output=True)
        found = (run.stdout + run.stderr).decode().strip()
        if version not in found:
            raise SystemExit(f"the figures need Debian 12's {tool}, but this is {found}")


def area(cells: Counter[str]) -> dict[str, float]:
    """A cell with no stated cost, such as a DSP, is an error."""
    total = dict.fromkeys(("luts", "ffs", "brams"), 0.0)
    for cell, count in cells.items():
        costs = [cost for pattern, cost in COSTS.items() if re.fullmatch(pattern, cell)]
        if not costs:
            raise ValueError(f"no cost is known for the cell {cell}")
        total[costs[0][0]] += count * costs[0][1]
    return total


def xilinx(name: str, family: str, shell: bool = False) -> list[Row]:
    top = TOP if shell else "pqlizard_core"
    synthesis = f"synth_xilinx -family {family} -nodsp -nosrl -nowidelut -noiopad -noclkbuf"
    with TemporaryDirectory() as folder:
        netlist = Path(folder, "netlist.json")
        yosys.run(DESIGNS[name], top, synthesis, f"write_json {netlist}")
        cells = json.loads(netlist.read_text())["modules"][top]["cells"].values()
    found = area(Counter(cell["type"] for cell in cells))
    subject = f"{name}/shell" if shell else name
    return [Row(family, subject, "synthesis", metric, value) for metric, value in found.items()]


def ice40(name: str) -> list[Row]:
    """With the shell, since paths from a bare core's inputs would go untimed."""
    with TemporaryDirectory() as folder:
        netlist, report = Path(folder, "netlist.json"), Path(folder, "report.json")
        yosys.run(DESIGNS[name], TOP, f"synth_ice40 -json {netlist}")
        part = ["--hx8k", "--package", "ct256", "--seed", "1", "--freq", "100"]
        call(["nextpnr-ice40", *part, "--timing-allow-fail", "--json", netlist, "--report", report])
        placed = json.loads(report.read_text())
    (clock,) = placed["fmax"].values()
    found = {
        "mhz": round(clock["achieved"], 1),
        "luts": placed["utilization"]["ICESTORM_LC"]["used"],
        "brams": placed["utilization"]["ICESTORM_RAM"]["used"],
    }
    return [Row("ice40", name, "synthesis", metric, value) for metric, value in found.items()]

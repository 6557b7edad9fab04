"""Constant time is a property of binaries, so each compiler and level is checked."""

import os
import re

import pytest

from tests.assurance.schemes import EVERY, SOME
from tests.support import native

VALGRIND = ("valgrind", "--quiet", "--error-exitcode=9")
BUILDS = [
    pytest.param({"cc": cc, "flags": (level, *native.PLAIN[1:])}, id=cc + level)
    for cc in ("gcc", "clang")
    for level in ("-O0", "-O2", "-O3", "-Os")
]
OTHERS = {"channel": ["taint.c", "parties.c"], "brlwe": ["taint.c"]}


@pytest.mark.parametrize("build", BUILDS)
def test_no_secret_steers_a_branch_or_an_address(exchange, build):
    """Unoptimised, the four largest sets take minutes: `make assure` adds them."""
    names = SOME if "-O0" in build["flags"] and "THOROUGH" not in os.environ else EVERY
    assert exchange(names, under=VALGRIND, **build)[-1] == "portable"


def test_nor_does_one_in_the_portable_back_end_with_no_vector_unit(exchange):
    assert exchange(SOME, under=VALGRIND, flags=native.SCALAR) == ["portable"]


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("area", OTHERS)
def test_nor_does_one_outside_the_kem(tmp_path, area, build):
    sources = [native.ROOT / "tests" / area / name for name in OTHERS[area]]
    native.run(*VALGRIND, native.build(tmp_path / "taint", *sources, **build))


@pytest.mark.parametrize(
    ("plant", "report"), [("branch", "Conditional jump"), ("address", "Use of")]
)
def test_valgrind_catches_a_planted_leak(exchange, plant, report):
    with pytest.raises(AssertionError, match=report):
        exchange(["rlizard-turbo"], under=VALGRIND, env=os.environ | {"PLANT": plant})


def divisions(objects, prefix=""):
    """The functions that hold a division instruction, or call a helper for one."""
    found, function = set(), None
    listing = native.run(f"{prefix}objdump", "-dr", "--no-show-raw-insn", *objects)
    for line in listing.splitlines():
        if start := re.fullmatch(r"[0-9a-f]+ <(.+)>:", line):
            function = start[1]
        elif re.search(
            r":\s+(v?[isuf]?div\w*|d|dr|dl|dlr|dlg|dlgr|dsg\w*)\s|__\w*(div|mod)\w*", line
        ):
            found.add(function)
    return found


@pytest.mark.parametrize("build", BUILDS)
def test_no_host_build_divides(build):
    assert divisions(native.library(**build)) == set()


@pytest.mark.parametrize("target", native.CROSS)
def test_no_cross_build_divides(target):
    assert divisions(native.library(f"{target}-gcc", native.CROSS_FLAGS), f"{target}-") == set()


@pytest.mark.parametrize("prefix", ["", *(f"{target}-" for target in native.CROSS)])
def test_the_scan_catches_a_planted_division(tmp_path, prefix):
    source = "unsigned planted(unsigned a, unsigned b) { return a / b; }"
    native.run(f"{prefix}gcc", "-O2", "-xc", "-c", "-", "-o", tmp_path / "x.o", input=source)
    assert divisions([tmp_path / "x.o"], prefix) == {"planted"}

"""No secret outlives a call."""

import os
from pathlib import Path

import pytest

from tests.assurance.schemes import SOME
from tests.support import native

SOURCE = Path(__file__).with_name("residue.c")


@pytest.mark.parametrize(
    ("cc", "flags"),
    [
        ("gcc", native.PLAIN),
        ("gcc", ("-O0", *native.PLAIN[1:])),
        ("gcc", ("-O3", *native.PLAIN[1:])),
        ("clang", ("-O3", *native.PLAIN[1:])),
        ("gcc", ("-O2", "-flto")),
    ],
    ids=["gcc-O2", "gcc-O0", "gcc-O3", "clang-O3", "gcc-lto"],
)
def test_no_call_leaves_a_secret_behind(tmp_path, cc, flags):
    assert native.run(native.build(tmp_path / "residue", SOURCE, cc=cc, flags=flags), *SOME) == ""


def test_a_planted_copy_of_the_seed_is_found(tmp_path):
    program = native.build(tmp_path / "residue", SOURCE)
    output = native.run(program, "rlizard-turbo", env=os.environ | {"PLANT": "1"})
    assert "rlizard-turbo keygen: a secret remains" in output

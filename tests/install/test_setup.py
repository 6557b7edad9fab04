"""The check that stops a benchmark before an old cargo fails on it obscurely."""

import shutil
import subprocess

import pytest

from tests.support.native import ROOT


@pytest.mark.parametrize(
    ("version", "enough"), [(None, False), ("1.65.0", False), ("1.88.0", True), ("1.100.0", True)]
)
def test_cargo_must_be_new_enough(tmp_path, version, enough):
    for tool in ("cut", "sort"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    if version:
        (tmp_path / "cargo").write_text(f"#!/bin/sh\necho cargo {version} '(a date)'\n")
        (tmp_path / "cargo").chmod(0o755)
    options = {"env": {"PATH": tmp_path}, "capture_output": True, "text": True}
    done = subprocess.run(ROOT / "tools/require-cargo", **options)
    assert (done.returncode == 0) == enough
    assert enough or f"found {version or 'none'}" in done.stderr

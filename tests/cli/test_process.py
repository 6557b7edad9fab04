"""What shows only when the command is a process of its own."""

import os
import pty
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import native


def process(line, *python_options, **options):
    command = [sys.executable, *python_options, "-m", "pqlizard", *line.split()]
    options.setdefault("stdout", subprocess.PIPE)
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, timeout=60, **options)


def test_secret_files_are_private_under_umask_000(shell):
    for line in ("keygen a", "encaps a.pub -o ct --secret sent", "decaps a.key ct --secret got"):
        assert process(line, umask=0).returncode == 0
    assert {Path(name).stat().st_mode & 0o777 for name in ("a.key", "sent", "got")} == {0o600}


@pytest.mark.parametrize(("mode", "warned"), [(0o644, True), (0o600, False)])
def test_redirecting_a_secret_to_a_readable_file_warns(shell, mode, warned):
    with Path("redirected").open("wb") as file:
        os.fchmod(file.fileno(), mode)
        result = process("keygen -", stdout=file)
    assert result.returncode == 0
    assert ("pqlizard: warning: a secret was redirected" in result.stderr) == warned


def test_a_redirect_that_runs_out_of_room_is_an_error(shell):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    with Path("redirected").open("wb") as file:
        result = process("pubkey node.key", "-uB", stdout=file, preexec_fn=limit_files)
    assert (result.returncode, result.stderr) == (1, "pqlizard: standard output: File too large\n")


@pytest.mark.parametrize(("descriptor", "stream"), [(0, "input"), (1, "output")])
def test_a_closed_standard_stream_is_named(shell, descriptor, stream):
    result = process("seal node.pub", preexec_fn=lambda: os.close(descriptor))
    assert result.returncode == 1
    assert result.stderr.startswith(f"pqlizard: standard {stream} is closed")


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_a_secret_is_not_printed_on_a_terminal(shell, name):
    controller, terminal = pty.openpty()
    result = process(f"encaps node.pub -o ct --secret {name}", stdout=terminal)
    os.close(terminal)
    os.close(controller)
    assert result.returncode == 2
    assert "not for a terminal" in result.stderr


def test_a_secret_does_not_join_its_ciphertext_under_another_name(shell):
    result = process("encaps node.pub -o - --secret /dev/stdout", errors="replace")
    assert (result.returncode, result.stdout) == (1, "")
    assert "two outputs" in result.stderr


@pytest.mark.parametrize("line", ["keygen a", "encaps node.pub -o ct --secret sent"])
def test_a_failing_random_source_gives_an_error_and_no_file(shell, tmp_path_factory, line):
    shim = tmp_path_factory.mktemp("shim") / "no_entropy.so"
    native.run("cc", "-shared", "-fPIC", Path(__file__).with_name("no_entropy.c"), "-o", shim)
    before = shell.files()
    result = process(line, env={**os.environ, "LD_PRELOAD": str(shim), "PYTHONHASHSEED": "0"})
    assert result.returncode == 1
    assert result.stderr.startswith("pqlizard: ")
    assert "random" in result.stderr
    assert result.stderr.count("\n") == 1
    assert shell.files() == before


def test_keygen_imports_no_other_command_and_no_heavy_library(shell):
    imported = process("keygen a", "-v").stderr
    assert "'pqlizard.cli.commands.keygen'" in imported
    for module in ("pqlizard.cli.commands.encaps", "cryptography", "numpy", "paho", "tabulate"):
        assert f"import '{module}'" not in imported

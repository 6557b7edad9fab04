import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pqlizard

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(), re.S | re.M)
    assert found
    return found


def test_the_python_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks("python.md", "python")), {})


@pytest.mark.slow
def test_the_command_line_page_runs(tmp_path):
    script = "\n".join(
        ['pqlizard() { "$PYTHON" -m pqlizard "$@"; }', *blocks("command-line.md", "sh")]
    )
    output = subprocess.check_output(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=tmp_path,
        env={**os.environ, "PYTHON": sys.executable},
        text=True,
    )
    assert output.count("21.5 C\n") == 2


def test_the_key_file_page_shows_a_real_key():
    key = pqlizard.PrivateKey.from_seed_bytes(bytes(range(32)))
    assert blocks("key-files.md", "text")[0] == pqlizard.dump_key(key).decode()

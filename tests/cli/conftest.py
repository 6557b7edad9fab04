import shlex

import pytest
from click.testing import CliRunner

from pqlizard.cli import main


class Shell:
    """Runs the command in this process, in a folder that starts with the key pair `node`."""

    def __init__(self, folder):
        self.folder = folder

    def invoke(self, line, stdin):
        return CliRunner().invoke(main, shlex.split(line), input=stdin, catch_exceptions=False)

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def run(self, line, stdin=None):
        result = self.invoke(line, stdin)
        assert result.exit_code == 0, result.stderr
        return result

    def refusal(self, line, stdin=None):
        """The message of a command that must fail, print nothing else and change no file."""
        before = self.files()
        result = self.invoke(line, stdin)
        assert result.exit_code in (1, 2)
        assert result.stdout_bytes == b""
        assert self.files() == before
        return result.stderr


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shell = Shell(tmp_path)
    shell.run("keygen node")
    return shell

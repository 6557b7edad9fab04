"""Builds and runs a firmware example with the commands that a user would type."""

import hashlib
import os
import shlex
import subprocess
import sys

import pqlizard
from rigs.compiler import ROOT


class Workbench:
    """A folder with a key pair, in which shell commands run."""

    def __init__(self, folder, example):
        self.folder = folder
        self.example = ROOT / "examples" / example
        command = folder / "pqlizard"
        command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m pqlizard "$@"\n')
        command.chmod(0o755)
        self.shell("pqlizard keygen key")
        self.key = pqlizard.load_key(folder / "key.key")

    def shell(self, command):
        variables = {
            "PATH": f"{self.folder}:{os.environ['PATH']}",
            "PYTHONPATH": f"{ROOT}:{ROOT / 'python'}",
        }
        options = {"cwd": self.folder, "env": os.environ | variables, "text": True}
        return subprocess.check_output(command, shell=True, **options)

    def make(self, goals):
        keys = "PUBLIC=$PWD/key.pub PRIVATE=$PWD/key.key"
        return self.shell(f"make -s -C {self.example} BUILD=$PWD {keys} {goals}")

    def secret_hash(self):
        return hashlib.sha256((self.folder / "secret").read_bytes()).hexdigest()

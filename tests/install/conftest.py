"""Each artefact is built once a run, outside the checkout, whichever process first needs it."""

import fcntl
import os
import shutil

import pytest

from tests.install.artefacts import HERE, cmake, copy_checkout
from tests.support.native import ROOT, run
from tools.package import single_file


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """once(name, make) is a folder that make(folder) has filled."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def build(name, make):
        folder, done = shared / f"install-{name}", shared / f"install-{name}.done"
        with (shared / f"install-{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                make(folder)
                done.touch()
        return folder

    return build


@pytest.fixture
def checkout(once):
    return once("checkout", copy_checkout)


@pytest.fixture
def consumer(tmp_path):
    """A user's project."""
    return shutil.copytree(HERE / "consumer", tmp_path / "consumer")


@pytest.fixture
def static(once):
    """The prefix of a default install, moved afterwards, with its build folder gone."""

    def make(folder):
        run("cmake", "--install", cmake(ROOT, folder / "build"), "--prefix", folder / "first")
        (folder / "first").rename(folder / "prefix")
        shutil.rmtree(folder / "build")

    return once("static", make) / "prefix"


@pytest.fixture
def pair(once):
    """The folder of pqlizard.c and pqlizard.h."""
    return once("pair", single_file.build)

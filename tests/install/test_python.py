"""The wheel, which is built from the sdist, and an install from a git URL."""

import hashlib
import os
import shutil
import sys
import tarfile
import tomllib
import zipfile

import pytest

from model.native import SCHEMES
from tests.install.artefacts import COINS, known_keys
from tests.support.native import ROOT, run
from tools.package import wheel
from tools.package.tree import VERSION

# Reaching for the network or for another program ends it.
KNOWN_ANSWER = """
import sys

def forbid(event, _):
    assert not event.startswith(("socket.", "subprocess.", "os.system", "os.exec")), event

sys.addaudithook(forbid)
import importlib.metadata, pqlizard

key = pqlizard.PrivateKey.from_seed_bytes(bytes.fromhex(sys.argv[1]))
print(key.decapsulate(bytes.fromhex(sys.argv[2])).hex())
print(pqlizard._core.VERSION, importlib.metadata.version("pqlizard"), pqlizard.__file__)
"""


@pytest.fixture
def dist(once):
    return once("wheel", wheel.build)


@pytest.fixture
def wheelhouse(once):
    """Wheels of what we depend on. They are fetched once, and kept until the list changes."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needs = [*project["project"]["dependencies"], *project["build-system"]["requires"]]
    kept = (
        ROOT / "build/wheelhouse" / hashlib.sha256(repr((needs, sys.version)).encode()).hexdigest()
    )

    def fetch(folder):
        if not kept.exists():
            run(sys.executable, "-m", "pip", "download", "--only-binary=:all:", *needs, cwd=folder)
            shutil.copytree(folder, kept)

    once("wheelhouse", fetch)
    return kept


def install(folder, wheelhouse, what, path):
    """Installs into an empty environment with no index, and returns a way to run its programs."""
    clean = {"cwd": folder, "env": {"PATH": path, "HOME": str(folder)}}
    run(sys.executable, "-m", "venv", "--without-pip", "env", **clean)
    pip = [sys.executable, "-m", "pip", "--python", "env/bin/python", "install", "--no-compile"]
    run(*pip, "--no-index", "--find-links", wheelhouse, what, **clean)
    return lambda name, *arguments: run(folder / "env/bin" / name, *arguments, **clean)


def check_command(program, folder):
    assert VERSION in program("pqlizard", "--version")
    program("pqlizard", "keygen", "node")
    program("pqlizard", "encaps", "node.pub", "-o", "ct", "--secret", "sent")
    program("pqlizard", "decaps", "node.key", "ct", "--secret", "received")
    assert len((folder / "sent").read_bytes()) == 32
    assert (folder / "sent").read_bytes() == (folder / "received").read_bytes()


def test_wheel_needs_no_compiler_and_no_network(dist, wheelhouse, tmp_path):
    program = install(tmp_path, wheelhouse, *dist.glob("*.whl"), path=str(tmp_path / "nothing"))
    check_command(program, tmp_path)

    scheme = SCHEMES["rlizard-turbo"]
    _, ciphertext = scheme.encaps(scheme.keygen(COINS), COINS)
    said = program("python", "-c", KNOWN_ANSWER, COINS.hex(), ciphertext.hex())
    shared, c_version, python_version, origin = said.split()
    assert bytes.fromhex(shared) == known_keys()[0]
    assert c_version == python_version == VERSION
    assert origin.startswith(str(tmp_path))


def test_wheel_holds_the_package_for_the_stable_abi(dist, checkout):
    (path,) = dist.glob(f"pqlizard-{VERSION}-cp311-abi3-manylinux*.whl")
    held = {name for name in zipfile.ZipFile(path).namelist() if not name.endswith("/")}
    python = checkout / "python"
    package = {str(p.relative_to(python)) for p in python.glob("pqlizard/**/*") if p.is_file()}
    modules = {f"pqlizard/_{p.stem}.abi3.so" for p in python.glob("binding/*.c")}
    assert {name for name in held if ".dist-info/" not in name} == package | modules


def test_sdist_holds_only_what_builds_the_wheel(dist):
    with tarfile.open(dist / f"pqlizard-{VERSION}.tar.gz") as sdist:
        held = sdist.getnames()
    files = {"CMakeLists.txt", "LICENSE", "PKG-INFO", "README.md", "pyproject.toml"}
    assert {name.split("/")[1] for name in held} == files | {"cmake", "include", "python", "src"}
    assert not [name for name in held if name.endswith((".so", ".pyc"))]


def test_installs_from_a_git_url(checkout, wheelhouse, tmp_path):
    origin = shutil.copytree(checkout, tmp_path / "origin")
    git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *step)
    program = install(tmp_path, wheelhouse, f"git+{origin.as_uri()}", os.environ["PATH"])
    shutil.rmtree(origin)
    check_command(program, tmp_path)

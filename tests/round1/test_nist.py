"""NIST's interface."""

import subprocess
from pathlib import Path

import pytest

from model import native as native_model
from model import round1
from tests.round1.cases import SEED, model_keys
from tests.support import native
from tests.support.library import Status

pytestmark = pytest.mark.slow


def harness(folder, macro_name):
    source = Path(__file__).with_name("nist_harness.c")
    program = native.build(folder / "harness", source, link=[f"-DPQLIZARD_NIST_SET={macro_name}"])
    return lambda randomness: subprocess.run(program, input=randomness, capture_output=True)


def test_a_harness_links_and_gets_the_models_bytes(tmp_path, name, s):
    run = harness(tmp_path, name.split("-", 1)[1].replace("-", "_").upper())
    message = bytes(range(s.message_bytes))
    public, secret = model_keys(name)
    shared, ciphertext = round1.encaps(s, public, message)
    done = run(SEED + message)
    assert done.returncode == 0
    assert done.stdout == f"{name}\n".encode() + public + secret + public + ciphertext + 2 * shared
    assert run(SEED).returncode == Status.RANDOM


@pytest.mark.parametrize(
    ("scheme", "macro_name"),
    [("rlizard-turbo", "TURBO"), ("rlizard104", "104"), ("rlizard128", "128")],
)
def test_the_native_sets_have_it_too(tmp_path, scheme, macro_name):
    private = native_model.SCHEMES[scheme].private_key(SEED)
    done = harness(tmp_path, macro_name)(SEED * 5)
    assert done.returncode == 0
    assert done.stdout.startswith(f"{scheme}\n".encode() + private[64:] + private)
    assert done.stdout[-32:] == done.stdout[-64:-32]

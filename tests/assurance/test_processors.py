"""The same bytes on every processor, at every alignment, in a small stack."""

import os

import pytest

from tests.assurance.schemes import EVERY, RINGS
from tests.support import native


@pytest.mark.parametrize(("target", "emulator"), native.CROSS.items())
def test_other_processors_give_the_known_answers(exchange, target, emulator):
    build = {"cc": f"{target}-gcc", "flags": native.CROSS_FLAGS, "link": ["-static"]}
    assert exchange(EVERY, under=[emulator], **build) == ["portable"]


def test_a_processor_without_avx2_gets_the_portable_back_end(exchange):
    assert exchange(EVERY, under=["qemu-x86_64", "-cpu", "Nehalem"]) == ["portable"]


@pytest.mark.parametrize(("names", "offsets"), [(RINGS, 8), (EVERY[len(RINGS) :], 2)])
def test_sanitizers_are_silent_at_every_alignment(exchange, names, offsets):
    assert exchange(names, offsets=offsets, flags=native.SANITIZED)[-1] == "portable"


def test_plain_c_lanes_overflow_no_int(exchange):
    flags = ("-O1", "-fsanitize=undefined", "-fno-sanitize-recover=all", "-DPQLIZARD_KEEP_LOOPS")
    scalar = [flag for flag in native.SCALAR if flag not in native.PLAIN]
    assert exchange(RINGS, offsets=2, cc="clang", flags=(*flags, *scalar)) == ["portable"]


def test_every_call_runs_in_a_32_kb_stack(exchange):
    assert exchange(EVERY, env=os.environ | {"STACK": "32768"})[-1] == "portable"

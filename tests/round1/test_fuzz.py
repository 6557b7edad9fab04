"""A short, seeded pass of the key fuzzer, under the address and undefined-behaviour sanitizers."""

import random
from pathlib import Path

import pytest

from tests.support import native


@pytest.mark.slow
def test_fuzzer_finds_nothing(tmp_path):
    options = {"cc": "clang", "flags": native.FUZZED, "link": ["-fsanitize=fuzzer"]}
    program = native.build(tmp_path / "fuzz", Path(__file__).with_name("fuzz_keys.c"), **options)
    corpus, rng = tmp_path / "corpus", random.Random(1)
    corpus.mkdir()
    for choice in [*range(24), 251]:
        (corpus / str(choice)).write_bytes(bytes([choice]) + rng.randbytes(6 * (choice % 3)))
    native.run(program, "-seed=1", "-runs=60", corpus, cwd=tmp_path)

"""A short, seeded pass of each fuzzer, under the address and undefined-behaviour sanitizers."""

import random

import pytest

from tests.channel.parties import HERE
from tests.support import native


@pytest.mark.slow
@pytest.mark.parametrize(("name", "runs"), [("fuzz_seal", 600), ("fuzz_session", 200)])
def test_fuzzer_finds_nothing(tmp_path, name, runs):
    sources = HERE / f"{name}.c", HERE / "parties.c"
    options = {"cc": "clang", "flags": native.FUZZED, "link": ["-fsanitize=fuzzer"]}
    program = native.build(tmp_path / name, *sources, **options)
    corpus, rng = tmp_path / "corpus", random.Random(1)
    corpus.mkdir()
    for length in range(8, 1400, 40):
        (corpus / str(length)).write_bytes(rng.randbytes(length))
    native.run(program, "-seed=1", f"-runs={runs}", corpus, cwd=tmp_path)

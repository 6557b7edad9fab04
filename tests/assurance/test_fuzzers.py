"""A short, seeded pass of each fuzzer, under the address and undefined-behaviour sanitizers."""

import pytest

from tests.assurance.fuzzers import SOURCES, fuzz


@pytest.mark.parametrize("name", SOURCES)
def test_the_fuzzer_finds_nothing(tmp_path, name):
    assert fuzz(name, tmp_path, "-runs=200").startswith("Done 200 runs")

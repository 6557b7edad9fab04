from pathlib import Path

import pytest

from tests.support import native


def test_eight_threads_race_on_nothing_but_a_planted_counter(tmp_path):
    source, flags = (
        Path(__file__).with_name("threads.c"),
        ("-O1", "-fsanitize=thread", "-DPQLIZARD_KEEP_LOOPS"),
    )
    program = native.build(tmp_path / "threads", source, flags=flags, link=["-pthread"])
    # This ThreadSanitizer cannot place its shadow memory under a wide random address space.
    command = ("setarch", "--addr-no-randomize", program)
    native.run(*command)
    with pytest.raises(AssertionError, match="data race"):
        native.run(*command, "plant")

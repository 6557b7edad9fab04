import functools
from collections import Counter

from rigs.results import hex_values
from tests.support import mcu

READ_ERROR, WRITE_ERROR = b"\x05", b"\x06"


@functools.cache
def streams(core):
    return mcu.run_program(core, "streams.c")


@mcu.on_every_core
def test_a_failing_reader_or_writer_gives_its_error_and_no_key(core):
    errors = Counter(streams(core).values()["error"])
    assert errors.keys() == {READ_ERROR, WRITE_ERROR}
    assert errors.total() == 4 * 9


@mcu.on_every_core
def test_a_reader_sees_the_same_offsets_whatever_the_secrets(core):
    first, *others = (hex_values(text) for text in streams(core).output.split("trial\n")[1:])
    assert first["read"]
    assert others == [first] * 3

import os

import numpy as np
import pytest
import trsfile
from trsfile.parametermap import TraceParameterMap
from trsfile.traceparameter import ByteArrayParameter

from pqlizard.errors import InputError
from pqlizard.lab import trs

DATA = np.arange(30, dtype=np.uint8).reshape(10, 3)
SAMPLES = np.arange(-35, 35, dtype=np.int16).reshape(10, 7)


@pytest.fixture
def path(tmp_path):
    batches = [(DATA[:4], SAMPLES[:4]), (DATA[4:], SAMPLES[4:])]
    return trs.write(tmp_path / "set.trs", batches, "a test").path


def capture(path, coding, samples):
    """A file as acquisition software writes it, with titles and named parameters."""
    with trsfile.open(path, "w") as file:
        for data, row in zip(DATA, samples, strict=True):
            parameters = TraceParameterMap({"INPUT": ByteArrayParameter(data.tobytes())})
            file.append(trsfile.Trace(coding, row, parameters, title="scope"))
    return path


def contents(path):
    source = trs.read(path)
    data, samples = zip(*source.batches(source.window(None)), strict=True)
    return np.concatenate(data).tolist(), np.concatenate(samples).tolist()


def test_trsfile_reads_what_we_write(path):
    with trsfile.open(path, "r") as file:
        assert [trace.samples.tolist() for trace in file] == SAMPLES.tolist()
        assert [list(trace.parameters.serialize()) for trace in file] == DATA.tolist()


@pytest.mark.parametrize("coding", trsfile.SampleCoding)
def test_we_read_what_trsfile_writes(tmp_path, coding):
    path = capture(tmp_path / "scope.trs", coding, SAMPLES)
    assert contents(path) == (DATA.tolist(), SAMPLES.tolist())


def test_a_file_cut_anywhere_or_extended_is_refused(path):
    whole = path.read_bytes()
    for damaged in [*(whole[:length] for length in range(len(whole))), whole + b"\0"]:
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=r"set\.trs is (damaged|not a \.trs file)"):
            trs.read(path)


def test_a_damaged_header_is_refused_or_leaves_the_traces_intact(path):
    whole = path.read_bytes()
    refused = 0
    for offset in range(trs.read(path).offset):
        for change in (0x01, 0x10, 0x80, 0xFF):
            path.write_bytes(whole[:offset] + bytes([whole[offset] ^ change]) + whole[offset + 1 :])
            try:
                assert contents(path) == (DATA.tolist(), SAMPLES.tolist())
            except InputError:
                refused += 1
    assert refused > 50


def test_a_large_blank_file_is_refused_without_reading_it(path):
    path.write_bytes(b"")
    os.truncate(path, 1 << 36)
    with pytest.raises(InputError, match="header never ends"):
        trs.read(path)


def test_a_sample_that_is_not_a_number_names_its_trace(tmp_path):
    samples = SAMPLES.astype(np.float32)
    samples[6, 2] = np.nan
    with pytest.raises(InputError, match="trace 6"):
        contents(capture(tmp_path / "scope.trs", trsfile.SampleCoding.FLOAT, samples))


def test_a_window_past_the_end_is_refused(path):
    with pytest.raises(InputError, match="not within the 7 samples"):
        trs.read(path).window(range(3, 8))


def test_a_failed_write_keeps_the_old_file(path):
    def batches():
        yield DATA[:1], SAMPLES[:1]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trs.write(path, batches(), "interrupted")
    assert contents(path) == (DATA.tolist(), SAMPLES.tolist())
    assert list(path.parent.iterdir()) == [path]

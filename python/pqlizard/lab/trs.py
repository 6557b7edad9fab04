"""Trace sets in the .trs format, read and written a batch at a time.

trsfile handles the header. The records have one size, so numpy moves them in bulk.
"""

import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import trsfile
from numpy.typing import NDArray
from trsfile import Header, SampleCoding

from pqlizard.errors import InputError
from pqlizard.lab.progress import progress_bar

MAX_SAMPLES = 1 << 26
_MAX_HEADER_BYTES = 1 << 20
_BATCH_BYTES = 1 << 22
_END_OF_HEADER = bytes([Header.TRACE_BLOCK.value, 0])
# trsfile lets through whatever its parser meets.
_PARSER_ERRORS = (
    EOFError,
    LookupError,
    NotImplementedError,
    OSError,
    OverflowError,
    TypeError,
    ValueError,
    struct.error,
)

Bytes = NDArray[np.uint8]
Samples = NDArray[np.float32]


@dataclass(frozen=True)
class TraceSet:
    path: Path
    traces: int
    record: np.dtype[np.void]
    offset: int

    @property
    def samples(self) -> int:
        return int(self.record["samples"].shape[0])

    @property
    def data_bytes(self) -> int:
        return int(self.record["data"].shape[0])

    def window(self, wanted: range | None) -> range:
        """The wanted samples, or all of them."""
        if wanted is None:
            return range(self.samples)
        if not 0 <= wanted.start < wanted.stop <= self.samples:
            raise InputError(
                f"the window {wanted.start}:{wanted.stop} is not within the "
                f"{self.samples} samples of {self.path}"
            )
        return wanted

    def batches(
        self, window: range, traces: range | None = None
    ) -> Iterator[tuple[Bytes, Samples]]:
        """Each trace's data bytes and the window's samples, a few megabytes at a time."""
        traces = range(self.traces) if traces is None else traces
        size = max(1, _BATCH_BYTES // self.record.itemsize)
        with self.path.open("rb") as file, progress_bar(len(traces), "traces") as bar:
            file.seek(self.offset + traces.start * self.record.itemsize)
            for first in traces[::size]:
                count = min(size, traces.stop - first)
                records = np.fromfile(file, self.record, count)
                if len(records) < count:
                    raise InputError(f"{self.path} was cut short while it was being read")
                samples = records["samples"][:, window.start : window.stop].astype(np.float32)
                finite = np.isfinite(samples).all(axis=1)
                if not finite.all():
                    raise InputError(
                        f"{self.path} is damaged: trace {first + int(np.argmin(finite))} "
                        "has a sample that is not a finite number"
                    )
                yield records["data"], samples
                bar.update(count)


def read(path: Path) -> TraceSet:
    """Checks the header, and that the file has the length which the header promises."""
    with path.open("rb") as file:
        if _END_OF_HEADER not in file.read(_MAX_HEADER_BYTES):
            raise InputError(f"{path} is not a .trs file, or is cut short: its header never ends")
    try:
        with trsfile.open(path, "r", engine="TrsEngine", ignore_unknown_tags=True) as source:
            header, offset = source.get_headers(), source.engine.traceblock_offset
        record = _record(header)
    except _PARSER_ERRORS as error:
        raise InputError(f"{path} is damaged, or is not a .trs file: {error}") from error

    found = TraceSet(path, header[Header.NUMBER_TRACES], record, offset)
    if found.traces == 0 or found.samples == 0:
        raise InputError(f"{path} holds no samples")
    if found.samples > MAX_SAMPLES:
        raise InputError(f"{path} has {found.samples:,} samples a trace; {MAX_SAMPLES:,} at most")
    return found


def write(
    path: Path, batches: Iterable[tuple[Bytes, NDArray[np.int16]]], description: str
) -> TraceSet:
    """Writes batches of data bytes and 16-bit samples. The file appears only when whole."""
    with TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder) / path.name
        header: dict[Header, Any] = {}
        traces = 0
        with partial.open("wb") as file:
            for data, samples in batches:
                if not header:
                    header = {
                        Header.NUMBER_SAMPLES: samples.shape[1],
                        Header.SAMPLE_CODING: SampleCoding.SHORT,
                        Header.LENGTH_DATA: data.shape[1],
                        Header.TITLE_SPACE: 0,
                        Header.DESCRIPTION: description,
                    }
                    file.write(_encode(header, 0, Path(folder)))
                records = np.empty(len(samples), _record(header))
                records["data"], records["samples"] = data, samples
                file.write(records.data)
                traces += len(records)
            file.seek(0)
            file.write(_encode(header, traces, Path(folder)))
        partial.replace(path)
    return read(path)


def _encode(header: dict[Header, Any], traces: int, folder: Path) -> bytes:
    scratch = folder / "header"
    headers = {**header, Header.NUMBER_TRACES: traces}
    trsfile.open(scratch, "w", engine="TrsEngine", headers=headers).close()
    return scratch.read_bytes()


def _record(header: dict[Header, Any]) -> np.dtype[np.void]:
    coding = header[Header.SAMPLE_CODING]
    sample = f"<{'f' if coding.is_float else 'i'}{coding.size}"
    return np.dtype(
        [
            ("title", "u1", (header.get(Header.TITLE_SPACE, 0),)),
            ("data", "u1", (header.get(Header.LENGTH_DATA, 0),)),
            ("samples", sample, (header[Header.NUMBER_SAMPLES],)),
        ]
    )

"""Packets as SLIP frames on a serial port."""

import contextlib
import logging
import time
from collections.abc import Iterator

import serial
import sliplib  # type: ignore[import-untyped]

from pqlizard.errors import LinkError
from pqlizard.gateway.service import Service
from pqlizard.session import MAX_PACKET_SIZE

_MAX_FRAME_BYTES = 2 * MAX_PACKET_SIZE  # Every byte may be escaped.
_REOPEN_SECONDS = 0.5

log = logging.getLogger(__name__)


def serve(service: Service, path: str, baud: int) -> None:
    """Serves until interrupted. A port that goes away, as a USB one can, is opened again."""
    try:
        port = serial.Serial(path, baud, exclusive=True)
    except (serial.SerialException, ValueError, OverflowError) as error:
        raise LinkError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
    with port:
        while True:
            service.announce(f"serial {path}")
            for packet in _packets(port):
                frames = [
                    sliplib.END + sliplib.encode(reply) + sliplib.END
                    for reply in service.handle(packet)
                ]
                with contextlib.suppress(OSError):  # The next read finds the fault too.
                    port.write(b"".join(frames))
            _reopen(port)


def _packets(port: serial.Serial) -> Iterator[bytes]:
    """Yields packets until the port fails. sliplib's own Driver would buffer noise without end."""
    pending = b""
    while True:
        try:
            *frames, pending = (pending + port.read(port.in_waiting or 1)).split(sliplib.END)
        except OSError as error:
            log.warning("lost %s, and will keep trying it: %s", port.port, error)
            return
        pending = pending[: _MAX_FRAME_BYTES + 1]
        for frame in frames:
            if 0 < len(frame) <= _MAX_FRAME_BYTES and sliplib.is_valid(frame):
                yield sliplib.decode(frame)


def _reopen(port: serial.Serial) -> None:
    port.close()
    while not port.is_open:
        time.sleep(_REOPEN_SECONDS)
        with contextlib.suppress(OSError):
            port.open()

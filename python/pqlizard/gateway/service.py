"""What a gateway does with a packet, whichever link brought it."""

import json
import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime

from pqlizard.gateway.folder import KeyFolder
from pqlizard.keys import Bytes
from pqlizard.output import StrPath
from pqlizard.session import Gateway, address_in

log = logging.getLogger(__name__)


def json_line(device_id: str, payload: bytes) -> str:
    """Returns a reading as one line of ASCII."""
    try:
        text = payload.decode()
    except UnicodeDecodeError:
        text = None
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    return json.dumps({"time": now, "device": device_id, "text": text, "hex": payload.hex()})


class Service:
    """Serves the devices whose keys are in a folder, and calls `deliver` with each reading."""

    def __init__(
        self, gateway: Gateway, folder: StrPath, deliver: Callable[[str, bytes], object]
    ) -> None:
        self._gateway = gateway
        self._folder = KeyFolder(folder, gateway)
        self._deliver = deliver

    def announce(self, link: str) -> None:
        """A link calls this whenever it becomes ready."""
        count = len(self._folder)
        log.warning("listening on %s with %d key file%s", link, count, "" if count == 1 else "s")

    def handle(self, packet: Bytes, only_from: str | None = None) -> list[bytes]:
        """Returns the packets to send back. `only_from` is the sender, if the link names one."""
        device_id = self._gateway.claimed_sender(packet)
        if device_id is None and (address := address_in(packet)):
            device_id = self._folder.find(address)
        if device_id is None or only_from not in (None, device_id):
            log.info("dropped a packet that names no device or session here")
            return []
        self._folder.refresh(device_id)
        event = self._gateway.receive(packet, time.monotonic())
        if event.dropped:
            log.info("dropped a packet that names %s: %s", device_id, event.dropped)
        if event.connected:
            log.info("%s is connected", device_id)
        if event.payload:
            self._deliver(device_id, event.payload)
        return event.packets

"""Authenticated, forward-secret sessions: state machines that do no I/O and read no clock.

Never use one in both a parent and its forked child: their record numbers would repeat.
"""

import enum
import hashlib
import os
from typing import NamedTuple

from pqlizard import _core
from pqlizard.errors import InputError, SessionError
from pqlizard.keys import Bytes, PrivateKey, PublicKey, channel_key

MAX_PACKET_SIZE = _core.MAX_PACKET_SIZE
MAX_DEVICES = 1_000_000
DEFAULT_HANDSHAKES = 1024
DEFAULT_HANDSHAKE_SECONDS = 120.0

_ADDRESS_BYTES = 8
_ROUTE_BYTES = 3


class State(enum.Enum):
    """Where a device stands, as pqlizard_device_state numbers it."""

    CLOSED = 0
    CONNECTING = 1
    WAITING = 2
    """Records may be sent, and an answer from the gateway is due."""
    CONNECTED = 3


class Received(NamedTuple):
    """What a packet brought to a device."""

    payload: bytes
    """Empty if there is nothing to deliver."""
    packets: list[bytes]
    """Send these to the gateway."""
    dropped: str | None
    """Why the packet was refused, if it was. That harms no session."""


class Event(NamedTuple):
    """What a packet brought to a gateway."""

    device: str | None
    """Whom the packet names: proved only if there is a payload or `connected` is true."""
    payload: bytes
    """Empty if there is nothing to deliver."""
    connected: bool
    """This was the first record of a session, which replaced any other of the device's."""
    packets: list[bytes]
    """Send these back to where the packet came from, even if it was dropped."""
    dropped: str | None
    """Why the packet was refused, if it was. That harms no session."""


def encode_id(device_id: str) -> bytes:
    """Returns a device id as the protocol binds it, if it is a valid one."""
    if not isinstance(device_id, str):
        raise TypeError(f"a device id must be a str, not {type(device_id).__name__}")
    encoded = device_id.encode() if device_id.isprintable() else b""
    if not 0 < len(encoded) <= _core.MAX_DEVICE_ID_BYTES:
        raise InputError(
            f"a device id must be printable text of 1 to {_core.MAX_DEVICE_ID_BYTES} bytes"
        )
    return encoded


def address_of(device_id: str) -> bytes:
    """Returns the bytes by which handshake packets name a device."""
    return hashlib.sha256(encode_id(device_id)).digest()[:_ADDRESS_BYTES]


def address_in(packet: Bytes) -> bytes | None:
    """Returns the address in a handshake packet, for a gateway that enrols devices on demand."""
    found = _core.lookup(packet)
    return found if isinstance(found, bytes) else None


def _check_range(name: str, value: float, lowest: float, highest: float) -> None:
    if not lowest <= value <= highest:
        raise InputError(f"{name} must be from {lowest:,} to {highest:,}, not {value}")


def _milliseconds(seconds: float) -> int:
    _check_range("the time", seconds, 0, 10**15)
    return int(seconds * 1000)


class Device:
    """A device's side of a session. Calls that return packets leave the sending to you."""

    def __init__(
        self,
        device_id: str,
        key: PrivateKey,
        gateway_key: PublicKey,
        *,
        packet_size: int = 1200,
        burst: int = 0,
        patience: int = 12,
        ask_every: int = 1,
    ) -> None:
        """`packet_size` is the longest packet that the link carries. `burst` limits the packets
        that the gateway sends in a row, unless it is 0. The device gives up after `patience`
        timeouts in a row, and asks the gateway to answer one record in `ask_every`.
        """
        _check_range("packet_size", packet_size, _core.MIN_PACKET_SIZE, MAX_PACKET_SIZE)
        _check_range("burst", burst, 0, 255)
        _check_range("patience", patience, 1, 255)
        _check_range("ask_every", ask_every, 1, 255)
        keys = channel_key(key, PrivateKey), channel_key(gateway_key, PublicKey)
        settings = packet_size, burst, patience, ask_every
        self._device = _core.Device(encode_id(device_id), *keys, *settings)

    @property
    def state(self) -> State:
        return State(self._device.state())

    def connect(self) -> list[bytes]:
        """Ends any session, and returns the first packets of a handshake."""
        return self._device.connect()

    def receive(self, packet: Bytes) -> Received:
        """Takes any packet. An answer that brings no progress uses up patience, as in `timeout`."""
        return Received(*self._device.receive(packet))

    def timeout(self) -> list[bytes]:
        """Returns what to send again. Call it whenever a round trip passes in silence.

        When patience runs out, it closes the device and raises SessionError.
        """
        return self._device.timeout()

    def send(self, payload: Bytes) -> bytes:
        """Returns one record, 24 bytes longer than the payload. It arrives at most once."""
        return self._device.send(payload)

    def close(self) -> None:
        """Wipes the session. The gateway is not told."""
        self._device.close()


class _Enrolled(NamedTuple):
    device_id: str
    key: PublicKey
    route: int
    peer: _core.Peer


class Gateway:
    """A gateway's side of the sessions with its devices. It speaks only in answer."""

    def __init__(
        self,
        key: PrivateKey,
        *,
        max_handshakes: int = DEFAULT_HANDSHAKES,
        handshake_seconds: float = DEFAULT_HANDSHAKE_SECONDS,
    ) -> None:
        """At most `max_handshakes` are unfinished at once, each for at most `handshake_seconds`."""
        _check_range("the number of unfinished handshakes", max_handshakes, 2, 100_000)
        _check_range("the seconds for a handshake", handshake_seconds, 0.001, 86_400)
        self._gateway = _core.Gateway(
            channel_key(key, PrivateKey), max_handshakes, _milliseconds(handshake_seconds)
        )
        # Each device is here three times: under its id, its address and its route.
        self._devices: dict[str | bytes | int | None, _Enrolled] = {}

    def enrol(self, device_id: str, key: PublicKey) -> None:
        """Accepts a device. Giving an enrolled one another key ends its session."""
        opened, address = channel_key(key, PublicKey), address_of(device_id)
        known = self._devices.get(address)
        if known and known.device_id != device_id:
            raise InputError(f"{device_id!r} has the same address as {known.device_id!r}")
        if known and known.key == key:
            return
        self.revoke(device_id)
        if len(self._devices) >= 3 * MAX_DEVICES:
            raise InputError(f"a gateway serves at most {MAX_DEVICES:,} devices")
        while (route := int.from_bytes(os.urandom(_ROUTE_BYTES))) in self._devices:
            pass
        peer = self._gateway.add(encode_id(device_id), opened, route)
        enrolled = _Enrolled(device_id, key, route, peer)
        self._devices.update(dict.fromkeys((device_id, address, route), enrolled))

    def revoke(self, device_id: str) -> None:
        """Forgets a device, if it was enrolled, and wipes its session."""
        address = address_of(device_id)
        if enrolled := self._devices.pop(device_id, None):
            del self._devices[address], self._devices[enrolled.route]

    def claimed_sender(self, packet: Bytes) -> str | None:
        """Returns the enrolled device that a packet names. That proves nothing."""
        enrolled = self._devices.get(_core.lookup(packet))
        return enrolled.device_id if enrolled else None

    def receive(self, packet: Bytes, now: float) -> Event:
        """Takes any packet. `now` is time.monotonic()."""
        enrolled = self._devices.get(_core.lookup(packet))
        if not enrolled:
            return Event(None, b"", False, [], "the packet is not from an enrolled device")
        return Event(enrolled.device_id, *enrolled.peer.receive(packet, _milliseconds(now)))

    def send(self, device_id: str, payload: Bytes) -> bytes:
        """Returns one record for a device that has a session."""
        if device_id not in self._devices:
            raise SessionError(f"{device_id!r} is not enrolled")
        return self._devices[device_id].peer.send(payload)

    def expire(self, now: float) -> None:
        """Wipes handshakes that are out of time, as `receive` does. Any thread may call it."""
        self._gateway.expire(_milliseconds(now))

    @property
    def unfinished(self) -> int:
        """The number of handshakes in progress."""
        return self._gateway.unfinished()

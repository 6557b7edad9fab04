"""Packets as UDP datagrams."""

import contextlib
import socket
from urllib.parse import urlsplit

from pqlizard.errors import InputError, LinkError
from pqlizard.gateway.service import Service
from pqlizard.session import MAX_PACKET_SIZE

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 7475

# Room for a burst while a large folder is being listed. The system may grant less.
_RECEIVE_BUFFER_BYTES = 4 << 20


def parse_address(text: str) -> tuple[str, int]:
    """Reads PORT, HOST, HOST:PORT or [IPv6]:PORT."""
    try:
        address = urlsplit(f"//:{text}" if text.isdecimal() else f"//{text}")
        port = DEFAULT_PORT if address.port is None else address.port
        host = (address.hostname or DEFAULT_HOST).encode("idna").decode()
    except ValueError:
        address = None
    if address is None or address.path or address.username:
        raise InputError(f"{text!r} is not an address such as 7475, 0.0.0.0:7475 or [::1]:7475")
    return host, port


def serve(service: Service, address: str) -> None:
    """Serves until interrupted."""
    host, port = parse_address(address)
    with contextlib.ExitStack() as stack:
        try:
            family, kind, _, _, where = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)[0]
            link = stack.enter_context(socket.socket(family, kind))
            link.bind(where)
        except OSError as error:
            raise LinkError(f"cannot listen on {host} port {port}: {error.strerror}") from None
        with contextlib.suppress(OSError):
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BUFFER_BYTES)
        host, port = link.getsockname()[:2]
        service.announce(f"udp [{host}]:{port}" if ":" in host else f"udp {host}:{port}")

        buffer = memoryview(bytearray(MAX_PACKET_SIZE))
        while True:
            length, sender = link.recvfrom_into(buffer)
            for reply in service.handle(buffer[:length]):
                try:
                    link.sendto(reply, sender)
                except OSError:  # As any lost packet: the device will ask again.
                    break

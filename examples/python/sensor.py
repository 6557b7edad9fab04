"""A device that sends each line of its input to `pqlizard gateway`, over UDP."""

import argparse
import socket
import sys
from pathlib import Path

import pqlizard
from pqlizard.session import Device, State


def exchange(device: Device, link: socket.socket, packets: list[bytes]) -> None:
    """Sends packets, and keeps the device going until the gateway has answered."""
    while True:
        for packet in packets:
            link.sendto(packet, GATEWAY)
        if device.state is State.CONNECTED:
            return
        try:
            packets = device.receive(link.recv(2048)).packets
        except TimeoutError:
            packets = device.timeout()  # This raises SessionError once patience runs out.


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("key", type=Path, help="ID.key")
parser.add_argument("gateway_key", type=Path)
parser.add_argument("--host", default="127.0.0.1")
parser.add_argument("--port", type=int, default=7475)
arguments = parser.parse_args()
GATEWAY = arguments.host, arguments.port

try:
    key = pqlizard.load_private_key(arguments.key)
    sensor = Device(arguments.key.stem, key, pqlizard.load_public_key(arguments.gateway_key))
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.settimeout(0.5)
        exchange(sensor, udp, sensor.connect())
        for line in sys.stdin.buffer:
            exchange(sensor, udp, [sensor.send(line.rstrip(b"\r\n"))])
except (pqlizard.Error, OSError) as error:
    sys.exit(f"sensor: {error}")

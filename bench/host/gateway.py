"""`pqlizard gateway` over UDP on loopback, with 100,000 devices played by this process."""

import contextlib
import itertools
import re
import selectors
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pqlizard
from bench.results import Row, table, values
from pqlizard.session import Device, State

DEVICES = 100_000
RECONNECTIONS = 20_000
AT_ONCE = 16
KEY = ("udp", pqlizard.DEFAULT_SCHEME)


def device_key(number: int) -> pqlizard.PrivateKey:
    return pqlizard.PrivateKey.from_seed_bytes(number.to_bytes(32))


@contextlib.contextmanager
def running(key: Path, folder: Path) -> Iterator[tuple[int, int]]:
    """Gives a gateway's process id and port, once it is listening."""
    command = [sys.executable, "-m", "pqlizard", "gateway", str(key), str(folder), "--udp", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline() if process.stderr else ""
            yield process.pid, int(re.findall(r"127\.0\.0\.1:(\d+)", line)[0])
        finally:
            process.terminate()


def resident_bytes(pid: int) -> int:
    return 1024 * int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


def handshakes_a_second(port: int, gateway_key: pqlizard.PublicKey, count: int) -> float:
    """Each handshake ends when the gateway has answered the device's first record."""
    waiting = (Device(f"node{i}", device_key(i), gateway_key) for i in range(count))
    playing: dict[socket.socket, Device] = {}

    def send(link: socket.socket, packets: list[bytes]) -> None:
        for packet in packets:
            link.send(packet)

    def next_device(link: socket.socket) -> None:
        playing.pop(link, None)
        for device in itertools.islice(waiting, 1):
            playing[link] = device
            send(link, device.connect())

    with contextlib.ExitStack() as stack, selectors.DefaultSelector() as selector:
        start = time.perf_counter()
        for _ in range(AT_ONCE):
            link = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
            link.connect(("127.0.0.1", port))
            selector.register(link, selectors.EVENT_READ, link)
            next_device(link)
        while playing:
            ready = [key.data for key, _ in selector.select(1)]
            for link in ready:
                packet = link.recv(2048)
                if device := playing.get(link):
                    send(link, device.receive(packet).packets)
                    if device.state is State.CONNECTED:
                        next_device(link)
            if not ready:
                for link, device in playing.items():
                    send(link, device.timeout())
        return count / (time.perf_counter() - start)


def measure() -> list[Row]:
    key = pqlizard.PrivateKey.generate()
    with tempfile.TemporaryDirectory() as name:
        key_path, folder = Path(name, "gateway.key"), Path(name, "devices")
        pqlizard.save_key(key, key_path)
        folder.mkdir()
        for i in range(DEVICES):
            (folder / f"node{i}.pub").write_bytes(pqlizard.dump_key(device_key(i).public_key()))

        start = time.perf_counter()
        with running(key_path, folder) as (pid, port):
            seconds, idle = time.perf_counter() - start, resident_bytes(pid)
            first = handshakes_a_second(port, key.public_key(), DEVICES)
            again = handshakes_a_second(port, key.public_key(), RECONNECTIONS)
            busy = resident_bytes(pid)
    return [
        Row(*KEY, "start", "ms", round(seconds * 1000)),
        Row(*KEY, "start", "ram", round(idle / DEVICES)),
        Row(*KEY, "first-handshake", "per_second", round(first)),
        Row(*KEY, "handshake", "per_second", round(again)),
        Row(*KEY, "handshake", "ram", round(busy / DEVICES)),
    ]


def tables() -> dict[str, str]:
    found = values("host")
    figures = {
        "Milliseconds until it listens": ("start", "ms"),
        "Handshakes a second, each reading a key file": ("first-handshake", "per_second"),
        "Handshakes a second, with devices already met": ("handshake", "per_second"),
        "Bytes a device, at the start": ("start", "ram"),
        "Bytes a device, when all have sessions": ("handshake", "ram"),
    }
    lines = [[label, found[(*KEY, *place)]] for label, place in figures.items()]
    return {"gateway": table([f"With {DEVICES:,} devices", "Measured"], lines)}

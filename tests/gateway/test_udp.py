import random
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import pqlizard
from pqlizard.cli import main
from pqlizard.gateway import udp
from tests.gateway.rig import connect, report


@pytest.fixture
def listen(start, cleanup):
    """Starts a gateway, and gives it with a socket that is connected to it."""

    def start_on(fleet, *options, port=0):
        gateway = start(fleet, "--udp", port, *options)
        port = re.search(r"udp 127\.0\.0\.1:(\d+)", gateway.said("listening"))[1]
        link = cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        link.connect(("127.0.0.1", int(port)))
        link.settimeout(0.1)
        return gateway, link

    return start_on


def resident_kilobytes(gateway):
    status = Path(f"/proc/{gateway.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1])


def test_devices_come_and_go_without_a_restart(fleet, listen):
    first = fleet.enrol("first", packet_size=51)
    gateway, link = listen(fleet)
    second = fleet.enrol("second")
    for device, name in ((first, "first"), (second, "second")):
        connect(device, link)
        report(device, link, "21.5 C")
        assert gateway.reading() == (name, "21.5 C")

    (fleet.folder / "first.pub").unlink()
    link.send(first.send(b"revoked"))
    record = second.send(b"once")
    link.send(record)
    link.send(record)
    report(second, link, "last")
    assert [gateway.reading(), gateway.reading()] == [("second", "once"), ("second", "last")]
    assert gateway.stop() == ""
    assert gateway.process.returncode == 0


def test_a_device_notices_a_restarted_gateway_and_connects_again(fleet, listen):
    device = fleet.enrol("node7", patience=5)
    gateway, link = listen(fleet)
    link.settimeout(2)
    connect(device, link)
    gateway.stop()
    gateway, link = listen(fleet, port=link.getpeername()[1])
    link.settimeout(0.01)
    with pytest.raises(pqlizard.SessionError):
        report(device, link, "lost")
    link.settimeout(2)
    connect(device, link)
    report(device, link, "back")
    assert gateway.reading() == ("node7", "back")


def test_a_flood_of_junk_neither_grows_memory_nor_disturbs_a_session(fleet, listen):
    live, idle = fleet.enrol("live"), [fleet.enrol(f"idle{i}") for i in range(20)]
    gateway, link = listen(fleet, "--max-handshakes", 8)
    recorded = live.connect()
    connect(live, link)
    recorded += [live.send(b""), *(packet for device in idle for packet in device.connect())]
    generator = random.Random(1)

    def junk():
        packet = generator.choice(recorded)
        cut = generator.randrange(len(packet))
        return generator.choice(
            [
                packet,
                packet[:cut],
                packet[:cut] + generator.randbytes(len(packet) - cut),
                packet[:1] + generator.randbytes(8) + packet[9:],  # an unknown device
                generator.randbytes(cut * 4),
            ]
        )

    sizes = []
    with socket.socket(type=socket.SOCK_DGRAM) as stranger:
        for burst in range(300):
            for _ in range(50):  # Few enough for the socket's buffer, so that all are handled.
                stranger.sendto(junk(), link.getpeername())
            report(live, link, str(burst))
            assert gateway.reading() == ("live", str(burst))
            sizes.append(resident_kilobytes(gateway))
    assert sizes[-1] - sizes[50] < 200
    connect(idle[0], link)


def test_the_example_sensor_reports_to_it(fleet, listen, tmp_path):
    key = pqlizard.PrivateKey.generate()
    pqlizard.save_key(key, tmp_path / "node7.key")
    pqlizard.save_key(key.public_key(), fleet.folder / "node7.pub")
    pqlizard.save_key(fleet.key.public_key(), tmp_path / "gateway.pub")
    gateway, link = listen(fleet)
    example = Path(__file__).parents[2] / "examples/python/sensor.py"
    arguments = ["node7.key", "gateway.pub", f"--port={link.getpeername()[1]}"]
    subprocess.run(
        [sys.executable, example, *arguments], input=b"21.5 C\n", cwd=tmp_path, check=True
    )
    assert gateway.reading() == ("node7", "21.5 C")


def test_a_port_in_use_is_named(fleet, start):
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        gateway = start(fleet, "--udp", taken.getsockname()[1])
        gateway.said("Address already in use")
    assert gateway.process.wait() == 1


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("", ("127.0.0.1", 7475)),
        ("9000", ("127.0.0.1", 9000)),
        (":9000", ("127.0.0.1", 9000)),
        ("0.0.0.0", ("0.0.0.0", 7475)),
        ("[::1]:9000", ("::1", 9000)),
    ],
)
def test_an_address_is_on_loopback_unless_it_says_otherwise(text, address):
    assert udp.parse_address(text) == address


@pytest.mark.parametrize("text", ["70000", "host:port", "udp://host:1", "[::1", "a..b"])
def test_a_malformed_address_is_refused(text):
    with pytest.raises(pqlizard.InputError, match="not an address"):
        udp.parse_address(text)


@pytest.mark.parametrize(
    ("options", "cause"),
    [("--baud 9600", "--baud needs --serial"), ("--udp 0 --serial port", "choose one of")],
)
def test_options_of_another_link_are_refused(tmp_path, options, cause):
    result = CliRunner().invoke(main, ["gateway", "gateway.key", str(tmp_path), *options.split()])
    assert result.exit_code == 2
    assert cause in result.stderr

import os
import pty
import random
import select

import pytest

from tests.gateway.rig import connect, report


class Cable:
    """A pseudo-terminal at a fixed path, with its own statement of SLIP."""

    def __init__(self, path):
        self.path, self.pending = path, b""
        self.ours, self.theirs = pty.openpty()
        path.symlink_to(os.ttyname(self.theirs))

    def unplug(self):
        if self.path.is_symlink():
            self.path.unlink()
            os.close(self.ours)
            os.close(self.theirs)

    def write(self, data):
        while data:
            data = data[os.write(self.ours, data) :]

    def send(self, packet):
        escaped = packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc")
        self.write(b"\xc0" + escaped + b"\xc0")

    def recv(self, _):
        while b"\xc0" not in self.pending.lstrip(b"\xc0"):
            if not select.select([self.ours], [], [], 0.1)[0]:
                raise TimeoutError
            self.pending += os.read(self.ours, 4096)
        frame, _, self.pending = self.pending.lstrip(b"\xc0").partition(b"\xc0")
        return frame.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb")


@pytest.fixture
def plug(tmp_path, cleanup):
    def plug_in():
        cable = Cable(tmp_path / "tty")
        cleanup.callback(cable.unplug)
        return cable

    return plug_in


def test_sessions_survive_line_noise_and_an_unplugged_cable(fleet, start, plug):
    devices = {name: fleet.enrol(name, packet_size=51, burst=4) for name in ("a", "b")}
    cable = plug()
    gateway = start(fleet, "--serial", cable.path)
    gateway.said("listening on serial")
    noise = [b"Booting\r\n", random.Random(1).randbytes(5000), b"\xdb", b"U" * 300_000]
    for device in devices.values():
        connect(device, cable)
    for garbage in noise:
        for name, device in devices.items():
            cable.write(garbage)
            report(device, cable, "21.5 °C")
            assert gateway.reading() == (name, "21.5 °C")

    cable.unplug()
    gateway.said("will keep trying")
    cable = plug()
    gateway.said("listening on serial")
    report(devices["a"], cable, "the same session")
    assert gateway.reading() == ("a", "the same session")


def test_a_missing_port_is_named(fleet, start, tmp_path):
    gateway = start(fleet, "--serial", tmp_path / "absent")
    assert "absent" in gateway.said("No such file")
    assert gateway.process.wait() == 1

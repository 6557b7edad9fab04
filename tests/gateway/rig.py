"""Real gateway processes on loopback, and devices that talk to them."""

import json
import queue
import subprocess
import sys
import threading

import pqlizard
from pqlizard.session import Device, State

PATIENCE = 30  # seconds; reached only when a test fails


class Fleet:
    """A gateway's key file and its folder of devices."""

    def __init__(self, root):
        self.key = pqlizard.PrivateKey.generate()
        self.key_path, self.folder = root / "gateway.key", root / "devices"
        self.folder.mkdir(parents=True)
        pqlizard.save_key(self.key, self.key_path)

    def enrol(self, name, **options):
        key = pqlizard.PrivateKey.generate()
        pqlizard.save_key(key.public_key(), self.folder / f"{name}.pub")
        return Device(name, key, self.key.public_key(), **{"patience": 255, **options})

    def stranger(self, name):
        return Device(name, pqlizard.PrivateKey.generate(), self.key.public_key())


class GatewayProcess:
    def __init__(self, fleet, *options, **popen):
        command = [sys.executable, "-m", "pqlizard", "gateway", fleet.key_path, fleet.folder]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen([*command, *options], text=True, **pipes, **popen)
        self._output, self._errors = queue.Queue(), queue.Queue()
        self._readers = [
            threading.Thread(target=self._copy, args=pair, daemon=True)
            for pair in [(self.process.stdout, self._output), (self.process.stderr, self._errors)]
        ]
        for reader in self._readers:
            reader.start()

    @staticmethod
    def _copy(stream, lines):
        with stream:
            for line in stream:
                lines.put(line)
        lines.put("")

    def said(self, text):
        """Waits for a line of standard error that holds the text."""
        passed = []
        while text not in (line := self._errors.get(timeout=PATIENCE)):
            assert line, f"the gateway ended without saying {text!r}: {passed}"
            passed.append(line)
        assert line.startswith("pqlizard: "), passed
        return line

    def reading(self):
        line = json.loads(self._output.get(timeout=PATIENCE))
        return line["device"], line["text"]

    def stop(self):
        """Returns the output that was not read yet."""
        self.process.terminate()
        self.process.wait(PATIENCE)
        for reader in self._readers:
            reader.join(PATIENCE)
        assert not any("Traceback" in line for line in self._errors.queue)
        return "".join(self._output.queue)


def drive(device, link, packets):
    """Runs a device until it has its answer. A link has send(), and recv() that may time out."""
    while True:
        for packet in packets:
            link.send(packet)
        if device.state is State.CONNECTED:
            return
        try:
            packets = device.receive(link.recv(65535)).packets
        except (TimeoutError, queue.Empty):
            packets = device.timeout()


def connect(device, link):
    drive(device, link, device.connect())


def report(device, link, text):
    drive(device, link, [device.send(text.encode())])

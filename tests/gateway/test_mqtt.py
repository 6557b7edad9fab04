import getpass
import os
import queue
import shutil
import socket
import subprocess
import time

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

import pqlizard
from pqlizard.gateway import mqtt
from tests.gateway.rig import PATIENCE, Fleet, connect, report
from tests.support.native import run

pytestmark = pytest.mark.slow


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Mosquitto:
    """A real broker on loopback. The settings apply to a second, guarded listener."""

    def __init__(self, folder, cleanup, *settings):
        self.port, self.guarded_port, self.cleanup = free_port(), free_port(), cleanup
        self.configuration = folder / "mosquitto.conf"
        lines = [
            f"user {getpass.getuser()}",
            "per_listener_settings true",
            f"listener {self.guarded_port} 127.0.0.1",
            *settings,
            f"listener {self.port} 127.0.0.1",
            "allow_anonymous true\n",
        ]
        self.configuration.write_text("\n".join(lines))
        self.start()

    def start(self):
        program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        assert program, "mosquitto is not installed"
        self.process = subprocess.Popen([program, "-c", self.configuration])
        self.cleanup.callback(self.stop)
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        pytest.fail("mosquitto did not start")

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)


class Topics:
    """One device's link."""

    def __init__(self, broker, stem):
        self.stem, self.inbox = stem, queue.Queue()
        self.client = Client(CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
        self.client.on_message = lambda _, __, message: self.inbox.put(message.payload)
        self.client.connect("127.0.0.1", broker.port)
        self.client.subscribe(f"{stem}/down")
        broker.cleanup.callback(self.client.disconnect)

    def send(self, packet):
        self.client.publish(f"{self.stem}/up", packet)

    def recv(self, _):
        end = time.monotonic() + 0.2
        while self.inbox.empty() and time.monotonic() < end:
            self.client.loop(0.05)
        return self.inbox.get_nowait()


def test_two_gateways_share_a_broker_that_restarts_midway(tmp_path, cleanup, start):
    broker = Mosquitto(tmp_path, cleanup)
    fleets = {name: Fleet(tmp_path / name) for name in ("north", "south")}
    devices = {name: fleet.enrol(name) for name, fleet in fleets.items()}
    url = f"mqtt://127.0.0.1:{broker.port}/farm/1"
    gateways = {name: start(fleet, "--mqtt", url) for name, fleet in fleets.items()}
    for name, gateway in gateways.items():
        gateway.said("listening on mqtt")
        link = Topics(broker, f"farm/1/{name}")
        connect(devices[name], link)
        report(devices[name], link, "before")
        assert gateway.reading() == (name, "before")

    broker.stop()
    broker.start()
    for name, gateway in gateways.items():
        gateway.said("trying again")
        gateway.said("listening on mqtt")
        report(devices[name], Topics(broker, f"farm/1/{name}"), "the same session")
        assert gateway.reading() == (name, "the same session")
    connect(fleets["north"].enrol("late"), Topics(broker, "farm/1/late"))
    assert [gateway.stop() for gateway in gateways.values()] == ["", ""]


def test_tls_and_a_password_are_used_and_checked(tmp_path, cleanup, start, fleet):
    key, certificate, passwords = (tmp_path / name for name in ("key", "certificate", "passwords"))
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=broker -addext"
    run(*request.split(), "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate)
    run("mosquitto_passwd", "-c", "-b", passwords, "gateway", "right")
    settings = f"keyfile {key}", f"certfile {certificate}", f"password_file {passwords}"
    broker = Mosquitto(tmp_path, cleanup, *settings)

    def start_with(**variables):
        url = f"mqtts://gateway@127.0.0.1:{broker.guarded_port}"
        return start(fleet, "--mqtt", url, env={**os.environ, **variables})

    trust = {"SSL_CERT_FILE": str(certificate)}
    start_with(PQLIZARD_MQTT_PASSWORD="right").said("certificate verify failed")
    start_with(PQLIZARD_MQTT_PASSWORD="wrong", **trust).said("refused the connection")
    start_with(PQLIZARD_MQTT_PASSWORD="right", **trust).said("listening on mqtt")
    connect(fleet.enrol("node7"), Topics(broker, "pqlizard/node7"))


def test_an_absent_broker_is_named(fleet, start):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        gateway = start(fleet, "--mqtt", f"127.0.0.1:{closed.getsockname()[1]}")
        assert "Connection refused" in gateway.said("cannot reach the broker at 127.0.0.1")
    assert gateway.process.wait() == 1


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://localhost:80", "must be given as"),
        ("mqtt://", "must be given as"),
        ("mqtt://me:hunter2@localhost:port", "must be given as"),
        ("mqtt://me:hunter2@localhost", "PQLIZARD_MQTT_PASSWORD"),
        ("mqtt://localhost/a/+", "wildcards"),
        ("mqtt://localhost/a/#", "wildcards"),
        ("mqtt://localhost/a%00", "printable"),
    ],
)
def test_a_bad_url_is_refused_without_showing_a_password(url, cause):
    with pytest.raises(pqlizard.InputError, match=cause) as caught:
        mqtt.parse_url(url)
    assert "hunter2" not in str(caught.value)

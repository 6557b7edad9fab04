"""Packets as MQTT messages: PREFIX/ID/up from a device, and PREFIX/ID/down to it."""

import logging
import socket
import ssl
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from pqlizard.errors import InputError, LinkError
from pqlizard.gateway.service import Service

DEFAULT_PREFIX = "pqlizard"

_PORTS = {"mqtt": 1883, "mqtts": 8883}
_LONGEST_RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class Broker(NamedTuple):
    host: str
    port: int
    tls: bool
    user: str | None
    prefix: str

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_url(text: str) -> Broker:
    """Reads [mqtt[s]://][USER@]HOST[:PORT][/PREFIX]. No error repeats a password in it."""
    try:
        url = urlsplit(text if "://" in text else f"mqtt://{text}", allow_fragments=False)
        port = url.port or _PORTS[url.scheme]
        host = (url.hostname or "").encode("idna").decode()
    except (ValueError, KeyError):
        url = None
    if url is None or url.scheme not in _PORTS or not host or url.query:
        raise InputError("the broker must be given as mqtt[s]://[USER@]HOST[:PORT][/PREFIX]")
    if url.password is not None:
        raise InputError(
            "other users can see a command line: put the password in PQLIZARD_MQTT_PASSWORD"
        )
    prefix = unquote(url.path).strip("/") or DEFAULT_PREFIX
    if "+" in prefix or "#" in prefix or not prefix.isprintable():
        raise InputError("the topic prefix must be printable, without the wildcards + and #")
    return Broker(host, port, url.scheme == "mqtts", url.username and unquote(url.username), prefix)


class _Link:
    """paho's callbacks."""

    def __init__(self, service: Service, broker: Broker) -> None:
        self._service = service
        self._broker = broker
        self._has_served = False

    def on_connect(self, client: Client, _: Any, __: Any, reason: ReasonCode, ___: Any) -> None:
        if reason.is_failure:
            self._refused(f"refused the connection: {reason}")
        else:
            client.subscribe(f"{self._broker.prefix}/+/up")

    def on_subscribe(
        self, client: Client, _: Any, __: int, reasons: list[ReasonCode], ___: Any
    ) -> None:
        if reasons[0].is_failure:
            raise LinkError(f"the broker refused the subscription to {self._broker.prefix}/+/up")
        self._has_served = True
        self._service.announce(f"mqtt {self._broker}/{self._broker.prefix}")

    def on_disconnect(self, client: Client, _: Any, __: Any, reason: ReasonCode, ___: Any) -> None:
        self._refused("closed the connection")

    def on_message(self, client: Client, _: Any, message: MQTTMessage) -> None:
        # A retained packet is an old one.
        if message.retain:
            return
        stem = message.topic.removesuffix("/up")
        for reply in self._service.handle(message.payload, stem.rpartition("/")[2]):
            client.publish(f"{stem}/down", reply)

    def _refused(self, what: str) -> None:
        """At the start this is a mistake to correct; later it is an outage to sit out."""
        if not self._has_served:
            raise LinkError(f"the broker at {self._broker} {what}")
        log.warning("the broker at %s %s; trying again", self._broker, what)


def _send_at_once(client: Client, _: Any, connection: Any) -> None:
    """A reply is several small messages, which Nagle's algorithm would hold back."""
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def serve(service: Service, url: str, password: str | None = None) -> None:
    """Serves until interrupted, and reconnects whenever the broker goes away."""
    broker = parse_url(url)
    link = _Link(service, broker)
    client = Client(CallbackAPIVersion.VERSION2)
    client.on_connect = link.on_connect
    client.on_subscribe = link.on_subscribe
    client.on_disconnect = link.on_disconnect
    client.on_message = link.on_message
    client.on_socket_open = _send_at_once
    client.reconnect_delay_set(1, _LONGEST_RETRY_SECONDS)
    if broker.tls:
        client.tls_set_context(ssl.create_default_context())
    if broker.user:
        client.username_pw_set(broker.user, password)
    try:
        client.connect(broker.host, broker.port)
    except OSError as error:
        raise LinkError(f"cannot reach the broker at {broker}: {error.strerror or error}") from None
    client.loop_forever()

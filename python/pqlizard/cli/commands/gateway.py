"""`pqlizard gateway`"""

import contextlib
import logging
import os
import sys
import threading
import time
from typing import NoReturn

import click

from pqlizard.cli.options import FILE, FOLDER, read_private_key
from pqlizard.gateway.service import Service, json_line
from pqlizard.session import DEFAULT_HANDSHAKE_SECONDS, DEFAULT_HANDSHAKES, Gateway

_BAUD = 115200


def _print_reading(device_id: str, payload: bytes) -> None:
    sys.stdout.write(f"{json_line(device_id, payload)}\n")
    sys.stdout.flush()


def _keep_expiring(gateway: Gateway) -> NoReturn:
    """Wipes abandoned handshakes even while no packet arrives."""
    while True:
        time.sleep(1)
        gateway.expire(time.monotonic())


@click.command("gateway")
@click.argument("key_path", metavar="NAME.key", type=FILE)
@click.argument("folder", type=FOLDER)
@click.option("--udp", metavar="[HOST:]PORT", help="Listen here.  [default: 127.0.0.1:7475]")
@click.option("--serial", metavar="PORT", help="Use this serial port, with SLIP framing.")
@click.option(
    "--baud", type=click.IntRange(min=1), help=f"The serial port's speed.  [default: {_BAUD}]"
)
@click.option(
    "--mqtt",
    metavar="URL",
    help="Use this broker: mqtt[s]://[USER@]HOST[:PORT][/PREFIX]. A password comes from "
    "PQLIZARD_MQTT_PASSWORD.",
)
@click.option(
    "--max-handshakes",
    default=DEFAULT_HANDSHAKES,
    show_default=True,
    help="How many may be unfinished at once.",
)
@click.option(
    "--handshake-seconds",
    default=DEFAULT_HANDSHAKE_SECONDS,
    show_default=True,
    help="How long each may take.",
)
@click.option("-v", "--verbose", is_flag=True, help="Report connections and dropped packets.")
def command(
    key_path: str,
    folder: str,
    udp: str | None,
    serial: str | None,
    baud: int | None,
    mqtt: str | None,
    max_handshakes: int,
    handshake_seconds: float,
    verbose: bool,
) -> None:
    """Serve devices, and print their readings as JSON.

    The device ID is served while FOLDER holds its public key as ID.pub. Adding or removing that
    file enrols or revokes it at once.
    """
    if [udp, serial, mqtt].count(None) < 2:
        raise click.UsageError("choose one of --udp, --serial and --mqtt")
    if baud is not None and serial is None:
        raise click.UsageError("--baud needs --serial")
    logging.basicConfig(
        format="pqlizard: %(message)s", level=logging.INFO if verbose else logging.WARNING
    )
    gateway = Gateway(
        read_private_key(key_path),
        max_handshakes=max_handshakes,
        handshake_seconds=handshake_seconds,
    )
    service = Service(gateway, folder, _print_reading)
    threading.Thread(target=_keep_expiring, args=[gateway], daemon=True).start()

    # Each link is imported only if it is used. Being told to stop is a gateway's normal end.
    with contextlib.suppress(KeyboardInterrupt):
        if serial is not None:
            from pqlizard.gateway.serial import serve as serve_serial

            serve_serial(service, serial, baud or _BAUD)
        elif mqtt is not None:
            from pqlizard.gateway.mqtt import serve as serve_mqtt

            serve_mqtt(service, mqtt, os.environ.get("PQLIZARD_MQTT_PASSWORD"))
        else:
            from pqlizard.gateway.udp import serve as serve_udp

            serve_udp(service, udp or "")

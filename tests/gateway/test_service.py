"""The key folder and the readings, with no link in between."""

import collections
import errno
import json
import os
import shutil
import time
from datetime import UTC, datetime

import pytest

import pqlizard
from pqlizard.gateway import folder
from pqlizard.gateway.service import Service, json_line
from pqlizard.session import Gateway
from tests.gateway.rig import connect, report


class Wire:
    def __init__(self, fleet):
        self.readings, self.replies, self.only_from = [], collections.deque(), None
        self.gateway = Gateway(fleet.key)
        self.service = Service(self.gateway, fleet.folder, lambda *r: self.readings.append(r))

    def send(self, packet):
        self.replies += self.service.handle(packet, self.only_from)

    def recv(self, _):
        if not self.replies:
            raise TimeoutError
        return self.replies.popleft()


@pytest.fixture
def wire(fleet, monkeypatch):
    monkeypatch.setattr(folder, "_LISTING_SHARE", 0)  # These devices retry in no time at all.
    return Wire(fleet)


def refused(action, *arguments):
    with pytest.raises(pqlizard.SessionError, match="does not answer"):
        action(*arguments)


def test_adding_a_key_file_enrols_and_removing_it_revokes_from_the_next_packet(fleet, wire):
    device = fleet.enrol("node7")
    connect(device, wire)
    report(device, wire, "before")
    (fleet.folder / "node7.pub").unlink()
    refused(report, device, wire, "after")
    refused(connect, device, wire)
    assert wire.readings == [("node7", b"before")]


def test_revoking_during_a_handshake_ends_it(fleet, wire):
    device = fleet.enrol("node7")
    for packet in device.connect():
        wire.send(packet)
    (fleet.folder / "node7.pub").unlink()
    confirmation = [packet for reply in wire.replies for packet in device.receive(reply).packets]
    assert confirmation
    assert not any(map(wire.service.handle, confirmation))
    assert wire.gateway.unfinished == 0


def test_an_unknown_device_and_a_wrong_key_are_refused(fleet, wire):
    fleet.enrol("node7")
    for name in ("node7", "node8", "../gateway"):
        refused(connect, fleet.stranger(name), wire)
    assert wire.gateway.unfinished == 0


def test_a_new_key_in_the_file_ends_the_old_session_but_the_same_key_does_not(fleet, wire):
    old, path = fleet.enrol("node7"), fleet.folder / "node7.pub"
    connect(old, wire)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    report(old, wire, "same key")
    path.unlink()
    new = fleet.enrol("node7")
    refused(report, old, wire, "old key")
    connect(new, wire)
    report(new, wire, "new key")
    assert [payload for _, payload in wire.readings] == [b"same key", b"new key"]


BAD_FILES = {
    "cut short": lambda good: good[:300],
    "private key": lambda good: pqlizard.dump_key(pqlizard.PrivateKey.generate()),
    "not for rlizard104": lambda good: pqlizard.dump_key(
        pqlizard.PrivateKey.generate("rlizard104").public_key()
    ),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_key_file_is_reported_once_and_stops_only_its_device(fleet, wire, caplog, cause):
    device, other, path = fleet.enrol("node7"), fleet.enrol("node8"), fleet.folder / "node7.pub"
    good = path.read_bytes()
    connect(device, wire)
    path.write_bytes(BAD_FILES[cause](good))
    refused(report, device, wire, "lost")
    refused(connect, device, wire)
    connect(other, wire)
    [warning] = caplog.messages
    assert warning.startswith("node7 is not enrolled") and cause in warning
    path.write_bytes(good)
    connect(device, wire)


def test_a_passing_read_error_is_reported_once_and_locks_no_device_out(fleet, wire, caplog):
    def failing(path):
        raise OSError(errno.EIO, os.strerror(errno.EIO), path)

    device = fleet.enrol("node7")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(folder, "load_public_key", failing)
        refused(connect, device, wire)
    connect(device, wire)
    [warning] = caplog.messages
    assert "Input/output error" in warning


def test_other_things_in_the_folder_do_no_harm(fleet, wire, caplog):
    os.mkfifo(fleet.folder / "pipe.pub")
    (fleet.folder / "folder.pub").mkdir()
    for name in ("README", ".hidden.pub", "x" * 65 + ".pub", "two\nlines.pub", "\udcff.pub"):
        (fleet.folder / name).touch()
    for name in ("pipe", "folder"):
        refused(connect, fleet.stranger(name), wire)
    connect(fleet.enrol("Küche 1.2"), wire)
    assert len(caplog.messages) == 3
    assert all("a device id must be" in message for message in caplog.messages)


def test_the_folder_may_vanish_and_come_back(fleet, wire, caplog):
    device = fleet.enrol("node7")
    connect(device, wire)
    shutil.rmtree(fleet.folder)
    refused(report, device, wire, "lost")
    refused(connect, fleet.stranger("node8"), wire)
    assert caplog.text.count("cannot list") == 1
    fleet.folder.mkdir()
    connect(fleet.enrol("node9"), wire)


def test_junk_does_not_make_a_settled_folder_be_listed(fleet, wire, monkeypatch):
    listings, scandir, later = [], os.scandir, time.monotonic() + 10
    monkeypatch.setattr(os, "scandir", lambda path: listings.append(path) or scandir(path))
    monkeypatch.setattr(time, "monotonic", lambda: later)
    refused(connect, fleet.stranger("node8"), wire)
    assert len(listings) == 1  # The last look after the start.


def test_a_link_that_names_the_sender_admits_no_other(fleet, wire):
    device = fleet.enrol("node7")
    wire.only_from = "node8"
    refused(connect, device, wire)


def test_a_reading_stays_one_line_of_text():
    hostile = '"}\n{"device": "x"}\x1b[2J\u2028é'
    line = json_line('a"b', hostile.encode())
    assert line.isascii() and line.isprintable()
    reading = json.loads(line)
    assert abs(datetime.fromisoformat(reading.pop("time")) - datetime.now(UTC)).total_seconds() < 60
    assert reading == {"device": 'a"b', "text": hostile, "hex": hostile.encode().hex()}
    binary = json.loads(json_line("a", b"\xff\x00"))
    assert (binary["text"], binary["hex"]) == (None, "ff00")

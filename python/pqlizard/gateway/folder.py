"""Keeps a gateway's devices equal to the key files in a folder.

The folder is consulted as packets arrive, not watched. So a change holds from the very next packet,
no event can be missed, and network file systems and swapped links work too.
"""

import logging
import os
import stat
import time

from pqlizard.errors import InputError
from pqlizard.output import StrPath
from pqlizard.session import Gateway, address_of
from pqlizard.storage import load_public_key

SUFFIX = ".pub"

# A change this soon after another may leave the folder's time as it was: FAT counts in twos.
_TIME_STEP_SECONDS = 2.5
# Listing takes at most one part in this many of the gateway's time.
_LISTING_SHARE = 10

_Version = tuple[int, ...]
_ABSENT: _Version = ()
# No file has this version, so the next packet reads it again: an I/O error may pass.
_UNREADABLE: _Version = (0,)

log = logging.getLogger(__name__)


def _version(path: str, kind: int) -> _Version:
    """Differs whenever the file has been changed or replaced."""
    try:
        status = os.stat(path)  # noqa: PTH116 - this runs for every packet, and a Path is slow
    except OSError:
        return _ABSENT
    if stat.S_IFMT(status.st_mode) != kind:
        return _ABSENT
    return status.st_ino, status.st_size, status.st_ctime_ns


class KeyFolder:
    """The device `ID` is enrolled exactly when `ID.pub` is a valid public key."""

    def __init__(self, path: StrPath, gateway: Gateway) -> None:
        self._path = os.fspath(path)
        self._gateway = gateway
        self._ids: dict[bytes, str] = {}  # by address
        self._misnamed: set[str] = set()
        self._read: dict[str, _Version] = {}  # each key file as it was when last read
        self._listed = _version(self._path, stat.S_IFDIR)
        self._settles_at: float | None = time.monotonic() + _TIME_STEP_SECONDS
        self._next_listing = 0.0
        self._list()

    def __len__(self) -> int:
        return len(self._ids)

    def find(self, address: bytes) -> str | None:
        """Returns the id of the key file that has this address."""
        if address not in self._ids and time.monotonic() >= self._next_listing:
            self._list_if_changed()
        return self._ids.get(address)

    def refresh(self, device_id: str) -> None:
        """Enrols or revokes one device, by what its file holds now."""
        path = f"{self._path}/{device_id}{SUFFIX}"
        version = _version(path, stat.S_IFREG)
        if version == self._read.get(device_id, _ABSENT):
            return
        if version == _ABSENT:
            self._forget(device_id)
            return
        try:
            self._gateway.enrol(device_id, load_public_key(path))
        except (InputError, OSError) as error:
            self._gateway.revoke(device_id)
            if isinstance(error, OSError):
                version = _UNREADABLE
            if version != self._read.get(device_id):
                log.warning("%s is not enrolled: %s", device_id, error)
        self._read[device_id] = version

    def _forget(self, device_id: str) -> None:
        del self._read[device_id]
        self._gateway.revoke(device_id)
        log.info("%s is revoked", device_id)

    def _list_if_changed(self) -> None:
        version, now = _version(self._path, stat.S_IFDIR), time.monotonic()
        if version != self._listed:
            self._listed, self._settles_at = version, now + _TIME_STEP_SECONDS
        elif self._settles_at is None:
            return
        elif now > self._settles_at:
            self._settles_at = None
        try:
            self._list()
        except OSError as error:
            self._settles_at = None
            log.warning("cannot list %s: %s", self._path, error.strerror)
        self._next_listing = now + _LISTING_SHARE * (time.monotonic() - now)

    def _list(self) -> None:
        ids, misnamed = {}, set()
        with os.scandir(self._path) as entries:
            names = [entry.name for entry in entries]
        for name in names:
            if name.endswith(SUFFIX) and not name.startswith("."):
                device_id = name.removesuffix(SUFFIX)
                try:
                    ids[address_of(device_id)] = device_id
                except InputError as error:
                    misnamed.add(name)
                    if name not in self._misnamed:
                        log.warning("%r is ignored: %s", name, error)
        self._ids, self._misnamed = ids, misnamed
        for device_id in self._read.keys() - ids.values():
            self._forget(device_id)

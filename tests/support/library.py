"""The C library through ctypes, which reaches every back end, readers and writers."""

import ctypes
import enum
import functools
import re
import tempfile
from ctypes import CFUNCTYPE, Structure, byref, c_char_p, c_int, c_size_t, c_void_p, string_at

from tests.support import native

_header = (native.ROOT / "include/pqlizard/status.h").read_text()
Status = enum.IntEnum("Status", re.findall(r"^ +PQLIZARD_(?:ERROR_)?(\w+)", _header, re.M), start=0)

Read = CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t, c_size_t)
Write = Fill = CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)


class Scheme(Structure):
    """The start of a pqlizard_scheme."""

    _fields_ = (
        ("tables", c_void_p * 3),
        *((name, c_size_t) for name in ("public", "private", "ciphertext", "work")),
        ("prepared_public", c_size_t),
        ("prepared_private", c_size_t),
        ("coins", ctypes.c_uint16),
        ("shared", ctypes.c_uint8),
    )


class Reader(Structure):
    _fields_ = (("read", Read), ("state", c_void_p))


class Writer(Structure):
    _fields_ = (("write", Write), ("state", c_void_p))


class Context(Structure):
    _fields_ = (
        ("scheme", c_void_p),
        ("work", c_void_p),
        ("work_bytes", c_size_t),
        ("fill", Fill),
        ("fill_state", c_void_p),
        ("backend", c_void_p),
    )


class RefusedError(Exception):
    def __init__(self, status):
        super().__init__(status.name)
        self.status = status


@functools.cache
def load(*sources, flags=native.PLAIN):
    """The library as a shared object, with any more sources built into it."""
    with tempfile.TemporaryDirectory() as folder:
        path = native.build(f"{folder}/library.so", *sources, flags=flags, link=["-shared"])
        return ctypes.CDLL(path)


def backends(library):
    """The address of each back end, by name."""
    library.pqlizard_backend_at.restype = c_void_p
    library.pqlizard_backend_name.restype = c_char_p
    found = {}
    while address := library.pqlizard_backend_at(c_size_t(len(found))):
        found[library.pqlizard_backend_name(c_void_p(address)).decode()] = address
    return found


def reader(data, offsets=None, fail_at=None):
    def read(_, out, offset, length):
        if offsets is not None:
            offsets.append((offset, length))
        ctypes.memmove(out, data[offset : offset + length], length)
        return made.fail_at is not None and offset + length > made.fail_at

    made = Reader(Read(read))
    made.fail_at = fail_at
    return byref(made)


def writer(collected, fail_at=None):
    def write(_, data, length):
        collected.extend(string_at(data, length))
        return fail_at is not None and len(collected) > fail_at

    return byref(Writer(Write(write)))


def buffer(length):
    """Output space that is not zero already."""
    return ctypes.create_string_buffer(b"\xa5" * length, length)


class Kem:
    """One set on one back end. Keys are bytes, or else a reader or what open() returned."""

    def __init__(self, library, name, backend=None):
        self.library, self.name = library, name
        self.sizes = Scheme.in_dll(library, "pqlizard_" + name.replace("-", "_"))
        self.work = ctypes.create_string_buffer(self.sizes.work + 1)
        self.context = Context(
            ctypes.addressof(self.sizes),
            ctypes.addressof(self.work) + 1,
            self.sizes.work,
            backend=backend,
        )

    def status(self, function, *arguments):
        """Passes each buffer with its length, and a null pointer and 0 for None."""
        flat = []
        for argument in arguments:
            if argument is None or isinstance(argument, bytes | ctypes.Array):
                flat += [argument, c_size_t(len(argument or b""))]
            else:
                flat.append(argument)
        return Status(getattr(self.library, f"pqlizard_{function}")(byref(self.context), *flat))

    def call(self, function, *arguments):
        if status := self.status(function, *arguments):
            raise RefusedError(status)

    def keygen(self, seed):
        public, private = buffer(self.sizes.public), buffer(self.sizes.private)
        self.call("keygen_from_seed", public, private, seed)
        return public.raw, private.raw

    def open(self, kind, key, prepare=False):
        opened = byref(buffer(256))
        self.call(f"open_{kind}" + ("" if isinstance(key, bytes) else "_from"), opened, key)
        storage = buffer(getattr(self.sizes, f"prepared_{kind}"))
        if prepare:
            self.call(f"prepare_{kind}", opened, storage)
        opened._obj.points_to = key, storage
        return opened

    def encaps(self, key, coins):
        shared, ciphertext = buffer(self.sizes.shared), buffer(self.sizes.ciphertext)
        function = "encaps_from_coins" if isinstance(key, bytes) else "encaps_opened"
        self.call(function, shared, ciphertext, key, coins)
        return shared.raw, ciphertext.raw

    def decaps(self, key, ciphertext):
        shared = buffer(self.sizes.shared)
        self.call("decaps" if isinstance(key, bytes) else "decaps_opened", shared, ciphertext, key)
        return shared.raw

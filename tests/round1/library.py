"""The C library through ctypes, which reaches both back ends, readers and writers."""

import ctypes
from ctypes import CFUNCTYPE, Structure, byref, c_char_p, c_int, c_size_t, c_void_p, string_at

from model import round1

OK, WORK, READ, WRITE, BLANK_KEY, PADDING, PRIVATE_KEY = 0, 3, 5, 6, 7, 8, 9

Read = CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t, c_size_t)
Write = CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)


class Scheme(Structure):
    """The start of a pqlizard_scheme."""

    _fields_ = (
        ("tables", c_void_p * 3),
        *((name, c_size_t) for name in ("public", "private", "ciphertext", "work")),
        ("prepared_public", c_size_t),
        ("prepared_private", c_size_t),
    )


class Context(Structure):
    _fields_ = (
        ("scheme", c_void_p),
        ("work", c_void_p),
        ("work_bytes", c_size_t),
        ("random", c_void_p * 2),
        ("backend", c_void_p),
    )


class Reader(Structure):
    _fields_ = (("read", Read), ("state", c_void_p))


class Writer(Structure):
    _fields_ = (("write", Write), ("state", c_void_p))


class RefusedError(Exception):
    @property
    def status(self):
        return self.args[0]


def reader(data, offsets=None, fail_at=None):
    def read(_, out, offset, length):
        if offsets is not None:
            offsets.append((offset, length))
        ctypes.memmove(out, data[offset : offset + length], length)
        return fail_at is not None and offset + length > fail_at

    return byref(Reader(Read(read)))


def writer(collected, fail_at=None):
    def write(_, data, length):
        collected.extend(string_at(data, length))
        return fail_at is not None and len(collected) > fail_at

    return byref(Writer(Write(write)))


class Kem:
    """One set on one back end. Keys are bytes, or else a reader or what open() returned."""

    def __init__(self, library, name, backend):
        self.library, self.set = library, round1.SETS[name]
        self.sizes = Scheme.in_dll(library, "pqlizard_" + name.replace("-", "_"))
        self.work = ctypes.create_string_buffer(self.sizes.work + 1)
        self.context = Context(
            ctypes.addressof(self.sizes),
            ctypes.addressof(self.work) + 1,
            self.sizes.work,
            backend=backend,
        )

    def call(self, function, *arguments):
        """Passes each buffer with its length, and a null pointer and 0 for None."""
        flat = []
        for argument in arguments:
            if argument is None or isinstance(argument, bytes | ctypes.Array):
                flat += [argument, c_size_t(len(argument or b""))]
            else:
                flat.append(argument)
        status = getattr(self.library, f"pqlizard_{function}")(byref(self.context), *flat)
        if status != OK:
            raise RefusedError(status)

    def keygen(self, seed):
        public, private = map(ctypes.create_string_buffer, (self.sizes.public, self.sizes.private))
        self.call("keygen_from_seed", public, private, seed)
        return public.raw, private.raw

    def open(self, kind, key, prepare=False):
        opened = byref(ctypes.create_string_buffer(256))
        self.call(f"open_{kind}" + ("" if isinstance(key, bytes) else "_from"), opened, key)
        storage = ctypes.create_string_buffer(getattr(self.sizes, f"prepared_{kind}"))
        if prepare:
            self.call(f"prepare_{kind}", opened, storage)
        opened._obj.points_to = key, storage
        return opened

    def encaps(self, key, coins):
        shared = ctypes.create_string_buffer(self.set.shared_bytes)
        ciphertext = ctypes.create_string_buffer(self.sizes.ciphertext)
        function = "encaps_from_coins" if isinstance(key, bytes) else "encaps_opened"
        self.call(function, shared, ciphertext, key, coins)
        return shared.raw, ciphertext.raw

    def decaps(self, key, ciphertext):
        shared = ctypes.create_string_buffer(self.set.shared_bytes)
        self.call("decaps" if isinstance(key, bytes) else "decaps_opened", shared, ciphertext, key)
        return shared.raw


def backends(library):
    """The address of each back end, by name."""
    library.pqlizard_backend_at.restype = c_void_p
    library.pqlizard_backend_name.restype = c_char_p
    found = {}
    while address := library.pqlizard_backend_at(c_size_t(len(found))):
        found[library.pqlizard_backend_name(c_void_p(address)).decode()] = address
    return found

"""The C library, with its driver wired to a Verilated coprocessor."""

import ctypes
import random
from ctypes import CFUNCTYPE, c_int, c_size_t, c_uint32, c_void_p

READ = CFUNCTYPE(c_uint32, c_void_p, c_uint32)
WRITE = CFUNCTYPE(None, c_void_p, c_uint32, c_uint32)
FILL = CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)

SIZES = ("public", "private", "ciphertext", "shared", "coins", "work")


class Failed(Exception):
    """The text of a pqlizard_status."""


class Host:
    """`on_access(address, word or None)` runs before each access. What it returns replaces the
    word that is read or written."""

    def __init__(self, library, device, *, on_access=None, random_calls=1 << 30, polls=0):
        self.library, self.device = library, device
        self.random_calls, self.source = random_calls, random.Random(7)
        rig = device.library

        def read(bus, address):
            replaced = on_access(address, None)
            return rig.rig_read32(bus, address) if replaced is None else replaced

        def write(bus, address, word):
            replaced = on_access(address, word)
            rig.rig_write32(bus, address, word if replaced is None else replaced)

        self.bus = (READ(read), WRITE(write)) if on_access else (rig.rig_read32, rig.rig_write32)
        self.fill = None if random_calls is None else FILL(self._fill)
        library.host_new.restype = library.host_kem.restype = c_void_p
        library.pqlizard_status_text.restype = ctypes.c_char_p
        self.handle = c_void_p(
            library.host_new(*self.bus, c_void_p(device.handle), self.fill, polls)
        )
        self.kem = c_void_p(library.host_kem(self.handle))

    def _fill(self, _state, out, length):
        self.random_calls -= 1
        ctypes.memmove(out, self.source.randbytes(length), length)
        return self.random_calls < 0

    def check(self, status):
        if status:
            raise Failed(self.library.pqlizard_status_text(status).decode())

    def attach(self, scheme="rlizard-turbo"):
        sizes = (c_size_t * len(SIZES))()
        self.library.host_sizes(sizes, scheme.encode())
        self.sizes = dict(zip(SIZES, sizes, strict=True))
        self.work = ctypes.create_string_buffer(self.sizes["work"])
        work = self.work, c_size_t(len(self.work))
        self.check(self.library.host_attach(self.handle, scheme.encode(), *work))
        return self

    def _call(self, function, outputs, *inputs):
        sizes = [self.sizes[output] for output in outputs]
        self.outputs = [ctypes.create_string_buffer(b"\xaa" * size, size) for size in sizes]
        arguments = [x for data in (*self.outputs, *inputs) for x in (data, c_size_t(len(data)))]
        self.check(function(self.kem, *arguments))
        return tuple(output.raw for output in self.outputs)

    def keygen(self, seed):
        return self._call(self.library.pqlizard_keygen_from_seed, ("public", "private"), seed)

    def encaps(self, public, coins):
        function = self.library.pqlizard_encaps_from_coins
        return self._call(function, ("shared", "ciphertext"), public, coins)

    def decaps(self, private, ciphertext):
        return self._call(self.library.pqlizard_decaps, ("shared",), ciphertext, private)[0]

    def decaps_prepared(self, private, ciphertext):
        shared = ctypes.create_string_buffer(self.sizes["shared"])
        self.check(self.library.host_decaps_prepared(self.handle, shared, ciphertext, private))
        return shared.raw

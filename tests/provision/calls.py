"""The provisioning calls' types for ctypes, and a memory that stands in for an EEPROM."""

import ctypes as c

from tests.support.library import Read


class Storage(c.Structure):
    _fields_ = (("read", Read), ("write", Read), ("state", c.c_void_p))


class Source(c.Structure):
    _fields_ = (
        ("bytes", c.c_char_p),
        ("read", Read),
        ("state", c.c_void_p),
        ("offset", c.c_size_t),
    )


class Memory:
    """Storage whose power fails after `budget` bytes were written, leaving `torn` in the next."""

    def __init__(self, data):
        self.data = bytearray(data)
        self.budget, self.torn, self.failing_read = None, None, None
        self.reads, self.writes = [], []
        self.storage = Storage(Read(self.read), Read(self.write))

    def read(self, _state, out, offset, length):
        self.reads.append((offset, length))
        if len(self.reads) == self.failing_read or offset + length > len(self.data):
            return 1
        c.memmove(out, bytes(self.data[offset : offset + length]), length)
        return 0

    def write(self, _state, data, offset, length):
        self.writes.append(offset)
        return self.store(offset, c.string_at(data, length))

    def store(self, offset, data):
        if self.budget is not None and self.budget < len(data):
            self.data[offset : offset + self.budget + 1] = data[: self.budget] + bytes([self.torn])
            return 1
        self.data[offset : offset + len(data)] = data
        if self.budget is not None:
            self.budget -= len(data)
        return 0

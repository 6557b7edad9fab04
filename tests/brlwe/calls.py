"""The C calls through ctypes, with a random source that is written in Python."""

import ctypes as c
import random

from tests.support.library import Fill, load

FRESH, ONCE, NONE = range(3)
SUB_PRODUCTS = {
    "schoolbook": 1,
    "karatsuba2": 3,
    "karatsuba3": 6,
    "karatsuba4": 9,
    "karatsuba3_integrated": 6,
}


class Context(c.Structure):
    _fields_ = (
        ("n", c.c_uint),
        ("work", c.c_void_p),
        ("work_bytes", c.c_size_t),
        ("fill", Fill),
        ("state", c.c_void_p),
        ("multiplier", c.c_void_p),
        ("shuffle", c.c_int),
    )


class Brlwe:
    """Each method returns the status and then the outputs, which start out as 0xEE."""

    def __init__(self, n=256, multiplier=None, shuffle=FRESH):
        self.library, self.n = load(), n
        self.source, self.requests, self.failing_request = random.Random(n).randbytes, [], None
        self.work = c.create_string_buffer(7 * n + 63)
        table = multiplier and c.c_char.in_dll(self.library, f"pqlizard_brlwe_{multiplier}")
        address = c.addressof(table) if multiplier else None
        work = c.addressof(self.work), len(self.work)
        self.context = Context(n, *work, Fill(self.fill), None, address, shuffle)

    def fill(self, _state, out, length):
        self.requests.append(length)
        c.memmove(out, self.source(length), length)
        return len(self.requests) == self.failing_request

    def call(self, name, sizes, *inputs):
        outputs = [c.create_string_buffer(b"\xee" * size, size) for size in sizes]
        sized = [x for data in (*outputs, *inputs) for x in (data, c.c_size_t(len(data or b"")))]
        status = getattr(self.library, f"pqlizard_brlwe_{name}")(c.byref(self.context), *sized)
        return status, *(output.raw for output in outputs)

    def keygen(self, coins=None):
        return self.call("keygen", [32 + self.n, self.n // 4], coins)

    def encrypt(self, message, public, coins=None):
        return self.call("encrypt", [2 * self.n], message, public, coins)

    def decrypt(self, ciphertext, private):
        return self.call("decrypt", [self.n // 8], ciphertext, private)

"""Each AVR kernel agrees with the model on random and extreme inputs, in one number of cycles."""

import itertools
import random
import struct
from pathlib import Path

import pytest
from Crypto.Hash import SHAKE256, TurboSHAKE256

import rigs
from model import bits, native
from rigs import avr

CORE = "atmega2560"
PERMUTE, UNPACK, PACK, NOISE, FLOYD, MULTIPLY = range(6)
NEGATIVE = 0x8000
PRINTING = ("bench_put_hex", "bench_puts", "hex_digit")
SRC = rigs.compiler.ROOT / "src"
SOURCES = [
    Path(__file__).parent / "firmware" / "kernels.c",
    *(SRC / "backend" / "avr").glob("*.[cS]"),
    *(SRC / "base" / name for name in ("call.c", "wipe.c")),
    SRC / "backend" / "portable" / "keccak.c",
]


class Kernels:
    """Runs requests, and checks that those of one shape all take the same time."""

    def __init__(self, *flags, interrupted=False):
        defines = ["INTERRUPTS"] if interrupted else []
        self.elf = rigs.build(CORE, SOURCES, defines, flags=flags, library=False)
        self.interrupted = interrupted
        self.profiles = {}

    def __call__(self, kernel, data, count, width=0, drop=0, weight=0, outputs=0):
        request = struct.pack("<6H", kernel, count, width, drop, weight, outputs)
        done = avr.simulate(CORE, self.elf, eeprom=request + data)
        assert done.status == 0
        profile = {k: v for k, v in done.measurements[0].profile.items() if k not in PRINTING}
        if self.interrupted:
            assert any(function.startswith("__vector_") for function in profile)
        else:
            assert self.profiles.setdefault(request, profile) == profile
        return {label: b"".join(parts) for label, parts in done.values().items()}


@pytest.fixture(scope="module")
def run():
    return Kernels()


@pytest.fixture
def rng():
    return random.Random(1)


def dense_form(terms, n):
    polynomial = [0] * n
    for term in terms:
        polynomial[term & ~NEGATIVE] = -1 if term & NEGATIVE else 1
    return polynomial


@pytest.mark.parametrize(("rounds", "xof"), [(24, SHAKE256), (12, TurboSHAKE256)])
def test_keccak_matches_an_independent_library(run, rng, rounds, xof):
    message = rng.randbytes(134)
    expected = xof.new(data=message).read(3 * 136)
    state = (message + b"\x1f\x80").ljust(200, b"\0")
    for block in range(3):
        state = run(PERMUTE, state, rounds)["out"]
        assert state[:136] == expected[136 * block :][:136]


@pytest.mark.parametrize("width", range(1, 13))
def test_unpack(run, rng, width):
    for data in (rng.randbytes(8 * width), b"\xff" * 8 * width):
        assert bits.unpack(run(UNPACK, data, 64, width)["out"], 16) == bits.unpack(data, width)


@pytest.mark.parametrize("width", range(1, 13))
def test_pack_rounds_halves_upward_and_writes_no_further(run, rng, width):
    for drop in {0, max(10 - width, 1), 12 - width, 16 - width}:
        half = 1 << drop >> 1
        edges = [0, 0xFFFF, half, (half - 1) % 2**16, -half % 2**16]
        for values in (edges + [rng.getrandbits(16) for _ in range(59)], [0] * 64):
            rounded = [((value + half) >> drop) % 2**width for value in values]
            out = run(PACK, bits.pack(values, 16), 64, width, drop)["out"]
            assert out == bits.pack(rounded, width) + b"\0"


@pytest.mark.parametrize(("width", "table"), [(4, (2, 6)), (10, native.GAUSS), (12, (407, 2045))])
def test_noise_on_both_sides_of_every_threshold(run, rng, width, table):
    sign = 1 << (width - 1)
    edges = [x + step + s for x in (0, *table) for step in (0, 1) for s in (0, sign)]
    for draws in ((edges * 8)[:64], [rng.getrandbits(width) for _ in range(64)]):
        start = [rng.choice([0, 0xFFFF, 255, 256, 1000]) for _ in draws]
        noise = [sum(t < x % sign for t in table) * (-1 if x & sign else 1) for x in draws]
        data = bits.pack([*table, *start], 16) + bits.pack(draws, width)
        out = run(NOISE, data, 64, width, weight=len(table))["out"]
        assert bits.unpack(out, 16) == [(a + e) % 2**16 for a, e in zip(start, noise, strict=True)]


@pytest.mark.parametrize(("n", "weight"), [(1024, 128), (512, 172)])
def test_floyd_with_no_clash_and_with_nothing_else(run, rng, n, weight):
    length = 2 * weight + (weight + 7) // 8
    for draws in (rng.randbytes(length), bytes(length), b"\xff" * length):
        terms = bits.unpack(run(FLOYD, draws, n, weight=weight)["out"], 16)
        assert dense_form(terms, n) == native.floyd(draws, n, weight)


def operands(rng, n, weight, width):
    """Random ones, then each kind of term alone against the values that carry most."""
    for _ in range(2):
        positions = [0, n - 1, *rng.sample(range(1, n - 1), weight - 2)]
        terms = [position | rng.choice([0, NEGATIVE]) for position in positions]
        yield terms, [rng.getrandbits(width) for _ in range(n)]
    for odd, sign in itertools.product((0, 1), (0, NEGATIVE)):
        terms = [position | sign for position in range(odd, 2 * weight, 2)]
        yield terms, [2**width - 1 if sign else 1] * n


@pytest.mark.parametrize(
    ("n", "weight", "width", "outputs"),
    [(1024, 128, 10, 1024), (1024, 128, 8, 256), (512, 172, 10, 512), (512, 168, 8, 512)],
)
def test_product_and_running_sums(run, rng, n, weight, width, outputs):
    for terms, v in operands(rng, n, weight, width):
        u = dense_form(terms, n)
        data = bits.pack(terms, 16) + bits.pack(v, width)
        got = run(MULTIPLY, data, n, width, weight=weight, outputs=outputs)
        product = [x % 2**width for x in native.multiply(u, v)]
        sums = [(partial - sum(u) // 2) % 1024 for partial in itertools.accumulate(u)]
        assert [x % 2**width for x in bits.unpack(got["out"], 16)] == product[:outputs]
        assert [x % 1024 for x in bits.unpack(got["sums"], 16)] == sums[:outputs]


@pytest.mark.parametrize("level", ["-O0", "-O1", "-O2", "-O3"])
def test_the_c_parts_take_one_time_at_every_optimisation_level(rng, level):
    run = Kernels(level)
    test_floyd_with_no_clash_and_with_nothing_else(run, rng, 1024, 128)
    test_product_and_running_sums(run, rng, 1024, 128, 10, 256)


def test_interrupts_disturb_nothing(rng):
    run = Kernels(interrupted=True)
    test_keccak_matches_an_independent_library(run, rng, 24, SHAKE256)
    test_product_and_running_sums(run, rng, 1024, 128, 10, 256)

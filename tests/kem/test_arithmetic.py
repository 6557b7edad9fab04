"""Each back end's parts, on their hardest inputs."""

import ctypes
import hashlib
import random
from ctypes import byref, c_uint16
from itertools import accumulate

import pytest
from Crypto.Hash import TurboSHAKE128, TurboSHAKE256

from model.bits import pack, unpack
from model.native import floyd, multiply
from tests.kem.conftest import INNER
from tests.support import library
from tests.support.library import buffer

NEGATIVE = 0x8000


def words(values):
    return (c_uint16 * len(values))(*values)


def inner(kem, name, *arguments):
    return getattr(kem.library, f"inner_{name}")(byref(kem.context), *arguments)


def dense(terms, n):
    coefficients = [0] * n
    for term in terms:
        coefficients[term % NEGATIVE] += -1 if term & NEGATIVE else 1
    return coefficients


@pytest.mark.parametrize(
    ("n", "weight", "outputs", "bits"),
    [
        (1024, 128, 1024, 10),
        (1024, 128, 256, 8),
        (1024, 264, 256, 10),
        (1024, 1024, 1024, 10),  # every position, and the largest values in the transform
        (1024, 2, 512, 10),
        (512, 172, 512, 10),
        (512, 512, 256, 8),
    ],
)
def test_the_multiplier_is_exact_on_extreme_operands(turbo, n, weight, outputs, bits):
    source = random.Random(n + weight)
    top, half = 2**bits - 1, weight // 2
    spread = [32 * (i % (n // 32)) + i // (n // 32) for i in range(weight)]  # fills whole blocks
    both_ends = [*range(half), *range(n - half, n)]
    mixed = [p | NEGATIVE * source.getrandbits(1) for p in source.sample(range(n), weight)]
    noise = [source.getrandbits(bits) for _ in range(n)]
    cases = [
        (both_ends, [top] * n),
        ([p | NEGATIVE for p in both_ends], [top] * n),
        (spread, [top // 2 + 1] * n),
        (spread, noise),
        (mixed, [top, 0] * (n // 2)),
        (mixed, noise),
    ]
    for terms, v in cases:
        out, sums, u = words([0] * outputs), words([0] * outputs), dense(terms, n)
        shape = words([n, weight, outputs, bits])
        assert inner(turbo, "multiply", out, sums, words(terms), pack(v, bits), shape) == 0
        assert [x % 2**bits for x in out] == [x % 2**bits for x in multiply(u, v)[:outputs]]
        halves = [partial - sum(u) // 2 for partial in accumulate(u[:outputs])]
        assert [x % 1024 for x in sums] == [x % 1024 for x in halves]


@pytest.mark.parametrize(("n", "weight"), [(1024, 128), (512, 168), (512, 172)])
def test_floyds_sampler_follows_every_chain_of_collisions(turbo, n, weight):
    source = random.Random(weight)

    def draws_for(choose):
        wanted = [choose(n - weight + k) for k in range(weight)]
        return [-(-t * 2**16 // (n - weight + k + 1)) for k, t in enumerate(wanted)]

    cases = [[0] * weight, [0xFFFF] * weight]
    cases.append(draws_for(lambda top: top - 1 if top > n - weight + 1 else 0))  # one long chain
    cases += [draws_for(lambda top: top - source.randrange(20)) for _ in range(40)]
    cases += [draws_for(lambda top: source.choice([5, top - 1, top - 16])) for _ in range(40)]
    cases += [draws_for(lambda top: source.randrange(top + 1)) for _ in range(40)]
    for case in cases:
        stream = pack(case, 16) + source.randbytes(-(-weight // 8))
        terms = ctypes.create_string_buffer(stream, 1024)
        assert inner(turbo, "floyd", terms, n, weight) == 0
        assert dense(unpack(terms.raw[: 2 * weight], 16), n) == floyd(stream, n, weight)


@pytest.mark.parametrize("width", range(1, 13))
@pytest.mark.parametrize("count", [32, 96, 256])
def test_packing_rounds_and_touches_nothing_else(turbo, width, count):
    source = random.Random(width)
    values = [0xFFFF, 0, *(source.getrandbits(16) for _ in range(count - 2))]
    for drop in {0, 2, 12 - width}:
        rounded = [(x + 2**drop // 2 >> drop) % 2**width for x in values]
        packed, out = buffer(count * width // 8 + 32), words([7] * (count + 16))
        inner(turbo, "pack", packed, words(values), count, width, drop)
        assert packed.raw == pack(rounded, width) + b"\xa5" * 32
        inner(turbo, "unpack", out, packed, count, width)
        assert list(out) == rounded + [7] * 16


def test_noise_is_right_for_every_draw(kem, model):
    draws = [x % 2**model.noise_bits for x in range(1024)]
    total, half = words([100] * 1024), 2 ** (model.noise_bits - 1)
    inner(kem, "noise", total, pack(draws, model.noise_bits), 1024)
    sizes = [sum(t < x % half for t in model.noise_table) for x in draws]
    assert list(total) == [
        100 - s if x >= half else 100 + s for s, x in zip(sizes, draws, strict=True)
    ]


@pytest.mark.parametrize(
    ("rate", "rounds", "reference"),
    [
        (168, 24, lambda data: hashlib.shake_128(data).digest(500)),
        (136, 24, lambda data: hashlib.shake_256(data).digest(500)),
        (168, 12, lambda data: TurboSHAKE128.new(data=data).read(500)),
        (136, 12, lambda data: TurboSHAKE256.new(data=data).read(500)),
    ],
)
def test_the_sponge_matches_independent_libraries(turbo, rate, rounds, reference):
    for length in range(2 * rate + 2):
        data, out = random.Random(length).randbytes(length), buffer(500)
        inner(turbo, "xof", out, 500, data, length, rate, rounds)
        assert out.raw == reference(data)


def test_the_decoder_is_centred_exactly_at_its_boundaries(kem, model):
    """Random ciphertexts put the odd number w on each side of both boundaries."""
    source, seen = random.Random(1), set()
    while not seen >= {511, 513, 1535, 1537}:
        seed, ciphertext = source.randbytes(32), source.randbytes(kem.sizes.ciphertext)
        key, message = kem.open("private", kem.keygen(seed)[1]), buffer(kem.sizes.coins)
        assert inner(kem, "decrypt", message, ciphertext, key) == 0
        w = model.decoder_input(seed, ciphertext)
        assert unpack(message.raw, 1) == [513 <= x <= 1535 for x in w]
        seen |= set(w)


@pytest.mark.parametrize("count", [1, 2, 4, 5, 6, 11])
def test_jobs_hashed_side_by_side_match_an_independent_library(count):
    source, built = random.Random(count), library.load(INNER)
    for _ in range(40):
        data = [source.randbytes(8 * source.choice([0, 2, 16, 17, 34, 50])) for _ in range(count)]
        sizes = [source.choice([1, 32, 109, 136]) for _ in data]
        lengths = words([x for pair in zip(sizes, map(len, data), strict=True) for x in pair])
        out = buffer(sum(sizes) + 8)
        if not built.inner_hash_many(out, b"".join(data), lengths, count):
            assert list(library.backends(built)) == ["portable"]  # which hashes one at a time
            return
        wanted = [
            TurboSHAKE256.new(data=data[i] + i.to_bytes(4, "little")).read(sizes[i])
            for i in range(count)
        ]
        assert out.raw == b"".join(wanted) + b"\xa5" * 8

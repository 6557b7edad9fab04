"""The hash, the sampler, the wide rings and the decoder, at their extremes."""

import random
from ctypes import byref, c_size_t

import numpy as np
import pytest

from model import round1, round1_bound
from model.bits import pack
from tests.round1.cases import RINGS, reference_case


def inner(kem, function, *arguments):
    pointers = [a.ctypes if isinstance(a, np.ndarray) else a for a in arguments]
    return getattr(kem.library, f"round1_{function}")(byref(kem.context), *pointers)


@pytest.mark.parametrize("name", ["rlizard-r1-cat5"])
def test_sha512_is_right_at_every_length_of_padding(kem, s):
    data, digest = random.Random(1).randbytes(1000), np.zeros(64, np.uint8)
    for length in [*range(260), 383, 384, 640, 1000]:
        assert inner(kem, "hash", digest, data, c_size_t(length)) == 0
        assert digest.tobytes() == round1.hash_f(s, data[:length])


def test_the_librarys_sampler_bounds_are_the_calculated_ones(fast, s):
    bounds, bound = np.zeros(3, np.uint16), round1_bound.encryption_bound(s)
    inner(fast, "bounds", bounds)
    for_secret, risk = round1_bound.secret_bound(s) if s.ring else (0, 0)
    assert list(bounds) == [bound.per_vector, bound.in_all, for_secret]
    assert max(bound.failure, risk) < 2**-128


def unlucky_integers(s, rng, count):
    """Integers in which a vector's last position turns up in the very last field."""
    width = s.m.bit_length() + 1
    fields = 64 // width
    positions = rng.sample(range(s.m), s.weight_r)
    last = positions.pop()
    positions += rng.choices(positions, k=count * fields - s.weight_r)
    rng.shuffle(positions)
    values = [p + s.m * rng.randrange(4) for p in [*positions, last]]
    return [
        sum(v << width * i for i, v in enumerate(values[k : k + fields]))
        for k in range(0, len(values), fields)
    ]


@pytest.mark.parametrize("unlucky", ["first", "last"])
def test_the_sampler_is_right_on_the_unluckiest_streams_that_it_allows(kem, s, unlucky):
    rng, bound = random.Random(s.name), round1_bound.encryption_bound(s)
    vectors = 1 if s.ring else round1.ROWS
    counts = [-(-s.weight_r // (64 // (s.m.bit_length() + 1)))] * vectors
    for k in range(vectors):
        counts[k] = min(bound.per_vector, counts[k] + bound.in_all - sum(counts))
    assert sum(counts) == bound.in_all
    counts = counts if unlucky == "first" else counts[::-1]
    integers = [i for count in counts for i in unlucky_integers(s, rng, count)]

    terms = np.zeros((vectors, s.weight_r), np.uint16)
    assert inner(kem, "sample", terms, np.array(integers, "<u8")) == 0
    found = np.zeros((vectors, s.m), np.int64)
    np.put_along_axis(found, terms & 0x7FFF, np.where(terms >> 15, -1, 1), axis=1)
    assert (found == round1.sparse_from(iter(integers), s.m, s.weight_r, vectors)).all()


@pytest.mark.parametrize("name", RINGS)
def test_ring_products_are_exact_on_extreme_operands(kem, s):
    rng, n, h, q = np.random.default_rng(1), s.n, s.weight_r, 2**s.log_q
    places = [np.arange(h), np.arange(n - h, n), 2 * np.arange(h), n - 1 - 2 * np.arange(h)]
    values = [np.full(n, x) for x in (q - 1, q - 2, q // 2, 1, 2)] + [rng.integers(0, q, n)]
    for positions in [*places, rng.permutation(n)[:h]]:
        for signs in (np.ones(h, int), -np.ones(h, int), rng.choice([-1, 1], h)):
            u = np.zeros(n)
            u[positions] = signs
            terms = (positions + 0x8000 * (signs < 0)).astype(np.uint16)
            for v in values:
                out, sums = np.zeros((2, n), np.uint16)
                assert inner(kem, "multiply", out, sums, terms, pack(v.tolist(), s.log_q)) == 0
                full = np.append(np.convolve(u, v.astype(float)), 0)
                assert not ((out - full[:n] + full[n:]) % q).any()
            assert not ((sums - np.cumsum(u) + u.sum() / 2) % q).any()


def test_the_decoder_is_the_centred_one(kem, s):
    """Random ciphertexts put many values on a boundary, where the reference's decoder differs."""
    case, rng, differs = reference_case(s.name), np.random.default_rng(2), False
    secret, key = round1.parse_secret(s, case.sk)[0], kem.open("private", case.sk + case.pk)
    for _ in range(12):
        stored = rng.integers(0, 2 ** (s.log_q - 2), len(case.ct)) << (18 - s.log_q)
        ciphertext = stored.astype(">u2").tobytes()[:: 2 if s.log_q == 10 else 1][: len(case.ct)]
        message = np.zeros(s.message_bytes, np.uint8)
        assert inner(kem, "decrypt", message, ciphertext, key) == 0
        assert message.tobytes() == round1.decrypt(s, secret, ciphertext, centred=True)
        differs |= message.tobytes() != round1.decrypt(s, secret, ciphertext, centred=False)
    assert differs

"""The built-in primitives against hashlib and cryptography, in each form that a host can run."""

import ctypes as c
import hashlib
import random

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from tests.channel.parties import size, sized, spoiled
from tests.support import native

FORMS = {
    "default": [],
    "32-bit": ["-DPQLIZARD_BACKEND_PORTABLE", "-DPQLIZARD_POLY1305_NARROW"],
}
SOURCES = (
    "channel/symmetric/*.c",
    "base/wipe.c",
    "base/mask.c",
    "backend/avx2/cpu.c",
    "backend/avx2/sha256.c",
    "backend/avx2/chacha20.c",
)
LENGTHS = [*range(200), 511, 512, 513, 1023, 1024, 1216, 4099, 70_001]


@pytest.fixture(scope="module", params=FORMS)
def lib(request, tmp_path_factory):
    output = tmp_path_factory.mktemp("symmetric") / "symmetric.so"
    sources = [path for pattern in SOURCES for path in (native.ROOT / "src").glob(pattern)]
    flags = *native.COMMON, *native.INCLUDES, *native.PLAIN, *FORMS[request.param]
    native.run("gcc", *flags, "-shared", *sources, "-o", output)
    library = c.CDLL(output)
    library.pqlizard_aead_decrypt.restype = c.c_bool
    return library


def test_sha256_matches_hashlib_however_the_input_is_cut(lib):
    rng = random.Random(1)
    for length in LENGTHS:
        data = rng.randbytes(length)
        state, digest = c.create_string_buffer(104), c.create_string_buffer(32)
        cuts = sorted(rng.randint(0, length) for _ in range(length % 4))
        lib.pqlizard_sha256_start(state)
        for start, end in zip([0, *cuts], [*cuts, length], strict=True):
            lib.pqlizard_sha256_update(state, *sized(data[start:end]))
        lib.pqlizard_sha256_finish(digest, state)
        assert digest.raw == hashlib.sha256(data).digest()
        assert not any(state.raw)


@pytest.mark.slow
def test_sha256_counts_past_32_bits(lib):
    state, digest = c.create_string_buffer(104), c.create_string_buffer(32)
    piece, expected = bytes(2**20 + 1), hashlib.sha256()
    lib.pqlizard_sha256_start(state)
    for _ in range(512):
        lib.pqlizard_sha256_update(state, *sized(piece))
        expected.update(piece)
    lib.pqlizard_sha256_finish(digest, state)
    assert digest.raw == expected.digest()


def test_aead_matches_cryptography_and_works_in_place(lib):
    rng = random.Random(2)
    for length in LENGTHS:
        key, nonce, aad, data = (rng.randbytes(n) for n in (32, 12, length * 7 % 50, length))
        out = c.create_string_buffer(length + 16)
        lib.pqlizard_aead_encrypt(out, key, nonce, *sized(aad), *sized(data))
        assert out.raw == ChaCha20Poly1305(key).encrypt(nonce, data, aad)
        assert lib.pqlizard_aead_decrypt(out, key, nonce, *sized(aad), out, size(length))
        assert out[:length] == data


def test_aead_writes_nothing_for_a_wrong_tag(lib):
    key, nonce = bytes(range(32)), bytes(12)
    for bad in spoiled(ChaCha20Poly1305(key).encrypt(nonce, b"a secret reading", b"")):
        out = c.create_string_buffer(32)
        if len(bad) >= 16:
            length = size(len(bad) - 16)
            assert not lib.pqlizard_aead_decrypt(out, key, nonce, None, size(0), bad, length)
            assert not any(out.raw)


def test_poly1305_is_exact_at_its_extremes(lib):
    """A key from ChaCha20 never gives the largest limbs, or a sum within a few units of p."""
    rng, p, clamp = random.Random(3), 2**130 - 5, 0x0FFFFFFC0FFFFFFC0FFFFFFC0FFFFFFF
    cases = [(1, [2**128 - 1, 2**128 - k]) for k in range(1, 12)]
    cases += [(2, [2**128 - k]) for k in range(1, 6)]
    edges = [0, 1, 2**128 - 1, 2**128 - 5, 2**64 - 1, 2**127]
    for _ in range(3000):
        r = clamp & rng.choice([*edges, rng.getrandbits(128)])
        cases.append((r, rng.choices([*edges, rng.getrandbits(128)], k=rng.randrange(9))))
    for r, blocks in cases:
        expected = 0
        for block in blocks:
            expected = (expected + block + 2**128) * r % p
        state, total = c.create_string_buffer(64), c.create_string_buffer(16)
        lib.pqlizard_poly1305_start(state, r.to_bytes(16, "little"))
        data = b"".join(block.to_bytes(16, "little") for block in blocks)
        lib.pqlizard_poly1305_blocks(state, data, size(len(blocks)))
        lib.pqlizard_poly1305_finish(total, state)
        assert int.from_bytes(total.raw, "little") == expected % 2**128

import ctypes
import hashlib
import random
from pathlib import Path

import pytest

from model import brlwe as model
from tests.brlwe import calls
from tests.brlwe.calls import Brlwe
from tests.support import native
from tests.support.library import Fill, Status

HERE = Path(__file__).parent
SIZES = [256, 512]


def inputs(n):
    """The coins of key generation, the coins of encryption, and a message."""
    stream = hashlib.shake_128(b"brlwe").digest(32 + 3 * n // 4)
    return stream[: -n // 2], stream[-n // 2 : -n // 8], stream[-n // 8 :]


@pytest.mark.parametrize(
    ("n", "digest"),
    [(256, "ead9ddcecf45c29503dd723bcc1d0467"), (512, "40358ef26c30d3ee60d4d50b1c8d1df4")],
)
def test_keys_and_ciphertexts_are_frozen(n, digest):
    brlwe, (coins, errors, message) = Brlwe(n), inputs(n)
    _, public, private = brlwe.keygen(coins)
    _, ciphertext = brlwe.encrypt(message, public, errors)
    assert hashlib.sha256(public + private + ciphertext).hexdigest()[:32] == digest


@pytest.mark.parametrize("shuffle", [calls.FRESH, calls.ONCE, calls.NONE])
@pytest.mark.parametrize("multiplier", calls.SUB_PRODUCTS)
@pytest.mark.parametrize("n", SIZES)
def test_calls_agree_with_the_model(n, multiplier, shuffle):
    brlwe, (coins, errors, message) = Brlwe(n, multiplier, shuffle), inputs(n)
    public, private = model.keygen(n, coins)
    ciphertext = model.encrypt(n, public, message, errors)
    assert brlwe.keygen(coins) == (Status.OK, public, private)
    assert brlwe.encrypt(message, public, errors) == (Status.OK, ciphertext)
    assert brlwe.decrypt(ciphertext, private) == (Status.OK, message)
    assert not any(brlwe.work.raw)


@pytest.mark.parametrize("n", SIZES)
def test_decoder_has_the_models_boundaries_around_the_keys_own_mean(n):
    brlwe, rng = Brlwe(n), random.Random(3)
    for private in [bytes(n // 4), b"\xff" * (n // 4), *(rng.randbytes(n // 4) for _ in range(4))]:
        means = model.doubled_noise_mean(n, private)
        for offset in (63, 64, 65, 191, 192, 193):
            ciphertext = bytes(n) + bytes((mean // 2 + offset) % 256 for mean in means)
            assert brlwe.decrypt(ciphertext, private) == (
                Status.OK,
                model.decrypt(n, private, ciphertext),
            )


def test_the_models_mean_is_the_mean_of_the_noise():
    """Noise is affine in the coins, so coins and their complement average to its mean."""
    n, (coins, errors, _) = 256, inputs(256)
    public, private = model.keygen(n, coins)
    r2, total = model.binaries(private, n)[1], [0] * n
    for each in (errors, bytes(byte ^ 0xFF for byte in errors)):
        c = model.encrypt(n, public, bytes(n // 8), each)
        total = list(map(sum, zip(total, model.multiply(r2, list(c[:n])), c[n:], strict=True)))
    assert [x % 256 for x in total] == [x % 256 for x in model.doubled_noise_mean(n, private)]


@pytest.mark.slow
@pytest.mark.parametrize("n", SIZES)
def test_every_multiplier_equals_the_schoolbook_product_under_many_shuffles(tmp_path, n):
    program = native.build(tmp_path / "products", HERE / "products.c", flags=native.SANITIZED)
    assert int(native.run(program, n, 500)) == 5 * 500


@pytest.mark.slow
def test_no_secret_steers_a_branch_or_an_address(tmp_path):
    program = native.build(tmp_path / "taint", HERE / "taint.c")
    native.run("valgrind", "-q", "--error-exitcode=9", program)
    with pytest.raises(AssertionError, match="depends on uninitialised"):
        native.run("valgrind", "-q", "--error-exitcode=9", program, "planted")


@pytest.mark.parametrize(("multiplier", "sub_products"), calls.SUB_PRODUCTS.items())
def test_each_sub_product_draws_its_own_permutation(multiplier, sub_products):
    for shuffle, expected in [(calls.FRESH, sub_products), (calls.ONCE, 1), (calls.NONE, 0)]:
        brlwe = Brlwe(256, multiplier, shuffle)
        brlwe.source = lambda length: b"\xff" * length  # never rejected
        assert brlwe.decrypt(bytes(512), bytes(64))[0] == Status.OK
        assert len(brlwe.requests) == expected


def operations(brlwe):
    coins, _, message = inputs(brlwe.n)
    public, private = model.keygen(brlwe.n, coins)
    return [
        brlwe.keygen,
        lambda: brlwe.encrypt(message, public),
        lambda: brlwe.decrypt(public[32:] * 2, private),
    ]


def fails_cleanly(operation, status):
    found, *outputs = operation()
    return found == status and not any(b"".join(outputs))


def test_a_source_that_fails_at_any_request_gives_an_error_and_no_output():
    brlwe = Brlwe(256, "karatsuba3")
    brlwe.source = lambda length: b"\xff" * length
    for operation, requests in zip(operations(brlwe), [7, 13, 6], strict=True):
        for brlwe.failing_request in range(1, requests + 1):
            brlwe.requests.clear()
            assert fails_cleanly(operation, Status.RANDOM)
            assert len(brlwe.requests) == brlwe.failing_request
            assert not any(brlwe.work.raw)


def test_a_missing_or_stuck_source_gives_an_error():
    stuck, missing = Brlwe(), Brlwe()
    stuck.source, missing.context.fill = bytes, Fill()
    for operation in operations(stuck) + operations(missing):
        assert fails_cleanly(operation, Status.RANDOM)


def test_a_small_work_area_is_an_error_and_is_not_overrun():
    brlwe = Brlwe(256, "karatsuba3")
    for operation in operations(brlwe):
        for brlwe.context.work_bytes in range(0, 1200, 50):
            ctypes.memset(brlwe.work, 0xEE, len(brlwe.work))
            assert fails_cleanly(operation, Status.WORK)
            assert set(brlwe.work.raw[brlwe.context.work_bytes :]) == {0xEE}


@pytest.mark.parametrize(
    ("name", "outputs", "given"),
    [("keygen", [288, 64], [96]), ("encrypt", [512], [32, 288, 96]), ("decrypt", [32], [512, 64])],
)
def test_any_wrong_length_is_an_error(name, outputs, given):
    def status(sizes):
        data = [random.Random(size).randbytes(size) for size in sizes[len(outputs) :]]
        return Brlwe().call(name, sizes[: len(outputs)], *data)[0]

    right = outputs + given
    assert status(right) == Status.OK
    for i, size in enumerate(right):
        for wrong in (0, size - 1, size + 1):
            assert status([*right[:i], wrong, *right[i + 1 :]]) == Status.LENGTH


def test_an_unknown_size_or_shuffle_is_an_error():
    assert Brlwe(1024).keygen()[0] == Status.ARGUMENT
    assert Brlwe(shuffle=3).keygen()[0] == Status.ARGUMENT


@pytest.mark.parametrize("blank", [b"\0", b"\xff"])
def test_a_blank_public_key_is_refused(blank):
    assert fails_cleanly(lambda: Brlwe().encrypt(bytes(32), blank * 288), Status.BLANK_KEY)

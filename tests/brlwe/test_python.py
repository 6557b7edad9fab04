import random

import pytest

import pqlizard
from model import brlwe as model
from pqlizard.research import brlwe


@pytest.fixture(params=brlwe.SIZES)
def key(request):
    n = request.param
    return brlwe.PrivateKey.from_private_bytes(random.Random(n).randbytes(32 + n // 4))


def encrypt_block(key, block, seed=0):
    """By the model, with seeded coins: at n = 512 fresh ones would fail now and then."""
    coins = random.Random(seed).randbytes(3 * key.n // 8)
    return model.encrypt(key.n, key.public_key().public_bytes_raw(), block, coins)


def test_messages_of_every_length_come_back():
    key = brlwe.PrivateKey.generate()
    public = key.public_key()
    for length in range(public.max_message_size + 1):
        for byte in (b"\0", b"\x80", b"x"):
            assert key.decrypt(public.encrypt(byte * length)) == byte * length
    assert public.encrypt(bytearray(b"same")) != public.encrypt(memoryview(b"same"))


def test_keys_and_blocks_are_the_models(key):
    public, private = model.keygen(key.n, key.private_bytes_raw())
    assert brlwe.PublicKey.from_public_bytes(public) == key.public_key()
    assert key.decrypt(encrypt_block(key, model.checked_block(key.n, b"21.5 C"))) == b"21.5 C"
    blocks = {model.decrypt(key.n, private, key.public_key().encrypt(b"21.5 C")) for _ in range(3)}
    assert model.checked_block(key.n, b"21.5 C") in blocks


def test_the_checked_block_is_frozen():
    assert model.checked_block(256, b"21.5 C") == b"21.5 C\x80" + bytes(17) + bytes.fromhex(
        "9b1c4f71cf308625"
    )


def test_any_wrong_bit_raises_and_gives_no_bytes(key):
    good = encrypt_block(key, model.checked_block(key.n, b"21.5 C"))
    for i in range(key.n, 2 * key.n):
        with pytest.raises(brlwe.DecryptionError):
            key.decrypt(good[:i] + bytes([good[i] ^ 0x80]) + good[i + 1 :])


def test_a_real_decryption_failure_raises():
    key = brlwe.PrivateKey.from_private_bytes(bytes(range(32)) + b"\xff" * 128)  # fails most often
    outcomes = set()
    for _ in range(20_000):
        try:
            outcomes.add(key.decrypt(key.public_key().encrypt(b"21.5 C")))
        except brlwe.DecryptionError:
            outcomes.add("error")
        if len(outcomes) > 1:
            break
    assert outcomes == {b"21.5 C", "error"}


def test_another_key_raises(key):
    with pytest.raises(brlwe.DecryptionError):
        key.decrypt(brlwe.PrivateKey.generate(key.n).public_key().encrypt(b""))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda key: key.public_key().encrypt(bytes(key.n // 8 - 8)), "carries at most"),
        (lambda key: key.decrypt(bytes(2 * key.n - 1)), "ciphertext for this key has"),
        (lambda key: brlwe.PublicKey.from_public_bytes(bytes(key.n)), "has 288 or 544 bytes"),
        (lambda key: brlwe.PrivateKey.from_private_bytes(b""), "has 96 or 160 bytes"),
        (lambda key: brlwe.PrivateKey.generate(1024), "256 or 512"),
        (lambda key: brlwe.PublicKey.from_public_bytes(bytes(288)).encrypt(b""), "blank"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(key, call, message):
    with pytest.raises(pqlizard.Error, match=message) as caught:
        call(key)
    assert isinstance(caught.value, ValueError)


def test_a_private_key_does_not_show_itself(key):
    assert repr(key) == f"PrivateKey(n={key.n})"


def test_no_kem_can_select_it():
    assert not [scheme for scheme in pqlizard.schemes() if "brlwe" in scheme.name]
    with pytest.raises(ValueError, match="unknown scheme"):
        pqlizard.PrivateKey.generate("brlwe256")

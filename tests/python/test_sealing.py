"""The Python calls. tests/channel tests the format itself."""

import mmap
import random

import pytest

import pqlizard
from model import seal as model
from pqlizard import sealing

SEED = bytes(range(32))
KEY = pqlizard.PrivateKey.from_seed_bytes(SEED)
PUBLIC = KEY.public_key()
AGREED = {"info": b"greenhouse", "aad": b"7", "psk": bytes(range(1, 33)), "psk_id": b"batch 12"}


@pytest.mark.parametrize("agreed", [{}, AGREED], ids=["base", "psk"])
@pytest.mark.parametrize("size", [0, 16, 65_537, 5_000_001])
def test_the_model_agrees_both_ways(agreed, size):
    message = random.Random(size).randbytes(size)
    assert model.unseal(SEED, pqlizard.seal(PUBLIC, message, **agreed), **agreed) == message
    theirs = model.seal(PUBLIC.public_bytes_raw(), message, SEED, **agreed)
    assert pqlizard.unseal(KEY, theirs, **agreed) == message


def test_every_truncation_and_flipped_byte_is_refused():
    sealed = pqlizard.seal(PUBLIC, b"21.5 C")
    for i in range(len(sealed)):
        for spoiled in (sealed[:i], sealed[:i] + bytes([sealed[i] ^ 1]) + sealed[i + 1 :]):
            with pytest.raises(pqlizard.InputError, match=r"cut short|damaged"):
                pqlizard.unseal(KEY, spoiled)


@pytest.mark.parametrize("field", AGREED)
def test_both_sides_must_agree(field):
    sealed = pqlizard.seal(PUBLIC, b"21.5 C", **AGREED)
    with pytest.raises(pqlizard.AuthenticationError):
        pqlizard.unseal(KEY, sealed, **{**AGREED, field: AGREED[field] + b"!"})


@pytest.mark.parametrize(
    ("psk", "psk_id"),
    [(SEED, None), (SEED, b""), (None, b"id"), (SEED[1:], b"id"), (b"", b"id"), (b"", None)],
)
def test_half_a_psk_never_falls_back_to_the_base_mode(psk, psk_id):
    with pytest.raises(pqlizard.InputError, match="PSK needs"):
        pqlizard.seal(PUBLIC, b"", psk=psk, psk_id=psk_id)


def test_buffers_serve_as_bytes_and_are_released():
    message = bytearray(b"21.5 C")
    sealed = bytearray(pqlizard.seal(PUBLIC, message, info=memoryview(b"i")))
    assert pqlizard.unseal(KEY, sealed, info=b"i") == message
    with pytest.raises(TypeError):
        pqlizard.seal(PUBLIC, message, psk="text")
    message.clear()  # An unreleased buffer could not be resized.
    sealed.clear()


def test_a_message_past_the_limit_is_refused_untouched():
    assert sealing.MAX_BYTES == 1 << 30
    with mmap.mmap(-1, sealing.MAX_BYTES + sealing.OVERHEAD + 1) as huge:
        with pytest.raises(pqlizard.InputError, match="at most"):
            pqlizard.seal(PUBLIC, huge)
        with pytest.raises(pqlizard.InputError, match="at most"):
            pqlizard.unseal(KEY, huge)


def test_a_key_of_the_wrong_kind_or_scheme_is_named():
    with pytest.raises(TypeError, match="PublicKey, not PrivateKey"):
        pqlizard.seal(KEY, b"")
    with pytest.raises(TypeError, match="PrivateKey, not PublicKey"):
        pqlizard.unseal(PUBLIC, bytes(2000))
    with pytest.raises(pqlizard.InputError, match="not for rlizard128"):
        pqlizard.seal(pqlizard.PrivateKey.generate("rlizard128").public_key(), b"")

"""The key exchange through each kind of call, against the model."""

import random

import pytest

from tests.support.library import buffer, reader, writer


def flipped(data, bit):
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


@pytest.mark.parametrize("case", range(2))
def test_every_kind_of_key_agrees_with_the_model(kem, model, case):
    source = random.Random(case)
    seed, coins = source.randbytes(32), source.randbytes(kem.sizes.coins)
    public, private = kem.keygen(seed)
    assert private == model.private_key(seed)
    assert private.endswith(public)
    shared, ciphertext = model.encaps(public, coins)
    forged = flipped(ciphertext, source.randrange(8 * len(ciphertext)))
    rejected = model.decaps(seed, public, forged)
    assert rejected != shared

    def forms(kind, key):
        sources = [(given, prepare) for given in (key, reader(key)) for prepare in (False, True)]
        return [key, *(kem.open(kind, *source) for source in sources)]

    for key in forms("public", public):
        assert kem.encaps(key, coins) == (shared, ciphertext)
    for key in forms("private", private):
        assert kem.decaps(key, ciphertext) == shared
        assert kem.decaps(key, forged) == rejected


def test_writers_get_the_same_bytes_as_buffers(kem):
    seed, coins = bytes(32), bytes(kem.sizes.coins)
    public, secret, ciphertext, shared = bytearray(), bytearray(), bytearray(), buffer(32)
    kem.call("keygen_to", writer(public), writer(secret), seed)
    assert (public, secret + public) == kem.keygen(seed)
    kem.call("encaps_to", shared, writer(ciphertext), kem.open("public", bytes(public)), coins)
    assert (shared.raw, ciphertext) == kem.encaps(bytes(public), coins)


def test_any_bytes_are_a_ciphertext(kem, model):
    public, private = kem.keygen(bytes(32))
    for ciphertext in (bytes(kem.sizes.ciphertext), b"\xff" * kem.sizes.ciphertext):
        assert kem.decaps(private, ciphertext) == model.decaps(bytes(32), public, ciphertext)


def test_a_change_to_any_byte_of_a_ciphertext_is_rejected(turbo):
    public, private = turbo.keygen(bytes(32))
    shared, ciphertext = turbo.encaps(public, bytes(32))
    key = turbo.open("private", private, prepare=True)
    keys = {turbo.decaps(key, flipped(ciphertext, 8 * i + i % 8)) for i in range(len(ciphertext))}
    assert len(keys - {shared}) == len(ciphertext)


@pytest.mark.slow
@pytest.mark.parametrize("open_kem", ["default"], indirect=True)
def test_a_change_to_any_bit_of_a_public_key_changes_the_shared_key(kem):
    public, _ = kem.keygen(bytes(32))
    coins = bytes(kem.sizes.coins)
    keys = [public, *(flipped(public, bit) for bit in range(8 * len(public)))]
    assert len({kem.encaps(key, coins)[0] for key in keys}) == len(keys)


def test_a_reader_sees_forward_passes_that_no_secret_changes(kem):
    seen = []
    for case in range(3):
        public, private = kem.keygen(bytes([case]) * 32)
        _, ciphertext = kem.encaps(public, bytes([case]) * kem.sizes.coins)
        seen.append([])
        key = kem.open("private", reader(private, seen[-1]))
        kem.decaps(key, flipped(ciphertext, 0) if case else ciphertext)
    assert seen[0] == seen[1] == seen[2]
    position = None
    for offset, length in seen[0]:
        assert offset in (position, 0, 64)  # goes on, or starts at the secret or the public part
        position = offset + length

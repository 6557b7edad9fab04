"""Sealed messages: the model, pyhpke, and what is refused."""

import ctypes as c
import random
from types import SimpleNamespace

import pyhpke
import pytest
from pyhpke.kdf import KDF

from model import seal as model
from tests.channel.parties import Options, Party, RefusedError, Status, lib, size, sized, spoiled
from tests.support.library import writer

PSK = {"psk": bytes(range(32)), "psk_id": b"batch 12"}
OPTIONS = [{}, {"info": b"greenhouse", "aad": b"topic"}, PSK, {"info": bytes(200), **PSK}]


@pytest.fixture
def party():
    return Party("gateway")


class Kem(pyhpke.KEMInterface):
    """The model's KEM, for pyhpke. A private key is its seed."""

    id = SimpleNamespace(value=0xFF01)

    def encap(self, pkr, sks=None, eks=None):
        return model.KEM.encaps(pkr, random.Random(pkr).randbytes(32))

    def decap(self, enc, skr, pks=None):
        return model.KEM.decaps(skr, model.KEM.keygen(skr), enc)


@pytest.mark.parametrize("options", OPTIONS)
def test_pyhpke_agrees_both_ways(party, options):
    stock = pyhpke.CipherSuite.new(
        pyhpke.KEMId.DHKEM_X25519_HKDF_SHA256,
        pyhpke.KDFId.HKDF_SHA256,
        pyhpke.AEADId.CHACHA20_POLY1305,
    )
    suite = pyhpke.CipherSuite(Kem(), stock.kdf, stock.aead)
    aad, setup = options.get("aad", b""), {k: v for k, v in options.items() if k != "aad"}

    enc, sender = suite.create_sender_context(party.public, **setup)
    assert party.unseal(enc + sender.seal(b"theirs", aad), **options) == b"theirs"
    sealed = party.seal(b"ours", **options)
    recipient = suite.create_recipient_context(sealed[:1216], party.seed, **setup)
    assert recipient.open(sealed[1216:], aad) == b"ours"


@pytest.mark.parametrize("options", OPTIONS)
def test_c_and_the_model_agree(party, options):
    for message in (b"", random.Random(1).randbytes(1500)):
        sealed = party.seal(message, coins=bytes(range(32)), **options)
        assert sealed == model.seal(party.public, message, bytes(range(32)), **options)
        assert party.unseal(sealed, **options) == message
    assert model.unseal(party.seed, sealed, **options) == message


def test_derived_seed_matches_the_model_and_pyhpkes_labelled_kdf():
    ikm, seed = bytes(range(40)), c.create_string_buffer(32)
    kdf = KDF(pyhpke.KDFId.HKDF_SHA256, b"KEM\xff\x01")
    expected = kdf.labeled_expand(kdf.labeled_extract(b"", b"dkp_prk", ikm), b"sk", b"", 32)
    assert lib().pqlizard_seal_derive_seed(seed, *sized(ikm)) == Status.OK
    assert seed.raw == expected == model.derive_seed(ikm)
    assert lib().pqlizard_seal_derive_seed(seed, *sized(ikm[:31])) == Status.LENGTH


def test_every_truncation_and_flipped_byte_is_refused(party):
    for bad in spoiled(party.seal(b"21.5 C")):
        with pytest.raises(RefusedError, match="LENGTH" if len(bad) < 1232 else "AUTHENTICATION"):
            party.unseal(bad)


@pytest.mark.parametrize("field", ["key", "info", "aad", "psk", "psk_id", "mode"])
def test_anything_that_differs_is_refused(party, field):
    options = {"info": b"i", "aad": b"a", **PSK}
    sealed = party.seal(b"21.5 C", **options)
    if field == "key":
        party = Party("other")
    elif field == "mode":
        del options["psk"], options["psk_id"]
    else:
        options[field] += b"!"
    with pytest.raises(RefusedError, match="AUTHENTICATION"):
        party.unseal(sealed, **options)


@pytest.mark.parametrize(
    "options",
    [{"psk": PSK["psk"]}, {"psk_id": b"id"}, {**PSK, "psk": bytes(31)}, {"psk": b""}],
)
def test_weak_or_half_given_psk_is_refused(party, options):
    with pytest.raises(RefusedError, match="PSK"):
        party.seal(b"", **options)
    with pytest.raises(RefusedError, match="PSK"):
        party.unseal(party.seal(b""), **options)


def test_limit_other_schemes_and_failed_randomness_are_refused(party):
    length = 2**30 + 1  # refused before either buffer is touched
    buffers = b"", size(length + 1232), b"", size(length)
    assert lib().pqlizard_seal(party.kem, *buffers, party.public_key, None) == Status.LIMIT
    party.fail_draw(1)
    with pytest.raises(RefusedError, match="RANDOM"):
        party.seal(b"")
    c.c_void_p.from_buffer(party.kem).value = c.addressof(
        c.c_char.in_dll(lib(), "pqlizard_rlizard128")
    )
    with pytest.raises(RefusedError, match="ARGUMENT"):
        party.seal(b"")


def test_sealing_and_opening_in_place(party):
    sealed = c.create_string_buffer(bytes(1216) + b"21.5 C" + bytes(16), 1238)
    message = c.byref(sealed, 1216), size(6)
    assert not lib().pqlizard_seal(party.kem, *sized(sealed), *message, party.public_key, None)
    assert party.unseal(sealed.raw) == b"21.5 C"
    assert not lib().pqlizard_unseal(party.kem, *message, *sized(sealed), party.key, None)
    assert sealed[1216:1222] == b"21.5 C"


def seal_to(party, room, capacity=22):
    """Streams a reading to a writer that fails once it is given more than `room` bytes."""
    output = bytearray()
    message = *sized(c.create_string_buffer(b"21.5 C", capacity)), size(6)
    party.script(bytes(32))
    status = lib().pqlizard_seal_to(
        party.kem, writer(output, room), *message, party.public_key, Options.of(**PSK)
    )
    return status, output


def test_streaming_gives_the_same_bytes_and_reports_a_failed_writer(party):
    assert seal_to(party, 1238) == (Status.OK, party.seal(b"21.5 C", bytes(32), **PSK))
    assert seal_to(party, 100)[0] == seal_to(party, 1237)[0] == Status.WRITE
    assert seal_to(party, 1238, capacity=21) == (Status.LENGTH, b"")

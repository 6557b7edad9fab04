"""The C against the model, both ways."""

import ctypes
import hashlib
import random

import pytest
from Crypto.Hash import TurboSHAKE256

from model import round1
from tests.round1.cases import SEED, model_keys, reference_case
from tests.support.library import RefusedError, Status, reader, writer

# Each is the start of SHA-256(private key from SEED). Users may store a seed in place of a key.
FROZEN = {
    "rlizard-r1-cat1": "f50fc0433265f3083a1c5aeecd2bc4c1",
    "rlizard-r1-cat3-n1024": "c57c1bb984939c62911fd51313e9f96b",
    "rlizard-r1-cat3-n2048": "04d7e9e870b1d2e2e7340e2fcb256d9c",
    "rlizard-r1-cat5": "bdf859834573e929f5dc86222f98c3fb",
    "lizard-r1-n536": "c6c3f0a932c429713fad0e76dc3ab31d",
    "lizard-r1-n663": "1f705925b94cbfe9a36c8a50ddc398bf",
    "lizard-r1-n816": "981a35d8371e15ed4e57c6f108b9ad83",
    "lizard-r1-n952": "0a243dfe3f2833e2b1a63d6977ab23a9",
    "lizard-r1-n1088": "d18b6c07b6b824de6a31b355e5648977",
    "lizard-r1-n1300": "747f641ab17d1d2c68335f1d2f12fb96",
}


def test_keys_from_a_seed_are_the_models_and_never_change(kem, name):
    public, secret = model_keys(name)
    assert kem.keygen(SEED) == (public, secret + public)
    assert hashlib.sha256(secret + public).hexdigest().startswith(FROZEN[name])


def test_the_references_keys_give_its_ciphertext_and_shared_key(kem, name):
    case = reference_case(name)
    assert kem.encaps(case.pk, case.message) == (case.ss, case.ct)
    assert kem.decaps(case.sk + case.pk, case.ct) == case.ss


def test_our_keys_work_with_the_model(kem, name):
    s, rng = round1.SETS[name], random.Random(name)
    for _ in range(12 if s.ring else 1):
        public, private = kem.keygen(rng.randbytes(32))
        message = rng.randbytes(s.message_bytes)
        shared, ciphertext = round1.encaps(s, public, message)
        assert kem.encaps(public, message) == (shared, ciphertext)
        assert kem.decaps(private, ciphertext) == round1.decaps(s, private, ciphertext) == shared


def test_an_altered_ciphertext_gives_the_references_rejection_key(kem, name):
    s, case = round1.SETS[name], reference_case(name)
    private, body = case.sk + case.pk, len(case.ct) - s.shared_bytes
    t = round1.parse_secret(s, private)[1]
    # The top of c1, the lowest bit of c2 (padding, but for q = 2^10), and the tag.
    for offset, change in [(0, 0x80), (body - 1, 1), (len(case.ct) - 1, 0x10)]:
        altered = bytearray(case.ct)
        altered[offset] ^= change
        assert kem.decaps(private, bytes(altered)) == round1.hash_f(s, bytes(altered) + t)
    noise = random.Random(name).randbytes(len(case.ct))
    assert kem.decaps(private, noise) == round1.decaps(s, private, noise)


def test_prepared_keys_give_the_same_bytes(kem, name):
    case = reference_case(name)
    public = kem.open("public", case.pk, prepare=True)
    assert kem.encaps(public, case.message) == (case.ss, case.ct)
    assert kem.decaps(kem.open("private", case.sk + case.pk, prepare=True), case.ct) == case.ss


def test_keys_stream_out(fast, name):
    public, secret = bytearray(), bytearray()
    fast.call("keygen_to", writer(public), writer(secret), SEED)
    assert (public, secret) == model_keys(name)


def test_encapsulation_reads_a_streamed_key_once_and_in_order(fast, name):
    case, reads = reference_case(name), []
    key = fast.open("public", reader(case.pk, reads))
    reads.clear()
    shared, ciphertext = ctypes.create_string_buffer(len(case.ss)), bytearray()
    fast.call("encaps_to", shared, writer(ciphertext), key, case.message)
    assert (shared.raw, ciphertext) == (case.ss, case.ct)
    ends = [offset + length for offset, length in reads]
    assert [offset for offset, _ in reads] + [len(case.pk)] == [0, *ends]
    assert fast.decaps(fast.open("private", reader(case.sk + case.pk)), case.ct) == case.ss


def test_a_failing_reader_or_writer_is_an_error(fast, name):
    case = reference_case(name)
    with pytest.raises(RefusedError) as refusal:
        fast.open("private", reader(case.sk + case.pk, fail_at=len(case.pk) // 2))
    assert refusal.value.status == Status.READ
    with pytest.raises(RefusedError) as refusal:
        fast.call("keygen_to", writer(bytearray(), len(case.pk) // 2), writer(bytearray()), SEED)
    assert refusal.value.status == Status.WRITE


def test_the_fingerprint_hashes_the_key_and_its_set(fast, name):
    case = reference_case(name)
    fingerprint = ctypes.create_string_buffer(32)
    fast.call("fingerprint", ctypes.byref(fingerprint), fast.open("public", case.pk))
    assert fingerprint.raw == TurboSHAKE256.new(data=case.pk + bytes([round1.SETS[name].id])).read(
        32
    )


@pytest.mark.slow
def test_any_smaller_work_area_gives_the_right_answer_or_says_so(fast, name):
    case = reference_case(name)
    assert fast.sizes.work <= 256 * 1024
    private = case.sk + case.pk
    for size in range(
        0, fast.sizes.work, fast.sizes.work // (200 if round1.SETS[name].ring else 12)
    ):
        fast.context.work_bytes = size
        for operation, expected in [
            (lambda: fast.keygen(SEED)[0], model_keys(name)[0]),
            (lambda: fast.decaps(private, case.ct), case.ss),
        ]:
            try:
                outcome = operation()
            except RefusedError as refusal:
                outcome = refusal.status
            assert outcome in (expected, Status.WORK)
        assert not any(fast.work.raw[size + 1 :][:4096])

"""Keys that no key generation makes."""

from ctypes import byref

import pytest

from tests.round1.cases import MATRICES, RINGS, reference_case
from tests.support.library import RefusedError, Status, buffer


def replaced(data, offset, new):
    return data[:offset] + new + data[offset + len(new) :]


def flipped(data, offset, bits):
    return replaced(data, offset, bytes([data[offset] ^ bits]))


def assert_public_key_refused(kem, public, status):
    case = reference_case(kem.name)
    shared, ciphertext = buffer(len(case.ss)), buffer(len(case.ct))
    assert kem.status("encaps_from_coins", shared, ciphertext, public, case.message) == status
    assert not any(shared.raw + ciphertext.raw)
    assert kem.status("decaps", shared, case.ct, case.sk + public) == status
    assert opening(kem, "public", public) == status


def opening(kem, kind, key):
    return kem.status(f"open_{kind}", byref(buffer(256)), key)


def assert_secret_refused(kem, secret):
    case = reference_case(kem.name)
    shared = buffer(len(case.ss))
    assert kem.status("decaps", shared, case.ct, secret + case.pk) == Status.PRIVATE_KEY
    assert not any(shared.raw)
    assert opening(kem, "private", secret + case.pk) == Status.PRIVATE_KEY


def test_a_blank_or_half_written_public_key_is_refused(kem, s):
    public, least = reference_case(kem.name).pk, 32 if s.ring else 80
    for offset, blank in [
        (0, bytes(len(public))),
        (len(public) - least, b"\xff" * least),
        (len(public) // 3 & ~1, b"\xff\xc0" * 40),  # erased memory, after unpacking
    ]:
        assert_public_key_refused(kem, replaced(public, offset, blank), Status.BLANK_KEY)


def test_a_short_run_of_equal_values_is_not_taken_for_a_blank(kem):
    case = reference_case(kem.name)
    public = replaced(case.pk, 0, bytes(30) + b"\x80\0")
    assert kem.encaps(public, case.message)[0] != case.ss


def test_a_padding_bit_is_refused_wherever_it_is(kem, s):
    public, highest = reference_case(kem.name).pk, 0x8000 >> s.log_q
    for index, bit in [(0, 1), (s.n - 1, highest), (len(public) // 2 - 1, 2)]:
        assert_public_key_refused(kem, flipped(public, 2 * index + 1, bit), Status.PADDING)


@pytest.mark.parametrize("name", RINGS)
def test_impossible_positions_are_refused(kem, s):
    secret = reference_case(kem.name).sk
    plus, end = 2 * secret[-1], 2 * s.weight_s
    lowest = min(secret[:2], secret[end - 2 : end])
    for offset, new in [
        (plus - 2, s.n.to_bytes(2, "big")),
        (plus, bytes([secret[plus] | 0x80])),
        (0, secret[2:4] + secret[:2]),
        (end - 4, secret[end - 2 : end] + secret[end - 4 : end - 2]),
        (0, secret[2:4]),
        (0, lowest + secret[2 : end - 2] + lowest),  # both +1 and -1
        (len(secret) - 1, b"\xff"),
    ]:
        assert_secret_refused(kem, replaced(secret, offset, new))


@pytest.mark.parametrize("name", MATRICES)
def test_an_entry_that_is_not_ternary_is_refused(fast, s):
    secret = reference_case(s.name).sk
    for offset, new in [(0, b"\x02"), (s.columns, b"\x80"), (s.n * s.columns - 1, b"\xfe")]:
        assert_secret_refused(fast, replaced(secret, offset, new))


def test_an_erased_rejection_secret_is_refused(fast, s):
    secret = reference_case(s.name).sk
    offset = len(secret) - s.message_bytes - s.ring
    assert_secret_refused(fast, replaced(secret, offset, b"\xff" * s.message_bytes))


def test_opening_refuses_a_secret_with_another_or_a_damaged_public_key(kem):
    case = reference_case(kem.name)
    for public in (kem.keygen(bytes(32))[0], flipped(case.pk, len(case.pk) - 2, 0x10)):
        assert opening(kem, "private", case.sk + public) == Status.PRIVATE_KEY
        if kem.name.startswith("rlizard"):
            with pytest.raises(RefusedError, match="PRIVATE_KEY"):
                kem.decaps(case.sk + public, bytes(kem.sizes.ciphertext))

"""Bad input gives a clear error, and no usable output."""

import ctypes

import pytest

from tests.support.library import Fill, RefusedError, Status, buffer, reader, writer


@pytest.fixture
def exchange(kem):
    public, private = kem.keygen(bytes(32))
    return public, private, kem.encaps(public, bytes(kem.sizes.coins))[1]


def zeroed(*buffers):
    return not any(b"".join(each.raw for each in buffers))


def failing_halfway(_, out, length):
    ctypes.memset(out, 7, length // 2)
    return 1


@pytest.mark.parametrize("fill", [Fill(), Fill(failing_halfway)], ids=["missing", "failing"])
def test_a_bad_random_source_leaves_no_key(kem, exchange, fill):
    kem.context.fill = fill
    sizes = kem.sizes
    keys = buffer(sizes.public), buffer(sizes.private)
    sent = buffer(32), buffer(sizes.ciphertext)
    assert kem.status("keygen", *keys) == Status.RANDOM
    assert kem.status("encaps", *sent, exchange[0]) == Status.RANDOM
    assert zeroed(*keys, *sent, kem.work)


def test_the_random_source_gives_the_seed_and_coins_but_never_to_the_twins(kem):
    asked = []

    def fill(_, out, length):
        asked.append(length)
        ctypes.memset(out, 7, length)
        return 0

    kem.context.fill = Fill(fill)
    sizes = kem.sizes
    keys = buffer(sizes.public), buffer(sizes.private)
    sent = buffer(32), buffer(sizes.ciphertext)
    kem.call("keygen", *keys)
    kem.call("encaps", *sent, keys[0].raw)
    assert (keys[0].raw, keys[1].raw) == kem.keygen(b"\7" * 32)
    assert (sent[0].raw, sent[1].raw) == kem.encaps(keys[0].raw, b"\7" * sizes.coins)
    assert asked == [32, sizes.coins]


@pytest.mark.parametrize("erased", [0x00, 0xFF, 0x5A])
def test_a_blank_block_anywhere_in_a_public_key_is_refused(kem, exchange, erased):
    public = exchange[0]
    for at in range(0, len(public), 32):
        blank = public[:at] + bytes([erased]) * 32 + public[at + 32 :]
        sent = buffer(32), buffer(kem.sizes.ciphertext)
        coins = bytes(kem.sizes.coins)
        assert kem.status("encaps_from_coins", *sent, blank, coins) == Status.BLANK_KEY
        assert zeroed(*sent)
        with pytest.raises(RefusedError, match="BLANK_KEY"):
            kem.open("public", reader(blank))


def test_damage_anywhere_in_a_private_key_is_refused(kem, exchange):
    _, private, ciphertext = exchange
    for at in [*range(0, len(private), 29), len(private) - 1]:
        damaged = private[:at] + bytes([private[at] ^ 16]) + private[at + 1 :]
        shared = buffer(32)
        assert kem.status("decaps", shared, ciphertext, damaged) == Status.PRIVATE_KEY
        assert zeroed(shared)
        key = ctypes.byref(buffer(256))
        assert kem.status("open_private", key, damaged) == Status.PRIVATE_KEY
        assert kem.status("decaps_opened", shared, ciphertext, key) == Status.ARGUMENT


@pytest.mark.parametrize("change", [-1, 1])
def test_every_wrong_length_is_refused(kem, change):
    sizes = kem.sizes
    calls = {
        "keygen_from_seed": [sizes.public, sizes.private, 32],
        "encaps_from_coins": [32, sizes.ciphertext, sizes.public, sizes.coins],
        "decaps": [32, sizes.ciphertext, sizes.private],
    }
    for function, lengths in calls.items():
        for wrong in range(len(lengths)):
            buffers = [buffer(length + change * (i == wrong)) for i, length in enumerate(lengths)]
            if function == "encaps_from_coins" and wrong != 2:
                buffers[2] = kem.keygen(bytes(32))[0]
            assert kem.status(function, *buffers) == Status.LENGTH


def test_a_key_serves_only_the_scheme_that_opened_it(open_kem):
    turbo, other = open_kem("rlizard-turbo"), open_kem("rlizard128")
    public, private = turbo.keygen(bytes(32))
    with pytest.raises(RefusedError, match="ARGUMENT"):
        other.encaps(turbo.open("public", public), bytes(128))
    with pytest.raises(RefusedError, match="PRIVATE_KEY"):
        other.decaps(private, bytes(other.sizes.ciphertext))


def test_a_small_work_area_is_an_error_and_is_never_overrun(kem, exchange):
    public, private, ciphertext = exchange
    shared, statuses = kem.decaps(private, ciphertext), set()
    for room in range(0, kem.sizes.work, 257):
        ctypes.memset(kem.work, 0x11, len(kem.work))
        kem.context.work_bytes = room
        for run, wanted in [
            (lambda: kem.keygen(bytes(32))[0], public),
            (lambda: kem.encaps(public, bytes(kem.sizes.coins))[1], ciphertext),
            (lambda: kem.decaps(private, ciphertext), shared),
        ]:
            try:
                assert run() == wanted
            except RefusedError as error:
                statuses.add(error.status)
        assert set(kem.work.raw[1 + room :]) == {0x11}
    assert statuses == {Status.WORK}


def test_small_storage_for_a_prepared_key_is_refused(kem, exchange):
    for kind, key in zip(("public", "private"), exchange, strict=False):
        storage = buffer(getattr(kem.sizes, f"prepared_{kind}") - 256)
        assert kem.status(f"prepare_{kind}", kem.open(kind, key), storage) == Status.LENGTH


@pytest.mark.parametrize("fail_at", [0, 100, 600])
def test_a_writer_that_fails_gives_an_error_and_no_key(kem, exchange, fail_at):
    shared, secret, coins = buffer(32), bytearray(), bytes(kem.sizes.coins)
    out = writer(bytearray(), fail_at)
    assert (
        kem.status("encaps_to", shared, out, kem.open("public", exchange[0]), coins) == Status.WRITE
    )
    assert zeroed(shared)
    out = writer(bytearray(), fail_at)
    assert kem.status("keygen_to", out, writer(secret), bytes(32)) == Status.WRITE
    assert not secret


@pytest.mark.parametrize("fail_at", [0, 40, 600])
def test_a_reader_that_fails_gives_an_error_and_no_key(kem, exchange, fail_at):
    public, private, ciphertext = exchange
    with pytest.raises(RefusedError, match="READ"):
        kem.open("public", reader(public, fail_at=fail_at))

    source = reader(private)
    key, shared = kem.open("private", source), buffer(32)
    source._obj.fail_at = fail_at
    assert kem.status("decaps_opened", shared, ciphertext, key) == Status.READ
    assert zeroed(shared)

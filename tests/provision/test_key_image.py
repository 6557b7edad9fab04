import ctypes as c
import hashlib

import pytest

import pqlizard
from model import key_image as model
from model.native import SCHEMES
from pqlizard.export import images, key_image
from tests.provision.calls import Memory, Source
from tests.support.library import Kem, Status, buffer, load

SEED = bytes(range(32))
OFFSET = 101
CAT1 = "rlizard-r1-cat1"


class Device:
    """Opens images with the C library, from a reader or from memory."""

    def __init__(self, scheme="rlizard-turbo"):
        self.library, self.scheme = load(), pqlizard.get_scheme(scheme)
        self.kem = Kem(self.library, scheme)
        self.key, self.unpacker = c.byref(buffer(256)), c.byref(buffer(64))

    def open(self, kind, image, through_reader=True, failing_read=None):
        self.memory, self.stored = Memory(bytes(OFFSET) + image), bytes(OFFSET) + image
        self.memory.failing_read = failing_read
        source = Source(offset=OFFSET)
        if through_reader:
            source.read = self.memory.storage.read
        else:
            source.bytes = self.stored
        unpacker = [self.unpacker] if self.scheme.name == CAT1 else []
        opener = f"open_{'packed_' * len(unpacker)}{kind}_image"
        status = self.kem.status(opener, self.key, *unpacker, c.byref(source))
        c.memset(c.byref(source), 0, c.sizeof(source))  # The key must not depend on it.
        return status

    def has_no_key(self):
        sizes = self.kem.sizes
        outputs = buffer(sizes.shared), buffer(sizes.ciphertext)
        status = self.kem.status("encaps_opened", *outputs, self.key, bytes(sizes.coins))
        return status == Status.ARGUMENT


def pair(scheme="rlizard-turbo", seed=SEED):
    private = pqlizard.PrivateKey.from_seed_bytes(seed, scheme)
    return {"private": private, "public": private.public_key()}


@pytest.mark.parametrize("name", SCHEMES)
def test_images_agree_with_the_model(name):
    scheme, keys = SCHEMES[name], pair(name)
    public = scheme.keygen(SEED)
    digest = scheme.digest(public)
    assert key_image(keys["public"]) == model.image(scheme.id, digest, public)
    assert key_image(keys["private"]) == model.image(scheme.id, digest, public, SEED + digest)
    arm, avr = images.arm_prepared_image(keys["public"]), images.avr_prepared_image(keys["public"])
    assert arm == model.prepared_image(scheme, public, model.ARM_TABLES)
    assert avr == model.prepared_image(scheme, public, model.AVR_TABLES)


def test_packed_images_agree_with_the_model():
    private, public = pair(CAT1).values()
    arguments = public.fingerprint(), public.public_bytes_raw()
    assert key_image(public) == model.packed_image(*arguments)
    assert key_image(private) == model.packed_image(*arguments, private.private_bytes_raw()[:385])


def test_images_are_frozen():
    private, public = pair().values()
    made = [key_image(public), key_image(private)]
    made += [images.arm_prepared_image(public), images.avr_prepared_image(public)]
    made += map(key_image, pair(CAT1).values())
    assert [(len(image), hashlib.sha256(image).hexdigest()[:16]) for image in made] == [
        (1360, "c4d3be822263692f"),
        (1424, "67add40f299347ea"),
        (2608, "d60e136489e592d6"),
        (5040, "1a222ea01a923822"),
        (2993, "de52554209911321"),
        (2608, "a6a226e8b43ef2fd"),
    ]


@pytest.mark.parametrize("through_reader", [True, False])
@pytest.mark.parametrize("name", [*SCHEMES, CAT1])
def test_an_opened_image_is_the_key(name, through_reader):
    device, keys = Device(name), pair(name)
    coins = bytes(device.scheme.coins_size)
    shared, ciphertext = keys["public"].encapsulate_from_coins(coins)
    assert device.open("public", key_image(keys["public"]), through_reader) == Status.OK
    assert device.kem.encaps(device.key, coins) == (shared, ciphertext)
    assert device.open("private", key_image(keys["private"]), through_reader) == Status.OK
    assert device.kem.decaps(device.key, ciphertext) == shared


@pytest.mark.parametrize("kind", ["public", "private"])
@pytest.mark.parametrize("name", ["rlizard-turbo", CAT1])
def test_damage_to_any_byte_is_an_error_and_leaves_no_key(name, kind):
    device, image = Device(name), key_image(pair(name)[kind])
    assert device.open(kind, image) == Status.OK
    for i in range(len(image)):
        damaged = bytearray(image)
        damaged[i] ^= 1 << i % 8
        assert device.open(kind, bytes(damaged), through_reader=False) == Status.IMAGE, i
        assert device.has_no_key()


@pytest.mark.parametrize("blank", [b"\0", b"\xff"])
@pytest.mark.parametrize("kind", ["public", "private"])
def test_an_erased_or_half_written_image_is_an_error(kind, blank):
    device, image = Device(), key_image(pair()[kind])
    for written in (0, 4, 48, 80, 700, len(image) - 2):
        assert device.open(kind, image[:written].ljust(len(image), blank)) == Status.IMAGE


def test_another_kind_scheme_or_key_is_an_error():
    device, (private, public) = Device(), map(key_image, pair().values())
    other = key_image(pair(seed=bytes(32))["public"])
    assert device.open("private", public) == Status.IMAGE
    assert device.open("public", private) == Status.IMAGE
    assert device.open("public", key_image(pair("rlizard128")["public"])) == Status.IMAGE
    assert device.open("public", public[:48] + other[48:]) == Status.IMAGE


@pytest.mark.parametrize("kind", ["public", "private"])
def test_a_reader_that_fails_at_any_call_is_an_error_and_leaves_no_key(kind):
    device, image = Device(), key_image(pair()[kind])
    assert device.open(kind, image) == Status.OK
    for failing_read in range(1, len(device.memory.reads) + 1):
        assert device.open(kind, image, failing_read=failing_read) == Status.READ
        assert len(device.memory.reads) == failing_read
        assert device.has_no_key()


def test_the_offsets_read_do_not_depend_on_the_key():
    device, traces = Device(), set()
    for seed in (SEED, bytes(32), b"\xff" * 32):
        assert device.open("private", key_image(pair(seed=seed)["private"])) == Status.OK
        traces.add(tuple(device.memory.reads))
    assert len(traces) == 1

"""The channel on primitives from outside: here hashlib and cryptography, which also watch it."""

import ctypes as c
import hashlib

import pytest
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from model import seal
from tests.channel import parties
from tests.channel.parties import HERE, Device, Gateway, Party, size
from tests.channel.radio import run_on_air
from tests.channel.transcript import Inputs, play_c, play_model
from tests.support import native

pytestmark = pytest.mark.slow
pointer = c.c_void_p


class Engine:
    """One hash at a time, as hardware has it, and a log of every key and nonce that encrypts."""

    def __init__(self, shared_library):
        self.owner, self.misuses, self.nonces = None, 0, []
        aead = c.c_bool, c.c_bool, *4 * [pointer], size, pointer, size
        self.callbacks = {
            "start": c.CFUNCTYPE(None, pointer)(self.start),
            "update": c.CFUNCTYPE(None, pointer, pointer, size)(self.update),
            "finish": c.CFUNCTYPE(None, pointer, pointer)(self.finish),
            "aead": c.CFUNCTYPE(*aead)(self.aead),
        }
        for name, callback in self.callbacks.items():
            slot = pointer.in_dll(shared_library, f"external_{name}")
            slot.value = c.cast(callback, pointer).value

    def start(self, state):
        self.misuses += self.owner is not None
        self.owner, self.hash = state, hashlib.sha256()

    def update(self, state, data, length):
        self.misuses += state != self.owner
        self.hash.update(c.string_at(data, length))

    def finish(self, digest, state):
        self.misuses += state != self.owner
        self.owner = None
        c.memmove(digest, self.hash.digest(), 32)

    def aead(self, decrypt, out, key, nonce, aad, aad_length, data, length):
        key, nonce, aad = c.string_at(key, 32), c.string_at(nonce, 12), c.string_at(aad, aad_length)
        cipher = ChaCha20Poly1305(key)
        if not decrypt:
            self.nonces.append((key, nonce))
            c.memmove(out, cipher.encrypt(nonce, c.string_at(data, length), aad), length + 16)
            return True
        try:
            c.memmove(out, cipher.decrypt(nonce, c.string_at(data, length + 16), aad), length)
        except InvalidTag:
            return False
        return True


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    """Links only if the two macros really remove the built-in versions."""
    output = tmp_path_factory.mktemp("external") / "external.so"
    rebuilt = sorted(native.ROOT.glob("src/channel/**/*.c"))
    rebuilt += [native.ROOT / f"src/backend/avx2/{name}.c" for name in ("sha256", "chacha20")]
    every = zip(sorted(native.ROOT.glob("src/**/*.c")), native.library(), strict=True)
    inputs = [source if source in rebuilt else compiled for source, compiled in every]
    macros = "-DPQLIZARD_EXTERNAL_SHA256=8", "-DPQLIZARD_EXTERNAL_AEAD"
    flags = *native.COMMON, *native.INCLUDES, "-fPIC", "-shared", "-Wl,-z,defs", *macros
    native.run("gcc", *flags, *inputs, *parties.SOURCES, HERE / "external.c", "-o", output)
    loaded = c.CDLL(output)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parties, "lib", lambda: loaded)
        yield Engine(loaded)


def test_outside_primitives_give_the_same_bytes_with_one_hash_engine(engine):
    inputs, party = Inputs.drawn(5), Party("gateway")
    assert play_c(inputs, 700) == play_model(inputs, 700)
    assert party.seal(b"21.5 C", bytes(32)) == seal.seal(party.public, b"21.5 C", bytes(32))
    assert engine.nonces and engine.misuses == 0


def test_no_nonce_repeats_under_loss_and_restarts(engine):
    engine.nonces.clear()
    device = Device(Party("device"), Party("gateway"), packet_size=400)
    gateway = Gateway(device.gateway_party)
    gateway.add(device.id, device.party)
    assert run_on_air(device, gateway, seed=1, readings=500, restart_chance=0.04) > 5
    assert len(set(engine.nonces)) == len(engine.nonces) > 1000

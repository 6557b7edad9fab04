import copy
import ctypes
import gc
import os
import pickle
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import pqlizard
from model import bits, native, round1
from pqlizard import PrivateKey, PublicKey

SEED = bytes(range(32))
every_scheme = pytest.mark.parametrize("scheme", pqlizard.schemes(), ids=str)


@pytest.mark.parametrize("name", native.SCHEMES)
def test_keys_agree_with_the_model_before_and_after_they_prepare_themselves(name):
    model = native.SCHEMES[name]
    key = PrivateKey.from_seed_bytes(SEED, name)
    public = key.public_key()
    encoded = model.keygen(SEED)
    assert (public.public_bytes_raw(), key.private_bytes_raw()) == (encoded, SEED)
    assert key.fingerprint() == public.fingerprint() == model.digest(encoded)
    assert public.expanded_bytes() == bits.pack(model.uniform(encoded[:32]), 10) + encoded[32:]

    coins = random.Random(1).randbytes(key.scheme.coins_size)
    shared, ciphertext = model.encaps(encoded, coins)
    altered = bytes([ciphertext[0] ^ 1]) + ciphertext[1:]
    rejected = model.decaps(SEED, encoded, altered)
    for _ in range(3):
        assert public.encapsulate_from_coins(coins) == (shared, ciphertext)
        assert key.decapsulate(ciphertext) == shared
        assert key.decapsulate(altered) == rejected


@pytest.mark.parametrize("name", native.SCHEMES)
def test_parameters_are_those_of_the_model(name):
    model, parameters = native.SCHEMES[name], pqlizard.get_scheme(name).parameters
    shared = parameters._asdict().keys() & vars(model).keys()
    assert len(shared) == 8
    assert all(getattr(parameters, field) == getattr(model, field) for field in shared)
    assert (parameters.m, parameters.log_q, parameters.log_p) == (0, 10, 8)
    assert parameters.centred is True


@every_scheme
def test_exported_keys_work_and_have_the_stated_sizes(scheme):
    key = PrivateKey.generate(scheme=scheme.name)
    private, public = key.private_bytes_raw(), key.public_key().public_bytes_raw()
    shared, ciphertext = PublicKey.from_public_bytes(public, scheme).encapsulate()
    restored = PrivateKey.from_private_bytes(private, scheme)
    assert restored.decapsulate(ciphertext) == shared
    assert restored.public_key() == key.public_key()
    assert tuple(map(len, (public, private, ciphertext, shared))) == scheme[1:5]


@every_scheme
@pytest.mark.parametrize("fill", [b"\0", b"\xff"])
def test_a_blank_public_key_is_refused(scheme, fill):
    with pytest.raises(pqlizard.InputError, match=r"blank|padding"):
        PublicKey.from_public_bytes(fill * scheme.public_key_size, scheme)


def test_a_round1_private_key_with_a_damaged_public_part_is_refused():
    private = PrivateKey.from_seed_bytes(SEED, "rlizard-r1-cat1").private_bytes_raw()
    for damaged in (private[:-64] + bytes(64), private[:-2] + bytes([private[-2] ^ 0x80, 0])):
        with pytest.raises(pqlizard.InputError):
            PrivateKey.from_private_bytes(damaged, "rlizard-r1-cat1")


KEY = PrivateKey.from_seed_bytes(SEED)
TAKES_BYTES = {
    "seed": (PrivateKey.from_seed_bytes, 32),
    "private key": (PrivateKey.from_private_bytes, 32),
    "public key": (PublicKey.from_public_bytes, 1312),
    "ciphertext": (KEY.decapsulate, 1216),
    "coins": (KEY.public_key().encapsulate_from_coins, 32),
}


@pytest.mark.parametrize("what", TAKES_BYTES)
def test_a_wrong_length_or_type_is_named_and_no_data_is_shown(what):
    call, size = TAKES_BYTES[what]
    for length in (0, size - 1, size + 1):
        with pytest.raises(ValueError) as caught:
            call(b"Z" * length)
        assert isinstance(caught.value, pqlizard.Error)
        assert str(caught.value).endswith(
            f"{what} for rlizard-turbo must have {size} bytes, not {length}"
        )
    for wrong in ("Z" * size, size, None, [0] * size):
        with pytest.raises(TypeError, match="bytes-like"):
            call(wrong)


def test_swapped_arguments_do_not_put_the_seed_in_an_error():
    with pytest.raises(TypeError) as caught:
        PrivateKey.from_seed_bytes("rlizard-turbo", b"Z" * 32)
    assert "ZZ" not in repr(caught.value)
    assert caught.value.__context__ is None


def test_any_buffer_serves_as_bytes():
    shared, ciphertext = KEY.public_key().encapsulate()
    assert KEY.decapsulate(bytearray(ciphertext)) == shared
    assert KEY.decapsulate(memoryview(b"x" + ciphertext)[1:]) == shared


def test_a_repr_shows_only_the_scheme_and_the_fingerprint():
    assert repr(KEY) == f"<pqlizard.PrivateKey rlizard-turbo {KEY.fingerprint().hex()[:16]}>"


def test_public_keys_are_values_and_private_keys_do_not_pickle():
    public = KEY.public_key()
    assert {public, pickle.loads(pickle.dumps(public)), copy.deepcopy(public)} == {public}
    assert public != PublicKey.from_public_bytes(public.public_bytes_raw(), "rlizard128")
    assert public != PrivateKey.generate().public_key()
    with pytest.raises(TypeError):
        pickle.dumps(KEY)


def test_a_freed_key_leaves_no_seed_behind():
    seed = random.Random(2).randbytes(32)
    key = PrivateKey.from_seed_bytes(seed)
    pointer_size = ctypes.sizeof(ctypes.c_void_p)
    address = ctypes.c_void_p.from_address(id(key) + 4 * pointer_size).value  # Key.bytes
    with Path("/proc/self/mem").open("rb", buffering=0) as memory:
        assert os.pread(memory.fileno(), 32, address) == seed
        del key
        # free() itself overwrites a block's first bytes, but the fingerprint lies beyond those.
        after = os.pread(memory.fileno(), 64, address)
    assert seed[-8:] not in after
    assert after[32:] == bytes(32)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_draws_other_randomness():
    public = KEY.public_key()
    public.encapsulate()
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        os.write(writer, public.encapsulate()[0])
        os._exit(0)
    os.waitpid(child, 0)
    theirs = os.read(reader, 32)
    os.close(reader)
    os.close(writer)
    assert len(theirs) == 32
    assert theirs != public.encapsulate()[0]


def test_threads_share_a_key_from_its_first_use():
    def exchange(key, public, start):
        start.wait()
        pairs = [public.encapsulate() for _ in range(10)]
        return all(key.decapsulate(ciphertext) == shared for shared, ciphertext in pairs)

    with ThreadPoolExecutor(8) as pool:
        for _ in range(10):
            key = PrivateKey.generate()
            arguments = key, key.public_key(), threading.Barrier(8)
            assert all(
                job.result() for job in [pool.submit(exchange, *arguments) for _ in range(8)]
            )


def test_calls_leak_no_objects():
    def work():
        key = PrivateKey.generate()
        key.decapsulate(bytearray(key.public_key().encapsulate()[1]))
        with pytest.raises(pqlizard.InputError):
            PublicKey.from_public_bytes(bytes(1312))

    work()
    before = sys.getallocatedblocks()
    for _ in range(1000):
        work()
    gc.collect()
    assert sys.getallocatedblocks() - before < 300


def test_the_example_runs():
    example = Path(__file__).parents[2] / "examples/python/key_exchange.py"
    output = subprocess.check_output([sys.executable, example], text=True)
    assert f"on the {pqlizard.backend()} back end" in output
    assert output.endswith("The keys match.\n")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rlizard-r1-cat1", "lizard-r1-n536"])
def test_round1_keys_from_a_seed_are_the_models(name):
    public, secret = round1.keygen(round1.SETS[name], SEED)
    assert PrivateKey.from_seed_bytes(SEED, name).private_bytes_raw() == secret + public


def test_a_matrix_key_says_why_it_has_no_expanded_bytes():
    public = pqlizard.PrivateKey.generate("lizard-r1-n536").public_key()
    with pytest.raises(pqlizard.InputError, match="is a matrix"):
        public.expanded_bytes()

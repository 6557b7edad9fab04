"""The C library drives the Verilated design through whole key exchanges, and through faults."""

import ctypes
import functools
import hashlib
import subprocess
from collections import namedtuple
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import rigs
from model.native import SCHEMES, multiply
from rigs.rtl import Device, Operation, layout
from rigs.rtl.layout import NEGATIVE, Register, Status
from tests.rtl.host import Failed, Host
from tests.rtl.problems import Problem
from tests.support import native

CORES = ["masked", "wide", "rlzd-x1", "rlzd-x2", "rlzd-x4", "rlzd-x4/anti-cpa"]
STAND_IN = Path(__file__).with_name("stand_in.c")
SEED = bytes(range(32))
CIPHERTEXT_SHA256 = {
    "rlizard-turbo": "eef4796418871bbf3dc9b6a6ee0b2fdd9575a0073533ec9ac5a3cb47a133d737",
    "rlizard104": "8a08d5a2bb197eb20ba062fdd2f053effa8242e32eec0f3911b99c31da018f6e",
    "rlizard128": "a473649019342e5dbc2e45e1b7aa52aa4df1d85e5892d781851977a55d136a80",
}
FAULT = "the coprocessor timed out or reported a fault"
Exchange = namedtuple("Exchange", "public private coins shared ciphertext altered rejected")


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("driver") / "driver.so"
    return ctypes.CDLL(native.build(path, Path(__file__).with_name("driver.c"), link=["-shared"]))


@functools.cache
def known(name="rlizard-turbo"):
    scheme = SCHEMES[name]
    public, coins = scheme.keygen(SEED), hashlib.shake_256(b"\0").digest(scheme.message_bits // 8)
    shared, ciphertext = scheme.encaps(public, coins)
    assert hashlib.sha256(ciphertext).hexdigest() == CIPHERTEXT_SHA256[name]
    altered = bytes([ciphertext[0] ^ 1]) + ciphertext[1:]
    rejected = scheme.decaps(SEED, public, altered)
    return Exchange(public, scheme.private_key(SEED), coins, shared, ciphertext, altered, rejected)


def holds_only_zeros(device):
    return not any(view.any() for name, view in device.signals.items() if name.endswith(".words"))


@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_key_exchange_gives_the_known_answers_and_leaves_nothing_behind(library, core, scheme):
    device, answers = Device(core), known(scheme)
    host = Host(library, device).attach(scheme)
    assert host.keygen(SEED) == (answers.public, answers.private)
    assert host.encaps(answers.public, answers.coins) == (answers.shared, answers.ciphertext)
    assert host.decaps(answers.private, answers.ciphertext) == answers.shared
    assert host.decaps(answers.private, answers.altered) == answers.rejected
    assert host.decaps_prepared(answers.private, answers.ciphertext) == answers.shared
    assert device.call("faults") == 0
    assert holds_only_zeros(device)
    assert not any(host.work.raw)


@pytest.mark.parametrize("core", ["masked", "wide", "rlzd-x4"])
def test_the_round_1_set_that_fits_agrees_with_software(library, core):
    def exchange(host):
        public, private = host.keygen(SEED)
        shared, ciphertext = host.encaps(public, bytes(range(host.sizes["coins"])))
        assert host.decaps(private, ciphertext) == shared
        assert host.decaps_prepared(private, ciphertext) == shared
        return private, ciphertext, shared

    device = Device(core)
    host = Host(library, device).attach("rlizard-r1-cat1")
    in_hardware = exchange(host)
    library.host_use_software(host.handle)
    assert exchange(host) == in_hardware


@pytest.mark.parametrize(("n", "weight"), [(512, 168), (1024, 128)])
def test_the_sums_for_the_centred_decoder_match_the_model(library, n, weight):
    host = Host(library, Device("wide")).attach()
    problem = Problem.random(np.random.default_rng(1), Operation.DECRYPT, n - 64, weight)
    problem.terms[:4] = (-32, -1 + NEGATIVE, n - 64, n - 33)
    problem.terms += 32
    problem.v = np.ones(n, int)
    terms = (problem.terms % NEGATIVE | (problem.terms & NEGATIVE) << 5).astype(np.uint16)
    sums = np.zeros(n, np.uint16)
    host.check(library.host_sums(host.handle, sums.ctypes, terms.ctypes, n, weight))
    expected = np.array(multiply(problem.dense.tolist(), problem.v.tolist())) // 2
    np.testing.assert_array_equal(sums % 1024, expected % 1024)


def test_the_masked_core_gets_fresh_shares_that_never_meet_on_the_bus(library):
    writes = []

    def record(address, word):
        if word is not None and layout.SECRET[0] <= address < layout.ADDEND[0]:
            writes.append((address, word))

    host = Host(library, Device("masked"), on_access=record).attach()
    splits = []
    for _ in range(2):
        writes.clear()
        host.keygen(SEED)
        assert all(a % 0x800 != b % 0x800 for (a, _), (b, _) in pairwise(writes))
        shares = np.array([word for _, word in sorted(writes)], "<u4").view("<u2").reshape(2, -1)
        assert shares.max() < 1024
        assert min(len(set(share)) for share in shares) > 600
        assert not ((shares.sum(axis=0) - SCHEMES["rlizard-turbo"].secret(SEED)) % 1024).any()
        splits.append(shares)
    assert (splits[0] != splits[1]).mean() > 0.99


def assert_fails_cleanly(host, message):
    answers = known()
    with pytest.raises(Failed, match=message):
        host.encaps(answers.public, answers.coins)
    assert not any(b"".join(output.raw for output in host.outputs))


def assert_recovers(host):
    assert host.decaps(known().private, known().ciphertext) == known().shared


def test_a_core_without_entropy_times_out_and_is_wiped(library):
    device = Device("masked")
    host = Host(library, device, polls=100_000).attach()
    device.set_entropy(0, supply=0)
    assert_fails_cleanly(host, FAULT)
    assert device.read(Register.STATUS) == 0
    assert holds_only_zeros(device)
    device.set_entropy(0)
    assert_recovers(host)


@pytest.mark.parametrize("calls", [0, 31, 32, 63])
def test_a_failing_random_source_is_an_error_and_the_core_is_wiped(library, calls):
    device = Device("masked")
    assert_fails_cleanly(Host(library, device, random_calls=calls).attach(), "random source")
    assert holds_only_zeros(device)


@pytest.mark.parametrize("pause", [0, 2000])
@pytest.mark.parametrize(
    "moment",
    [
        (layout.OPERAND + 40, True),
        (layout.SECRET[0] + 40, True),
        (Register.COMMAND, True),
        (layout.RESULT[0] + 40, False),
    ],
)
def test_a_reset_at_any_step_is_an_error(library, moment, pause):
    """Unnoticed, it would turn a product into zeros, and a ciphertext into its message."""
    device, armed = Device("wide"), []

    def reset_once(address, word):
        if armed and (address, word is not None) == moment:
            armed.clear()
            device.call("reset")
            device.call("idle", pause)

    host = Host(library, device, on_access=reset_once).attach()
    armed.append(True)
    assert_fails_cleanly(host, FAULT)
    assert_recovers(host)


def test_a_refused_write_is_an_error(library):
    def spoil_the_weight(address, word):
        return 999 if address == Register.WEIGHT else None

    assert_fails_cleanly(Host(library, Device("wide"), on_access=spoil_the_weight).attach(), FAULT)


@pytest.mark.parametrize("stuck", [0, 0xFFFFFFFF, Status.BUSY, layout.Event.WIPED])
def test_a_dead_bus_is_an_error_and_software_does_not_step_in(library, stuck):
    dead = []

    def die(address, word):
        return int(stuck) if dead and word is None else None

    host = Host(library, Device("wide"), on_access=die, polls=5000).attach()
    dead.append(True)
    assert_fails_cleanly(host, FAULT)
    with pytest.raises(Failed, match=FAULT):
        host.decaps(known().private, known().ciphertext)


@pytest.mark.parametrize("register", [Register.IDENTITY, Register.CONFIGURATION])
def test_another_peripheral_or_version_is_left_untouched(library, register):
    written = []

    def impersonate(address, word):
        if word is not None:
            written.append(address)
        return 0x802 if address == register else None

    host = Host(library, Device("wide"), on_access=impersonate)
    with pytest.raises(Failed, match=FAULT):
        host.attach()
    assert written == []
    assert_refuses_calls(host)


def assert_refuses_calls(host):
    with pytest.raises(Failed, match="argument"):
        host.keygen(SEED)


def test_only_the_masked_core_needs_a_random_source(library):
    assert_recovers(Host(library, Device("wide"), random_calls=None).attach())
    host = Host(library, Device("masked"), random_calls=None)
    with pytest.raises(Failed, match="random source"):
        host.attach()
    assert_refuses_calls(host)


@pytest.mark.parametrize("scheme", ["lizard-r1-n536", "rlizard-r1-cat3-n1024", "rlizard-r1-cat5"])
def test_a_scheme_that_the_cores_cannot_serve_is_refused(library, scheme):
    host = Host(library, Device("wide"))
    with pytest.raises(Failed, match="limit"):
        host.attach(scheme)
    assert_refuses_calls(host)


@pytest.mark.parametrize("processor", ["cortex-m0", "atmega2560"])
def test_the_driver_fits_a_microcontrollers_work_area(processor):
    image = rigs.build(processor, [STAND_IN])
    assert rigs.run(processor, image).status == 0


@pytest.mark.parametrize(
    ("define", "status"), [("CORE=0", 0), ("CORE=4", 0), ("CORE=8", 0), ("PLANT_A_BRANCH", 99)]
)
def test_no_secret_steers_a_branch_or_an_address_in_the_driver(define, status, tmp_path):
    program = native.build(tmp_path / "stand_in", STAND_IN, link=[f"-D{define}"])
    run = subprocess.run(["valgrind", "-q", "--error-exitcode=99", program], capture_output=True)
    assert run.returncode == status, run.stderr.decode()

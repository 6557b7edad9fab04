"""A small version of the Binary Ring-LWE experiment, on the Cortex-M0 firmware."""

import numpy as np
import pytest

import rigs
from bench.leakage import brlwe
from bench.leakage.brlwe_attack import Attack
from bench.leakage.brlwe_device import MULTIPLIERS, Device, N, Shuffle
from bench.leakage.cortex import Tracer
from bench.leakage.scope import Scope
from model.brlwe import decrypt


@pytest.fixture(scope="module", params=MULTIPLIERS)
def device(request):
    return Device(request.param)


@pytest.fixture(scope="module")
def attack(device):
    return Attack(device, 100)


def test_the_tracer_counts_the_bits_that_each_instruction_flips(tmp_path):
    source = tmp_path / "flips.c"
    source.write_text(r"""
        unsigned traced_io;
        __attribute__((naked)) void traced(void) {
            __asm__(".syntax unified; ldr r0, =traced_io; ldr r1, [r0]; mov r12, r1;"
                    "mvns r1, r1; nop; bx lr");
        }
        int main(void) { traced(); return traced_io; }
    """)
    tracer = Tracer(rigs.build("cortex-m0", [source], library=False))
    assert tracer.run(b"\x07\x00\x00\x81").flips[1:].tolist() == [5, 5, 32, 0]


def test_the_traced_firmware_really_decrypts(device):
    key = device.key()
    expected = decrypt(N, np.packbits(key, bitorder="little").tobytes(), bytes(device.ciphertext))
    assert {device.message(key, shuffle) for shuffle in Shuffle} == {expected}


def test_only_shuffled_traces_differ_from_run_to_run(device):
    key = device.key()
    for shuffle in Shuffle:
        first, second = (device.trace(key, shuffle)[device.row_samples] for _ in range(2))
        assert np.array_equal(first, second) == (shuffle == Shuffle.NONE)


@pytest.mark.parametrize("shuffle", Shuffle)
def test_no_shuffle_hides_the_key_from_a_few_traces(tmp_path, device, attack, shuffle):
    key = device.key()
    source = Scope(tmp_path, 8.5).record("few", brlwe.capture(device, key, shuffle, 5))
    assert brlwe.recover(source, attack, key, shuffle)[5] >= N - 2


def test_the_attack_learns_nothing_from_noise_alone(tmp_path, device, attack):
    key = device.key()
    blank = [(data, 0 * flips) for data, flips in brlwe.capture(device, key, Shuffle.FRESH, 2)]
    source = Scope(tmp_path, 8.5).record("blank", blank)
    assert brlwe.recover(source, attack, key, Shuffle.FRESH)[2] == pytest.approx(N / 2, abs=32)

"""An ATmega328P encapsulates to a prepared key in its flash."""

import random

import pytest

from bench.mcu.avr import SETS, UNO, flash_key_image, gateway_key
from model import native
from rigs import avr

RAM_LIMIT = 1024


def encapsulate(elf, scheme, coins):
    """The ciphertext, the shared key, what is left in RAM, and the call's measurement."""
    done = avr.simulate(UNO, elf, eeprom=coins.rjust(1024, b"\xff"))
    assert done.status == 0
    sent, length = done.output.encode("latin-1"), gateway_key(scheme).scheme.ciphertext_size
    return sent[:length], sent[length : length + 32], sent[length + 32 :], done.measurements[-1]


def messages(scheme, count):
    size, rng = gateway_key(scheme).scheme.coins_size, random.Random(scheme)
    return [bytes(size), b"\xff" * size, *(rng.randbytes(size) for _ in range(count - 2))]


@pytest.mark.parametrize("scheme", SETS)
def test_matches_the_model_in_one_time_and_leaves_nothing_of_the_message(tmp_path, scheme):
    elf = flash_key_image(scheme, tmp_path)
    public = gateway_key(scheme).public_key().public_bytes_raw()
    traces = set()
    for coins in messages(scheme, 6):
        ciphertext, shared, ram, cost = encapsulate(elf, scheme, coins)
        assert (shared, ciphertext) == native.SCHEMES[scheme].encaps(public, coins)
        traces.add((ram, *cost.profile.items()))
    assert len(traces) == 1


def test_a_planted_copy_of_the_message_is_caught(tmp_path):
    elf = flash_key_image("rlizard-turbo", tmp_path, "KEEP_A_COPY")
    first, second = (encapsulate(elf, "rlizard-turbo", c)[2] for c in messages("rlizard-turbo", 2))
    assert first != second


def test_ram_stays_within_the_documented_figure(tmp_path):
    cost = encapsulate(flash_key_image("rlizard-turbo", tmp_path), "rlizard-turbo", bytes(32))[3]
    assert cost.static_ram + cost.stack <= RAM_LIMIT

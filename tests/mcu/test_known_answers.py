import hashlib

import pytest
from Crypto.Hash import TurboSHAKE256

import rigs
from model.native import SCHEMES
from rigs import compiler, exchange
from tests.support import mcu


def assert_matches_the_model(core, scheme, elf):
    model = SCHEMES[scheme]
    seed = exchange.secret(32, 0)
    public = model.keygen(seed)
    shared, ciphertext = model.encaps(public, exchange.secret(model.message_bits // 8, 1))
    rejected = model.decaps(seed, public, bytes([ciphertext[0] ^ 0x10]) + ciphertext[1:])
    prepared = exchange.has_room_to_prepare(core, scheme)

    printed = mcu.run_to_the_end(core, elf).values()
    assert b"".join(printed["key"]) == model.private_key(seed)
    assert printed["ct"] == [ciphertext] * (2 + prepared)
    assert printed["shared"] == [shared] * 3 + [rejected] + [shared] * 2 * prepared


@mcu.for_every_set
@mcu.on_every_core
def test_plain_opened_and_prepared_keys_give_the_known_answers(core, scheme):
    assert_matches_the_model(core, scheme, exchange.every_form(core, scheme))


TRAPPING = ["-fsanitize=shift,signed-integer-overflow", "-fsanitize-undefined-trap-on-error"]


@mcu.for_every_set
def test_nothing_overflows_a_16_bit_int(scheme):
    elf = exchange.every_form("atmega2560", scheme, flags=TRAPPING)
    assert_matches_the_model("atmega2560", scheme, elf)


def test_a_planted_overflow_of_a_16_bit_int_traps():
    def run(flags):
        source = mcu.FIRMWARE / "planted.c"
        elf = rigs.build("atmega2560", [source], ["OVERFLOW"], flags=flags, library=False)
        return rigs.run("atmega2560", elf)

    assert run([]).status == 0
    assert run(TRAPPING).status != 0


@pytest.mark.parametrize(
    ("core", "option"),
    [("cortex-m4", "PQLIZARD_BACKEND_PORTABLE"), ("cortex-m4", "PQLIZARD_ARM_SMALL")],
)
def test_other_builds_give_the_known_answers(core, option):
    assert_matches_the_model(core, mcu.TURBO, exchange.every_form(core, mcu.TURBO, [option]))


@pytest.mark.parametrize(
    ("cpu", "backend"),
    [
        ("cortex-m0", "arm"),
        ("cortex-m0plus", "arm"),
        ("cortex-m3", "arm"),
        ("cortex-m4", "portable"),
        ("cortex-m7", "portable"),
        ("cortex-m33", "portable"),
    ],
)
def test_a_core_that_might_have_a_cache_gets_the_portable_back_end(cpu, backend):
    header = compiler.ROOT / "include" / "pqlizard" / "config.h"
    command = ["arm-none-eabi-gcc", *compiler.COMMON_FLAGS, f"-mcpu={cpu}", "-E", "-dM", header]
    assert f"PQLIZARD_DEFAULT_BACKEND pqlizard_backend_{backend}\n" in compiler.call(command)


@mcu.for_every_set
@mcu.on_every_arm_core
def test_buffers_may_have_any_alignment(core, scheme):
    model = SCHEMES[scheme]
    coins = exchange.secret(model.message_bits // 8, 2)
    shared, _ = model.encaps(model.keygen(coins[:32]), coins)
    assert mcu.run_program(core, "alignment.c", scheme).values()["shared"] == [shared] * 24


def test_an_unaligned_load_does_fault_on_the_simulated_m0():
    run = rigs.run("cortex-m0", mcu.planted("cortex-m0", "UNALIGNED"))
    assert run.status != 0
    assert run.output == "hard fault\n"


@mcu.on_every_arm_core
def test_keccak_takes_and_gives_pieces_of_any_size(core):
    message = exchange.secret(300, 3)
    printed = mcu.run_program(core, "sponge.c").values()
    assert printed["shake"] == [hashlib.shake_256(message).digest(300)] * 33
    assert printed["turboshake"] == [TurboSHAKE256.new(data=message, domain=0x1F).read(300)] * 33


@mcu.on_every_arm_core
def test_packing_combining_and_comparing_agree_with_plain_c(core):
    assert mcu.run_program(core, "arrays.c").output == "agreed\n"

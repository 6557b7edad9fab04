from pathlib import Path

import pytest

import rigs
from bench.mcu import brlwe as bench
from model import brlwe as model
from rigs.results import hex_values
from tests.support import native

pytestmark = pytest.mark.slow

FIRMWARE = Path(__file__).with_name("firmware.c")


@pytest.mark.parametrize("n", [256, 512])
@pytest.mark.parametrize("core", ["cortex-m0", "atmega2560"])
def test_every_multiplier_agrees_with_the_model_in_cycles_that_no_secret_changes(core, n):
    regions = rigs.measure(core, rigs.build(core, [FIRMWARE], ["PQLIZARD_RESEARCH", f"N={n}"]))
    # The search for blank blocks looks at the public key alone, and stops early.
    cycles = [r.cycles - r.profile["pqlizard_has_blank_block"] for r in regions[:-1]]
    assert cycles[::2] == cycles[1::2]

    found = hex_values("".join(region.output for region in regions))
    assert len(found["inputs"]) == 10
    for i, inputs in enumerate(found["inputs"]):
        coins, errors, message = inputs[: -n // 2], inputs[-n // 2 : -n // 8], inputs[-n // 8 :]
        public, private = model.keygen(n, coins)
        ciphertext = model.encrypt(n, public, message, errors)
        assert found["public"][i] == public
        assert found["ciphertext"][i] == ciphertext
        assert found["decrypted"][i] == model.decrypt(n, private, ciphertext)


def test_the_default_is_the_fastest_multiplier_and_fits_in_3_kb():
    costs = {name: bench.costs(name, runs=1) for name in bench.MULTIPLIERS}
    for operation in bench.OPERATIONS:
        assert min(costs, key=lambda name: costs[name][operation, "cycles"]) == bench.DEFAULT
        assert costs[bench.DEFAULT][operation, "ram"] <= 3000


def test_the_gateway_of_the_example_reads_what_the_device_encrypted():
    from examples.brlwe import gateway

    assert gateway.readings() == [b"21.5 C", b"21.6 C", b"21.7 C"]


def test_a_build_must_ask_for_the_header():
    command = ["gcc", "-fsyntax-only", *native.INCLUDES, native.ROOT / "include/pqlizard/brlwe.h"]
    native.run(*command, "-DPQLIZARD_RESEARCH")
    with pytest.raises(AssertionError, match="research code"):
        native.run(*command)

"""An ATmega2560 keeps its key in EEPROM."""

import random
from pathlib import Path

import rigs
from bench.mcu.avr import MEGA, eeprom_key_image
from model import native
from rigs import avr

TURBO = native.SCHEMES["rlizard-turbo"]
RAM_LIMIT = 3280


def test_a_key_made_in_eeprom_matches_the_model_in_one_time_and_within_the_ram_figure():
    cycles = set()
    for seed in (random.Random(n).randbytes(32) for n in range(3)):
        done = avr.simulate(MEGA, eeprom_key_image(), eeprom=seed.rjust(4096, b"\xff"))
        private = TURBO.private_key(seed)
        shared, ciphertext = TURBO.encaps(private[64:], seed)
        assert (done.eeprom[: len(private)], done.eeprom_writes) == (private, len(private))
        assert done.output.encode("latin-1") == ciphertext + shared + shared
        assert max(cost.static_ram + cost.stack for cost in done.measurements) <= RAM_LIMIT
        # Opening scans the public key for blank blocks, in a time that depends on it.
        cycles.add(tuple(cost.cycles for cost in done.measurements if cost.name != "open"))
    assert len(cycles) == 1


def test_storage_refuses_bytes_past_its_end_and_the_flash_back_end_keys_it_cannot_use():
    elf = rigs.build(MEGA, [Path(__file__).parent / "firmware" / "refusals.c"])
    done = avr.simulate(MEGA, elf, eeprom=TURBO.private_key(bytes(32)))
    results = {label: b"".join(found) for label, found in done.values().items()}
    assert results["fits"] == bytes(4)
    assert results["past"] == b"\1" * 5
    assert len(results["unprepared"]) == 3 and 0 not in results["unprepared"]
    assert done.eeprom_writes == 1

"""The model against digests of what the 2017 reference code computes."""

import hashlib
import json
from fractions import Fraction
from math import comb, perm
from pathlib import Path

import pytest

from model import round1, round1_bound

DIGESTS = json.loads(Path(__file__).with_name("reference_digests.json").read_text())


def sha256(data):
    return hashlib.sha256(data).hexdigest()


@pytest.mark.parametrize("name", round1.SETS)
def test_model_reproduces_the_references_keys_ciphertexts_and_rejection_keys(name):
    s = round1.SETS[name]
    for case, known in zip(round1.reference_cases(s, 5), DIGESTS[name]["cases"], strict=True):
        altered = bytearray(case.ct)
        altered[known["offset"]] ^= known["xor"]
        rejection = round1.decaps(s, case.sk + case.pk, bytes(altered))
        text = sha256(case.pk) + sha256(case.sk) + sha256(case.ct) + (case.ss + rejection).hex()
        assert sha256(text.encode())[:32] == known["digest"]
    assert round1.decaps(s, case.sk + case.pk, case.ct) == case.ss


@pytest.mark.slow
@pytest.mark.parametrize("name", [s.name for s in round1.SETS.values() if s.ring])
def test_model_reproduces_the_references_file_of_a_hundred_cases(name):
    lines = ["# RLizard.KEM", ""]
    for k, case in enumerate(round1.reference_cases(round1.SETS[name], 100)):
        lines.append(f"count = {k}")
        for field in ("seed", "pk", "sk", "ct", "ss"):
            lines.append(f"{field} = {getattr(case, field).hex().upper()}")
        lines.append("")
    assert sha256("\n".join([*lines, ""]).encode()) == DIGESTS[name]["file_sha256"]


def test_sampler_bound_agrees_with_exact_counting():
    """Fewer than h distinct values in N draws, by inclusion and exclusion over whole numbers."""
    s = round1.SETS["rlizard-r1-cat1"]
    draws, risk = round1_bound.secret_bound(s)

    def short(count):
        ways = sum(
            comb(s.n, k) * sum((-1) ** j * comb(k, j) * (k - j) ** count for j in range(k + 1))
            for k in range(s.weight_s)
        )
        return Fraction(ways, s.n**count)

    assert float(short(draws)) == pytest.approx(risk, rel=1e-9, abs=0)
    assert short(draws) < Fraction(1, 2**128) <= short(draws - 1)
    assert short(s.weight_s) == 1 - Fraction(perm(s.n, s.weight_s), s.n**s.weight_s)

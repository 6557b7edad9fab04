import dataclasses
import itertools
import math
import random

import pytest

import pqlizard
from model.native import SCHEMES
from pqlizard.lab import parameters
from pqlizard.lab.failure import failure_rate

# From an independent calculation.
CENTRED = {
    "rlizard-turbo": -167,
    "rlizard104": -105,
    "rlizard128": -142,
    "rlizard-r1-cat1": -158,
    "rlizard-r1-cat3-n1024": -214,
    "rlizard-r1-cat3-n2048": -209,
    "rlizard-r1-cat5": -360,
    "lizard-r1-n536": -148,
    "lizard-r1-n663": -143,
    "lizard-r1-n816": -212,
    "lizard-r1-n952": -215,
    "lizard-r1-n1088": -286,
    "lizard-r1-n1300": -284,
    "brlwe256": -41,
    "brlwe512": -17,
}
PLAIN = {"rlizard104": -93, "brlwe256": -25, "brlwe512": math.log2(0.0014)}


def test_every_scheme_has_its_known_rate(lab):
    found = {record["scheme"]: record for record in lab("failure-rate", "--json")}
    assert {name: found[name]["centred"]["log2"] for name in found} == pytest.approx(CENTRED, abs=1)
    assert {name: found[name]["plain"]["log2"] for name in PLAIN} == pytest.approx(PLAIN, abs=1.1)


@pytest.mark.parametrize("scheme", pqlizard.schemes(), ids=lambda scheme: scheme.name)
def test_the_package_lists_the_rate_that_is_calculated(scheme):
    rate = failure_rate(parameters.of(scheme.name), centred=scheme.parameters.centred)
    assert scheme.log2_failure_rate == pytest.approx(rate.log2, abs=1)


def test_a_tiny_set_matches_a_count_of_every_case():
    tiny = parameters.Lizard(2, 4, 2, 2, 1, 2, None, 1, (0.5, 0.5))
    roundings, signs = (-1, 0, 1, 2), (-1, 1)
    plain, centred = [], []
    for e, f2, f, g, s, t in itertools.product((-1, 0, 0, 1), *[roundings] * 3, signs, signs):
        error = e + f2 - f * s - g * t
        plain.append(not -4 <= error < 4)
        centred.append(not -4 <= error + (s + t - 1) / 2 < 4)
    assert failure_rate(tiny, centred=False).bit == pytest.approx(sum(plain) / len(plain))
    assert failure_rate(tiny, centred=True).bit == pytest.approx(sum(centred) / len(plain))


@pytest.mark.parametrize(
    "weakened",
    [
        "--n 256 --log-q 8 --log-p 6 --log-p2 4 --weight-s 200 --weight-r 100",
        "lizard-r1-n536 --log-q 9 --log-p 7 --log-p2 7",
        "brlwe256 --log-q 7 --n 400",
    ],
)
def test_monte_carlo_agrees_on_weakened_parameters(lab, weakened):
    (record,) = lab("failure-rate", *weakened.split(), "--monte-carlo", 4000, "--json")
    count = record["monte_carlo"]
    for decoder in ("plain", "centred"):
        assert count[decoder] > 500
        assert count[decoder] == pytest.approx(record[decoder]["bit"] * count["bits"], rel=0.12)
    assert count["centred"] < 0.8 * count["plain"]


def test_the_models_own_decoder_fails_as_often_as_calculated():
    changes = {"n": 256, "log_p2": 2, "weight_s": 256, "weight_r": 256}
    table = tuple(range(7))
    scheme = dataclasses.replace(SCHEMES["rlizard-turbo"], **changes, noise_table=table)
    weakened = parameters.of(
        "rlizard-turbo", **changes, noise_magnitudes=parameters.table_noise(table, 3)
    )
    rng, wrong, messages = random.Random(1), 0, 100
    for _ in range(messages):
        seed, message = rng.randbytes(32), rng.randbytes(32)
        decrypted = scheme.decrypt(seed, scheme.encrypt(scheme.keygen(seed), message))
        wrong += (int.from_bytes(message) ^ int.from_bytes(decrypted)).bit_count()
    expected = failure_rate(weakened, centred=True).bit * 256 * messages
    assert expected > 100
    assert abs(wrong - expected) < 4 * math.sqrt(expected)


def test_binomial_noise_is_the_default_sets_table():
    assert parameters.binomial_noise(2) == parameters.of("rlizard-turbo").noise_magnitudes


def test_a_set_that_cannot_fail_is_given_as_a_bound(lab):
    assert "< 2^-900" in lab("failure-rate", "--weight-s", 4, "--weight-r", 4)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("kyber", 1, "brlwe256"),
        ("--log-p 11", 1, "log p must be from 1 to 10"),
        ("--n 100000000", 1, "n must be from"),
        ("--density-s nan", 1, "density of s"),
        ("--weight-s 3 --density-s 0.5", 1, "just one"),
        ("--noise-table 3:6,2", 1, "must ascend"),
        ("--noise-table 3", 2, "looks like"),
        ("brlwe256 --weight-s 3", 1, "only n and log q"),
        ("--plot rates.txt", 2, ".png"),
    ],
)
def test_bad_parameters_are_named(lab, arguments, status, message):
    assert message in lab("failure-rate", *arguments.split(), status=status)


def test_it_draws_the_rates(lab, tmp_path):
    lab("failure-rate", "rlizard104", "--plot", tmp_path / "rates.png")
    assert (tmp_path / "rates.png").read_bytes().startswith(b"\x89PNG")

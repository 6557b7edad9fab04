"""Every source here is seeded, so these tests give the same verdict on each run."""

import math
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from bench import brlwe_failures
from pqlizard.lab import parameters
from pqlizard.lab.failure import failure_rate
from tests.support import native

pytestmark = pytest.mark.slow

SIGNIFICANCE = 1e-4


@pytest.fixture(scope="module")
def draw(tmp_path_factory):
    source = Path(__file__).with_name("orders.c")
    program = native.build(tmp_path_factory.mktemp("orders") / "orders", source)

    def draw(count, times, *fault):
        data = bytes.fromhex(native.run(program, count, times, *fault))
        orders = np.frombuffer(data, np.uint8).reshape(times, count)
        assert (np.sort(orders) == np.arange(count)).all()
        return orders

    return draw


def chance_of_places(orders):
    """The p-value of the table that counts each value at each place."""
    times, count = orders.shape
    table = np.stack([np.bincount(place, minlength=count) for place in orders.T])
    statistic = ((table - times / count) ** 2).sum() / (times / count) * (count - 1) / count
    return stats.chi2.sf(statistic, (count - 1) ** 2)


def test_all_permutations_of_six_are_equally_likely(draw):
    _, counts = np.unique(draw(6, 72_000), axis=0, return_counts=True)
    assert len(counts) == math.factorial(6)
    assert stats.chisquare(counts).pvalue > SIGNIFICANCE


@pytest.mark.parametrize("rows", [32, 43, 64, 86, 128, 256])
def test_every_row_is_equally_likely_at_every_place(draw, rows):
    assert chance_of_places(draw(rows, 20_000)) > SIGNIFICANCE


@pytest.mark.parametrize("rows", [43, 128])
def test_a_planted_modulo_bias_is_caught(draw, rows):
    assert chance_of_places(draw(rows, 20_000, "planted")) < SIGNIFICANCE


@pytest.mark.parametrize(("n", "documented"), [(256, -41.78), (512, -16.95)])
def test_the_rates_by_key_average_to_the_labs_rate(n, documented):
    weights = range(2 * n + 1)
    mean = stats.binom.pmf(weights, 2 * n, 0.5) @ [brlwe_failures.bit_rate(w) for w in weights]
    rate = failure_rate(parameters.of(f"brlwe{n}"), centred=True)
    assert mean == pytest.approx(rate.bit, rel=1e-6, abs=0)
    assert round(rate.log2, 2) == documented


@pytest.mark.parametrize(("draws", "keys", "fewest"), [(1, 100, 0), (2, 300, 30)])
def test_measured_failures_at_512_agree_with_the_calculation(tmp_path, draws, keys, fewest):
    """Real keys fail too seldom to tell much, so keys with more ones are tried too."""
    program = native.build(tmp_path / "failures", brlwe_failures.SOURCE)
    count = brlwe_failures.count(program, keys, draws)
    low, high = stats.poisson.interval(1 - SIGNIFICANCE, count.expected_bits)
    assert fewest <= low <= count.wrong_bits <= high

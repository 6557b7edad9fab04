"""The statistics, on made-up traces whose leaks are known."""

import tracemalloc

import numpy as np
import pytest
from scipy import stats

from pqlizard.errors import InputError
from pqlizard.lab import cpa, models, trs, tvla

N = 64


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture
def save(tmp_path):
    def write(data, samples, name="set.trs"):
        batch = (np.reshape(data, (len(samples), -1)), np.rint(samples).astype(np.int16))
        return trs.write(tmp_path / name, [batch], "made up")

    return write


def test_t_is_welchs_even_on_a_large_offset(rng, save):
    groups = (rng.random(3000) < 0.3).astype(np.uint8)
    samples = np.rint(rng.normal(30000, 5 + 3 * groups[:, None], (3000, 20)))
    expected = stats.ttest_ind(samples[groups == 0], samples[groups == 1], equal_var=False)
    assert tvla.t_values(save(groups, samples)) == pytest.approx(expected.statistic)


def test_a_planted_leak_shows_at_its_sample_and_its_order(rng, save):
    groups = rng.integers(2, size=4000)
    samples = rng.normal(0, 10, (4000, 30))
    samples[:, 7] += 4 * groups
    samples[:, 21] *= 1 + groups / 2
    samples[:, 25] = 3
    source = save(groups, samples)
    for order, sample in [(1, 7), (2, 21)]:
        t = tvla.t_values(source, order=order)
        assert np.flatnonzero(np.abs(t) > tvla.THRESHOLD).tolist() == [sample]
        assert t[25] == 0


def test_a_leak_without_noise_is_not_lost_to_a_zero_variance(save):
    groups = np.arange(10) % 2
    assert abs(tvla.t_values(save(groups, groups[:, None]))[0]) > tvla.THRESHOLD


def test_only_a_peak_that_both_runs_reach_counts():
    assert tvla.confirmed([np.array([9.0, 1, -6]), np.array([1.0, 9, -5])]).tolist() == [1, 1, 5]


@pytest.mark.parametrize(
    ("groups", "message"), [([0, 0, 0, 1], "random group"), ([0, 1, 2, 1], "other values")]
)
def test_bad_groups_are_refused(save, groups, message):
    with pytest.raises(InputError, match=message):
        tvla.t_values(save(groups, np.zeros((4, 3))))


def test_correlation_is_pearsons_even_on_a_large_offset(rng, save):
    data = rng.integers(256, size=(2000, N + 1), dtype=np.uint8)
    samples = np.rint(rng.normal(30000, 5, (2000, 6)))
    model = models.Accumulator(N)
    expected = np.corrcoef(model.predict(data), samples.T)[: 2 * N, 2 * N :]
    early, late = cpa.correlate(save(data, samples), model, counts=[500, 2000])
    assert (early.traces, late.traces) == (500, 2000)
    assert late.values == pytest.approx(expected, abs=1e-4)
    assert not late.findings()


@pytest.mark.parametrize("position", [0, 1, 37, N - 1])
@pytest.mark.parametrize("sign", [0, 1])
def test_the_first_term_is_found_with_its_sign(rng, save, sign, position):
    data = rng.integers(256, size=(1000, N + 1), dtype=np.uint8)
    c1, c2 = data[:, -position % N], data[:, N]
    negated = (position > 0) ^ sign
    samples = rng.normal(0, 1, (1000, 5))
    samples[:, 3] += np.bitwise_count(c2 ^ (c2 + c1 if negated else c2 - c1))
    (result,) = cpa.correlate(save(data, samples), models.Accumulator(N), range(2, 5))
    assert result.best(1)[0][:2] == (sign * N + position, 3)


def test_a_window_too_wide_for_memory_is_refused(save):
    source = save(np.zeros((2, 1025)), np.zeros((2, 20000)))
    with pytest.raises(InputError, match="at most 16,384 samples"):
        next(cpa.correlate(source, models.Accumulator()))


def test_data_too_short_for_the_model_is_refused(save):
    with pytest.raises(InputError, match="needs 1025 bytes"):
        next(cpa.correlate(save(np.zeros((2, 16)), np.zeros((2, 4))), models.Accumulator()))


@pytest.mark.parametrize(
    "analyse", [tvla.t_values, lambda source: next(cpa.correlate(source, models.Operand(16)))]
)
def test_memory_does_not_grow_with_the_number_of_traces(rng, tmp_path, analyse):
    batch = rng.integers(2, size=(5000, 16), dtype=np.uint8), np.ones((5000, 500), np.int16)
    peaks = []
    for copies in (2, 2, 16):  # The first run pays for any compiling.
        source = trs.write(tmp_path / "set.trs", [batch] * copies, "made up")
        if peaks:
            tracemalloc.start()
        analyse(source)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]

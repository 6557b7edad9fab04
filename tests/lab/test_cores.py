"""Small versions of `make bench-leakage`, on the Verilated cores."""

from dataclasses import replace

import pytest

from bench.leakage import first_term, fixed_random, whole_trace
from bench.leakage.cores import FIRST_TERM, Setup
from bench.leakage.scope import Scope, traces_needed
from pqlizard.lab.models import Bus, Operand
from pqlizard.lab.tvla import THRESHOLD


@pytest.fixture(scope="module")
def noise():
    return first_term.calibrate(20_000)


@pytest.fixture
def scope(tmp_path, noise):
    return Scope(tmp_path, noise)


def papers_attack(scope, design, traces):
    setup = Setup(design, cycles=FIRST_TERM + 1)
    return first_term.attack(scope, design, setup, None, traces)


def test_the_noise_gives_rlzd_x1_the_papers_correlation(scope):
    ((guess, sample, value),) = papers_attack(scope, "rlzd-x1", 20_000).result.best(1)
    assert (guess, sample) == (491, FIRST_TERM)
    assert value == pytest.approx(0.155, abs=0.025)


@pytest.mark.parametrize(
    ("design", "falls"), [("rlzd-x4", True), ("rlzd-x1/hiding", False), ("rlzd-x4/masking", False)]
)
def test_the_papers_attack_ends_as_in_the_paper(scope, design, falls):
    assert bool(papers_attack(scope, design, 10_000).needed) == falls


@pytest.mark.parametrize(
    ("design", "model"), [("rlzd-x1/hiding", Operand), ("rlzd-x4/masking", Bus)]
)
def test_a_few_whole_traces_beat_the_papers_countermeasures(scope, design, model):
    setup = Setup(design)
    key, source = whole_trace.capture(scope, setup, 10)
    progress = whole_trace.locate_terms(source, setup, key, model(setup.n, setup.lanes))
    assert progress[-1][1] >= whole_trace.ENOUGH


def test_the_papers_masking_hides_its_sums_but_not_its_buses(scope):
    setup, _ = fixed_random.SUBJECTS["rlzd-x4/masking"]
    outcome = fixed_random.assess(scope, "masking", replace(setup, cycles=40), 4000)
    assert outcome.max_t("accumulators") < THRESHOLD
    assert min(outcome.max_t("data"), outcome.max_t("address")) > THRESHOLD


def test_the_masked_core_passes_even_without_noise(scope):
    outcome = fixed_random.assess(scope, "masked", fixed_random.MASKED, 10_000)
    assert max(outcome.max_t(), outcome.max_t(fixed_random.NOISELESS)) < THRESHOLD


def test_the_masked_core_fails_with_its_randomness_at_zero(scope):
    setup, _ = fixed_random.SUBJECTS["masked/zero-random"]
    assert fixed_random.assess(scope, "zero", setup, 1000).max_t() > 2 * THRESHOLD


def test_whole_traces_beat_the_masked_core_at_second_order(scope):
    """The docs warn of this. Should it stop being true, they must change too."""
    setup = Setup("masked", length=256)
    key, source = whole_trace.capture(scope, setup, 5)
    assert whole_trace.locate_in_shares(source, setup, key)[-1][1] >= whole_trace.ENOUGH


def test_a_lucky_early_success_does_not_count():
    assert traces_needed([(1, True), (2, False), (3, True), (4, True)]) == 3
    assert traces_needed([(1, True), (2, False)]) is None

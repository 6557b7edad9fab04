"""`pqlizard lab cpa` and `tvla` as a user runs them, on captures with a planted leak."""

import subprocess
import sys

import numpy as np
import pytest

from pqlizard.lab import trs

N = 32


def capture(path, seed):
    """The data is a group byte, c1 and c2. The first term is +1 at position 5."""
    rng = np.random.default_rng(seed)
    data = rng.integers(256, size=(2000, 1 + 2 * N), dtype=np.uint8)
    data[:, 0] %= 2
    c1, c2 = data[:, 1 + N - 5], data[:, 1 + N]
    samples = rng.normal(100, 3, (2000, 20))
    samples[:, 8] += np.bitwise_count(c2 ^ (c2 + c1))
    samples[:, 15] += 2 * data[:, 0]
    return trs.write(path, [(data, samples.astype(np.int16))], "made up").path


@pytest.fixture
def runs(tmp_path):
    return [capture(tmp_path / f"run{seed}.trs", seed) for seed in (1, 2)]


def test_cpa_names_the_term_and_draws_it(lab, runs, tmp_path):
    arguments = ("cpa", runs[0], "--n", N, "--data-offset", 1)
    best = lab(*arguments, "--json")["guesses"][0]
    assert (best["meaning"], best["sample"], best["significant"]) == ("+1 at position 5", 8, True)
    assert "+1 at position 5" in lab(*arguments, "--plot", tmp_path / "cpa.png")
    assert (tmp_path / "cpa.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("limit", ["--window 9:20", "--traces 10", "--traces 1"])
def test_cpa_calls_nothing_significant_without_evidence(lab, runs, limit):
    found = lab("cpa", runs[0], "--n", N, "--data-offset", 1, *limit.split(), "--json")
    assert not any(guess["significant"] for guess in found["guesses"])


def test_tvla_finds_the_leak_in_both_runs_and_draws_it(lab, runs, tmp_path):
    found = lab("tvla", *runs, "--window", "10:20", "--json", "--plot", tmp_path / "t.pdf")
    assert (found["verdict"], found["at_sample"], found["leaking_samples"]) == ("leaks", 15, 1)
    assert (tmp_path / "t.pdf").read_bytes().startswith(b"%PDF")
    assert "no leak found" in lab("tvla", *runs, "--window", "0:15")


def test_one_run_cannot_confirm_itself(lab, runs):
    assert "independent" in lab("tvla", runs[0], runs[0], status=2)


@pytest.mark.parametrize("command", ["cpa", "tvla"])
def test_a_damaged_or_missing_file_gives_one_line_and_no_picture(lab, runs, tmp_path, command):
    runs[0].write_bytes(runs[0].read_bytes()[:-1])
    message = lab(command, runs[0], "--plot", tmp_path / "out.png", status=1)
    assert message.startswith(f"pqlizard: {runs[0]} is damaged")
    assert message.count("\n") == 1
    assert not (tmp_path / "out.png").exists()
    assert "No such file" in lab(command, tmp_path / "missing.trs", status=1)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--window 5", 2, "100:250"),
        ("--window 9:3", 1, "not within"),
        ("--align", 2, "needs --period"),
        ("--period 4", 2, "needs --window"),
        ("--period 4 --window 0:4", 1, "only the first round"),
        ("--period 4 --window 0:5 --model bus", 1, "within one period"),
    ],
)
def test_options_that_do_not_fit_are_named(lab, runs, arguments, status, message):
    assert message in lab("cpa", runs[0], "--n", N, *arguments.split(), status=status)


def test_without_the_extra_help_works_and_commands_say_what_to_install():
    def run(*arguments):
        program = "import sys; sys.modules['numpy'] = None; from pqlizard.cli import main; main()"
        command = [sys.executable, "-c", program, "lab", *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    assert "failure-rate" in run("--help").stdout
    assert "pip install 'pqlizard[lab]'" in run("failure-rate").stderr

import json

import pytest


def rows(platform, subject, encaps, decaps):
    key = {"platform": platform, "subject": subject}
    return [
        {**key, "operation": "encaps", "metric": "cycles", "value": encaps},
        {**key, "operation": "decaps", "metric": "cycles", "value": decaps},
        {**key, "operation": "decaps", "metric": "ram", "value": 1},
    ]


ROWS = [
    *rows("cortex-m0", "rlizard-turbo", 400_000, 500_000),
    *rows("cortex-m0", "ml-kem-768/slow", 3_000_000, 3_000_000),
    *rows("cortex-m0", "ml-kem-768/fast", 1_000_000, 1_948_000),
    *rows("cortex-m0", "not-a-kem", 1, 1),
    *rows("cortex-m4", "rlizard-turbo", 300_000, 300_000),
    *rows("atmega2560", "rlizard104", 1, 1),
]


@pytest.fixture
def results(tmp_path):
    path = tmp_path / "mcu.json"
    path.write_text(json.dumps(ROWS))
    return path


@pytest.fixture
def turbo(lab, results):
    def estimate(*options):
        found = lab("energy", results, "--platform", "cortex-m0", "--json", *options)
        return next(record for record in found if record["subject"] == "rlizard-turbo")

    return estimate


def test_the_papers_model_counts_both_ends_and_both_messages(turbo):
    found = turbo()
    assert found["total"] == 900_000 + 1000 * 8 * (1312 + 1216)
    assert found["ratio"] == pytest.approx(found["total"] / (2_948_000 + 8000 * (1184 + 1088)))


def test_larger_messages_lose_to_ml_kem_past_the_break_even_cost(turbo):
    assert turbo()["break_even"] == 1000
    assert turbo("--cycles-per-bit", 900)["ratio"] < 1 < turbo("--cycles-per-bit", 1100)["ratio"]


def test_a_provisioned_device_only_encapsulates_and_sends(turbo):
    assert turbo("--provisioned")["total"] == 400_000 + 1000 * 8 * 1216


def test_published_figures_are_labelled_and_no_peer_is_invented(lab, results):
    found = lab("energy", results, "--json")
    peers = [r["subject"] for r in found if r["platform"] == "cortex-m4" and "kem" in r["subject"]]
    assert peers
    assert all(subject.endswith("(published)") for subject in peers)
    assert [r["ratio"] for r in found if r["platform"] == "atmega2560"] == [None]


def test_a_file_saved_on_windows_gives_the_same_table(lab, results):
    clean = lab("energy", results)
    results.write_bytes(json.dumps(ROWS, indent=1).replace("\n", "\r\n").encode("utf-8-sig"))
    assert lab("energy", results) == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a JSON list"),
        ('{"a": 1}', "not a JSON list"),
        ("[{}]", "a row has no 'metric'"),
        ("[]", "no KEM"),
        (json.dumps(rows("avx2", "rlizard104", -1, 1)), "-1.0 cycles"),
        (json.dumps(rows("avx2", "ml-kem-768", 0, 0)), "0.0 cycles"),
    ],
)
def test_bad_results_are_refused(lab, results, text, message):
    results.write_text(text)
    assert message in lab("energy", results, status=1)


@pytest.mark.filterwarnings("default")
def test_a_kem_with_half_of_its_cycles_is_not_dropped_silently(lab, results):
    results.write_text(json.dumps(ROWS[1:]))
    assert "rlizard-turbo on cortex-m0 is left out" in lab("energy", results)


def test_missing_results_say_how_to_make_them(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "make bench-mcu" in lab("energy", status=1)


def test_it_draws_the_estimates(lab, results, tmp_path):
    lab("energy", results, "--plot", tmp_path / "energy.svg")
    assert "cortex-m0: rlizard-turbo" in (tmp_path / "energy.svg").read_text()

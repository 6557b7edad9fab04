from bench.host import dudect
from bench.host.kem import HERE
from tests.support import native


def test_the_timing_check_catches_a_planted_leak(tmp_path):
    timer = native.build(tmp_path / "dudect", HERE / "dudect.c", HERE / "timing.c")
    assert dudect.max_t(timer, "portable", "planted", 20_000) > 4.5

"""The trace bench sees the whole design, and sees it truly."""

import json
import re

import numpy as np
import pytest

from rigs.rtl import DESIGNS, Device, Operation, trace, yosys
from rigs.rtl.designs import TOP
from rigs.rtl.layout import NEGATIVE
from rigs.rtl.traces import CHANNELS
from tests.rtl.problems import Problem, split

FIRST_TERM = 4  # the sample at which a paper core adds its first term


@pytest.mark.parametrize("name", ["masked", "wide", "rlzd-x4/anti-cpa"])
def test_every_flip_flop_that_yosys_finds_is_traced(name, tmp_path):
    yosys.run(DESIGNS[name], TOP, "opt_clean", f"write_json {tmp_path / 'design.json'}")
    module = json.loads((tmp_path / "design.json").read_text())["modules"][TOP]
    cells = module["cells"].values()
    flip_flops = {bit for c in cells if "dff" in c["type"] for bit in c["connections"]["Q"]}

    def plain(path):
        return re.sub(r"genblk\d+\.|\.(?=\.)", "", path.removeprefix(f"{TOP}."))

    pattern = "|".join(CHANNELS.values())
    device = Device(name)
    traced = {plain(signal) for signal in device.signals if re.search(pattern, signal)}
    nets = module["netnames"].items()
    seen = {bit for net, wire in nets if plain(net) in traced for bit in wire["bits"]}
    assert len(flip_flops) > 400
    assert [net for net, wire in nets if (flip_flops - seen) & set(wire["bits"])] == []


def decryptions(rng, traces, n=64):
    return rng.integers(256, size=(2, traces, n), dtype=np.uint8)


def test_the_accumulator_leaks_what_equation_5_says():
    c1, c2 = decryptions(np.random.default_rng(1), 100)
    traces = trace("rlzd-x1", [7, 9 + NEGATIVE], c1, c2, cycles=8)
    after = c2[:, 0] + c1[:, -7]
    assert (traces.accumulators[:, FIRST_TERM] == np.bitwise_count(c2[:, 0] ^ after)).all()
    assert (traces.registers >= traces.accumulators).all()
    assert traces.result is None


@pytest.mark.parametrize("lanes", [1, 2, 4])
@pytest.mark.parametrize("option", ["", "/masking", "/hiding", "/start-mask", "/anti-cpa"])
def test_each_countermeasure_randomises_the_accumulators_unless_its_entropy_is_zero(lanes, option):
    c1, c2 = np.repeat(decryptions(np.random.default_rng(2), 1), 50, axis=1)

    def distinct(**options):
        traces = trace(f"rlzd-x{lanes}{option}", np.arange(8), c1, c2, cycles=20, **options)
        return len(np.unique(traces.accumulators, axis=0))

    assert distinct(zero_random=True) == 1
    assert distinct() in {"": [1], "/hiding": [8]}.get(option, range(40, 51))


@pytest.mark.parametrize("name", ["masked", "wide", "rlzd-x2/masking"])
@pytest.mark.parametrize("load", [False, True])
def test_traced_runs_give_the_right_results(name, load):
    rng, design = np.random.default_rng(3), DESIGNS[name]
    problems = [Problem.random(rng, Operation.ENCRYPT2, 32, 6) for _ in range(3)]
    u, v, w = map(np.array, zip(*(p.operands(design, rng) for p in problems), strict=True))
    traces = trace(name, u, v, w, operation=Operation.ENCRYPT2, load=load)
    for problem, result in zip(problems, traces.result, strict=True):
        assert (problem.combine(design, result) == problem.expected).all()
    _, cycles = problems[0].solve(Device(name))
    on_the_bus = traces.data.shape[1] - cycles - 1
    assert on_the_bus > 80 if load else on_the_bus == 0


def largest_t(operation, v, *, traces, host_masks=True, entropy=True):
    """Fixed against random u and w, with no noise, on each kind of signal by itself."""
    rng = np.random.default_rng(4)
    fixed = rng.random(traces) < 0.5
    u, w = rng.integers(-1, 2, size=(2, traces, len(v)))
    u[fixed], w[fixed] = u[0], w[0]

    def shares(x):
        return split(rng, x) if host_masks else np.stack([0 * x, x % 1024], axis=1)

    options = {"operation": operation, "load": True, "zero_random": not entropy}
    found = trace("masked", shares(u), np.tile(v, (traces, 1)), shares(w), **options)
    samples = np.hstack([getattr(found, channel) for channel in CHANNELS]).astype(np.float32)
    a, b = samples[fixed], samples[~fixed]
    spread = np.sqrt(a.var(axis=0) / len(a) + b.var(axis=0) / len(b))
    return np.max(np.abs(a.mean(axis=0) - b.mean(axis=0)) / np.maximum(spread, 1e-3))


# With a constant or a single coefficient, neighbouring results would share their masks.
@pytest.mark.parametrize(
    ("operation", "v"),
    [
        (Operation.KEYGEN, np.arange(16) * 67),
        (Operation.ENCRYPT1, np.ones(16, int)),
        (Operation.ENCRYPT2, np.full(16, 512)),
        (Operation.DECRYPT, np.eye(16, dtype=int)[1]),
    ],
)
def test_the_masked_core_has_no_first_order_leak_even_for_chosen_operands(operation, v):
    assert largest_t(operation, v, traces=8000) < 4.5


def test_that_check_fails_without_randomness():
    v = np.arange(16) * 15
    assert largest_t(Operation.DECRYPT, v, traces=500, host_masks=False, entropy=False) > 20

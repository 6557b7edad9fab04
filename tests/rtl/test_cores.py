"""Every configuration computes what the model does, in a time that its operands do not change."""

import numpy as np
import pytest

from rigs.rtl import DESIGNS, Device, Operation, layout
from rigs.rtl.layout import NEGATIVE, Event, Register, Status
from tests.rtl.problems import Problem

every_design = pytest.mark.parametrize("name", DESIGNS)
RANDOMISED = [name for name, design in DESIGNS.items() if design.masked or design.options]


@pytest.fixture
def rng():
    return np.random.default_rng(5)


def check(device, problem, length=None):
    result, cycles = problem.solve(device, length)
    np.testing.assert_array_equal(result, problem.expected[:length], problem.operation.name)
    return cycles


@every_design
@pytest.mark.parametrize(("n", "weight"), [(512, 172), (1024, 128)])
def test_all_coefficients_match_the_model(name, n, weight, rng):
    device = Device(name)
    for operation in Operation:
        check(device, Problem.random(rng, operation, n, weight))


@every_design
@pytest.mark.parametrize("n", [512, 1024])
def test_positions_at_the_ends_match_the_model_in_equal_time(name, n, rng):
    device = Device(name)
    for operation in Operation:
        cycles = set()
        for term in (position + sign for position in (0, 1, n - 1) for sign in (0, NEGATIVE)):
            problem = Problem.random(rng, operation, n, 1)
            problem.terms[0] = term
            cycles.add(check(device, problem))
        assert len(cycles) == 1


@every_design
def test_cycles_depend_on_neither_operands_nor_randomness(name, rng):
    device = Device(name)
    for operation in Operation:
        problems = [Problem.random(rng, operation, 512, 168) for _ in range(3)]
        problems[1].terms, problems[1].v[:] = np.arange(168), 0
        problems[2].terms, problems[2].v[:] = (
            511 + NEGATIVE - np.arange(168),
            problems[2].modulus - 1,
        )
        cycles = set()
        for i, problem in enumerate(problems):
            device.set_entropy(i, zero=i == 1)
            cycles.add(check(device, problem))
        assert len(cycles) == 1


@every_design
def test_every_degree_and_odd_weights_follow_one_another(name, rng):
    device = Device(name)
    for n, weight in [(16, 16), (256, 256), (32, 3), (128, 65), (16, 1), (64, 2), (256, 255)]:
        for operation in Operation:
            check(device, Problem.random(rng, operation, n, weight))


@pytest.mark.parametrize("name", ["wide", "masked"])
def test_a_short_run_gives_the_first_coefficients_and_computes_no_others(name, rng):
    device = Device(name)
    for operation in Operation:
        problem = Problem.random(rng, operation, 1024, 128)
        cycles = [check(device, problem, length) for length in (8, 256, 504)]
        assert cycles[2] - cycles[1] == cycles[1] - cycles[0] > 0

    device.wipe()
    check(device, problem, 256)
    assert not device.results(1024)[..., 256:].any()


@pytest.mark.parametrize("name", RANDOMISED)
def test_a_slow_entropy_source_changes_only_the_time(name, rng):
    device, design = Device(name), DESIGNS[name]
    for operation in Operation:
        problem = Problem.random(rng, operation, 64, 7)
        device.set_entropy(1)
        before = device.call("entropy_taken")
        check(device, problem)
        words = device.call("entropy_taken") - before
        device.set_entropy(1, supply=0.2)
        check(device, problem)
        assert device.call("entropy_taken") - before == 2 * words

        blocks = 64 // min(design.core or 1, 4 if operation == Operation.DECRYPT else 2)
        wanted = {"Masking": 7 * blocks, "StartMask": blocks + 1, "Hiding": 1}
        assert words == (64 if design.masked else sum(map(wanted.get, design.options)))


@pytest.mark.parametrize("name", RANDOMISED)
def test_the_core_waits_for_entropy(name, rng):
    device = Device(name)
    problem = Problem.random(rng, Operation.DECRYPT, 32, 8)
    problem.load(device)
    device.set_entropy(0, supply=0)
    device.write(Register.COMMAND, problem.operation)
    device.call("idle", 10_000)
    assert device.read(Register.STATUS) == Status.BUSY | Status.STARVED
    assert device.read(Register.EVENTS) == 0

    device.set_entropy(0)
    device.wait()
    assert device.read(Register.EVENTS) == Event.DONE
    assert (problem.combine(device.design, device.results(32)) == problem.expected).all()


def test_each_run_of_the_masked_core_refreshes_every_stored_share(rng):
    device = Device("masked")
    problem = Problem.random(rng, Operation.KEYGEN, 1024, 128)
    problem.load(device, 8)
    memories = [
        view.view(np.uint32)
        for name, view in device.signals.items()
        if name.endswith("u_share.u_memory.words")
    ]
    assert len(memories) == 2

    outputs = []
    for _ in range(3):
        before = np.array(memories)
        device.run(problem.operation)
        assert (np.array(memories) != before).all()
        outputs.append(device.results(8))
        assert (problem.combine(device.design, outputs[-1]) == problem.expected[:8]).all()
    assert len({shares.tobytes() for shares in outputs}) == 3


def state(device):
    """Every register and memory word, as bytes."""
    return {name: view.tobytes() for name, view in device.signals.items() if "pins." not in name}


@every_design
@pytest.mark.parametrize("erase", [Device.wipe, Device.reset])
@pytest.mark.parametrize("midway", [False, True])
def test_nothing_of_the_operands_outlasts_a_wipe_or_a_reset(name, erase, midway, rng):
    before, after = [], []
    for seed in (1, 2):
        device = Device(name)
        device.set_entropy(seed)
        Problem.random(rng, Operation.KEYGEN, 1024, 256).load(device, 16)
        device.write(Register.COMMAND, Operation.KEYGEN)
        if midway:
            device.call("idle", 700)
        else:
            device.wait()
        before.append(state(device))
        erase(device)
        after.append(state(device))

    assert before[0] != before[1]
    assert [name for name in after[0] if after[0][name] != after[1][name]] == []
    memories = [words for name, words in after[0].items() if name.endswith(".words")]
    assert memories
    assert not any(map(any, memories))
    check(device, Problem.random(rng, Operation.DECRYPT, 32, 8))


@every_design
def test_no_address_reads_an_operand_back(name, rng):
    answers = []
    for _ in range(2):
        device = Device(name)
        Problem.random(rng, Operation.KEYGEN, 1024, 256).load(device)
        read = device.library.rig_read32
        answers.append([read(device.handle, address) for address in range(0, 0x4000, 4)])
    assert answers[0] == answers[1]
    assert not any(answers[0][layout.OPERAND // 4 :])

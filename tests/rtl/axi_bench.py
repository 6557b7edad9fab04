"""What test_axi.py runs inside Icarus: cocotbext-axi's master against the shell."""

import itertools
import os
import random

import cocotb
import numpy as np
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp

from rigs.rtl import DESIGNS, Operation, layout
from rigs.rtl.layout import Event, Register, Status
from tests.rtl.problems import Problem

DESIGN = DESIGNS[os.environ["DESIGN"]]
N, WEIGHT = 32, 12
bench = cocotb.test(timeout_time=200, timeout_unit="us")


class Shell:
    def __init__(self, dut):
        self.dut = dut
        self.rng = np.random.default_rng(3)
        self.entropy_flows = True
        self.master = AxiLiteMaster(
            AxiLiteBus.from_prefix(dut, "s_axi"), dut.clk_i, dut.rst_ni, reset_active_level=False
        )

    @classmethod
    async def open(cls, dut):
        dut.rst_ni.value = 0
        dut.entropy_valid_i.value = 0
        dut.entropy_i.value = 0
        Clock(dut.clk_i, 10, "ns").start(start_high=False)
        shell = cls(dut)
        await shell.reset()
        await shell.write(Register.EVENTS, Event.WIPED)
        cocotb.start_soon(shell.supply_entropy())
        return shell

    async def supply_entropy(self):
        source = random.Random(1)
        while True:
            await RisingEdge(self.dut.clk_i)
            if self.dut.entropy_ready_o.value or not self.dut.entropy_valid_i.value:
                self.dut.entropy_valid_i.value = self.entropy_flows and source.random() < 0.7
                self.dut.entropy_i.value = source.getrandbits(32)

    def apply_back_pressure(self):
        source = random.Random(2)
        writes, reads = self.master.write_if, self.master.read_if
        channels = writes.aw_channel, writes.w_channel, writes.b_channel
        for channel in (*channels, reads.ar_channel, reads.r_channel):
            channel.set_pause_generator(source.random() < 0.6 for _ in itertools.count())

    async def reset(self):
        self.dut.rst_ni.value = 0
        await ClockCycles(self.dut.clk_i, 2)
        self.dut.rst_ni.value = 1
        await RisingEdge(self.dut.clk_i)
        assert await self.read(Register.STATUS) == Status.BUSY | Status.WIPING
        await self.write(Register.INTERRUPTS, Event.WIPED)
        await RisingEdge(self.dut.irq_o)
        await self.write(Register.INTERRUPTS, 0)

    async def write(self, address, word, response=AxiResp.OKAY):
        assert (await self.master.write(address, word.to_bytes(4, "little"))).resp == response

    async def read(self, address, response=AxiResp.OKAY):
        answer = await self.master.read(address, 4)
        assert answer.resp == response
        return int.from_bytes(answer.data, "little")

    async def assert_refused(self, address, word=None):
        if word is None:
            assert await self.read(address, AxiResp.SLVERR) == 0
        else:
            await self.write(address, word, AxiResp.SLVERR)
        assert await self.read(Register.EVENTS) & Event.REFUSED
        await self.write(Register.EVENTS, Event.REFUSED)

    async def idle(self):
        while await self.read(Register.STATUS) & Status.BUSY:
            pass

    async def load(self, operation):
        problem = Problem.random(self.rng, operation, N, WEIGHT)
        await self.write(Register.DEGREE, N)
        await self.write(Register.WEIGHT, WEIGHT)
        await self.write(Register.LENGTH, N)
        operands = problem.operands(DESIGN, self.rng)
        for address, words in layout.windows(DESIGN, operation, *operands).items():
            assert (await self.master.write(address, words.tobytes())).resp == AxiResp.OKAY
        return problem

    async def results(self):
        await self.idle()
        windows = layout.RESULT[: 1 + DESIGN.masked]
        answers = [await self.master.read(address, 2 * N) for address in windows]
        assert all(answer.resp == AxiResp.OKAY for answer in answers)
        return layout.results(DESIGN, np.frombuffer(b"".join(a.data for a in answers), np.uint32))

    async def assert_solved(self, problem):
        assert (problem.combine(DESIGN, await self.results()) == problem.expected).all()

    async def assert_erased(self):
        assert not (await self.results()).any()
        await self.write(Register.DEGREE, N)
        await self.write(Register.WEIGHT, WEIGHT)
        await self.write(Register.LENGTH, N)
        await self.write(Register.COMMAND, Operation.KEYGEN)
        result = await self.results()
        assert not (result.sum(axis=0) % 1024 if DESIGN.masked else result).any()


@bench
async def every_operation_survives_back_pressure_and_concurrent_reads(dut):
    shell = await Shell.open(dut)
    shell.apply_back_pressure()

    async def keep_reading():
        for _ in range(60):
            assert await shell.read(Register.IDENTITY) == int.from_bytes(b"RLZD")

    reader = cocotb.start_soon(keep_reading())
    for operation in Operation:
        problem = await shell.load(operation)
        await shell.write(Register.COMMAND, operation)
        await shell.assert_solved(problem)
    await reader
    assert await shell.read(Register.EVENTS) == Event.DONE


@bench
async def bad_accesses_are_refused_and_change_nothing(dut):
    shell = await Shell.open(dut)
    options = ("Masking", "Hiding", "StartMask")
    flags = sum(1 << bit for bit, option in enumerate(options, 16) if option in DESIGN.options)
    assert await shell.read(Register.CONFIGURATION) == 1 | DESIGN.core << 8 | flags
    problem = await shell.load(Operation.ENCRYPT2)

    absent = [] if DESIGN.masked else [layout.SECRET[0] + 0x200, layout.SECRET[1], *layout.ADDEND]
    for address in (Register.IDENTITY, Register.STATUS, 0x28, 0x7FC, *layout.RESULT, *absent):
        await shell.assert_refused(address, 0xFFFFFFFF)
    for address in (Register.COMMAND, 0x28, 0x7FC, layout.OPERAND, *layout.SECRET, *layout.ADDEND):
        await shell.assert_refused(address)
    if not DESIGN.masked:
        await shell.assert_refused(layout.RESULT[1])

    for address, data in [(layout.OPERAND, b"\xff"), (layout.OPERAND + 2, b"\xff\xff")]:
        assert (await shell.master.write(address, data)).resp == AxiResp.SLVERR
    assert (await shell.master.read(Register.IDENTITY + 1, 1)).resp == AxiResp.SLVERR

    for register, values in {
        Register.DEGREE: (0, 8, 48, 1023, 1040, 2048, 0x10020),
        Register.WEIGHT: (0, 257, 1024, 1025, 0x80000001),
        Register.LENGTH: (0, 4, 12, 1032, 2048),
        Register.COMMAND: (0, 3, 9, 12, 0x104),
    }.items():
        for value in values:
            await shell.assert_refused(register, value)
    await shell.write(Register.LENGTH, 2 * N)
    await shell.assert_refused(Register.COMMAND, Operation.KEYGEN)
    await shell.write(Register.LENGTH, N)

    sizes = [await shell.read(r) for r in (Register.DEGREE, Register.WEIGHT, Register.LENGTH)]
    assert sizes == [N, WEIGHT, N]
    await shell.write(Register.COMMAND, problem.operation)
    await shell.assert_solved(problem)


@bench
async def a_busy_core_refuses_all_that_would_disturb_it(dut):
    shell = await Shell.open(dut)
    problem = await shell.load(Operation.KEYGEN)
    await shell.write(Register.INTERRUPTS, Event.DONE)
    await shell.write(Register.COMMAND, problem.operation)
    await shell.assert_refused(Register.COMMAND, Operation.DECRYPT)
    for address in (Register.DEGREE, Register.WEIGHT, layout.OPERAND, layout.SECRET[0]):
        await shell.write(address, 16, AxiResp.SLVERR)
    assert await shell.read(layout.RESULT[0], AxiResp.SLVERR) == 0
    assert not dut.irq_o.value

    await RisingEdge(dut.irq_o)
    await shell.assert_solved(problem)
    assert dut.irq_o.value
    await shell.write(Register.EVENTS, Event.DONE)
    await ClockCycles(dut.clk_i, 2)
    assert not dut.irq_o.value
    assert await shell.read(Register.EVENTS) == Event.REFUSED


@bench
async def a_reset_midway_erases_the_operands_and_leaves_a_working_core(dut):
    shell = await Shell.open(dut)
    await shell.load(Operation.KEYGEN)
    await shell.write(Register.COMMAND, Operation.KEYGEN)
    await ClockCycles(dut.clk_i, 50)
    shell.master.init_read(Register.STATUS, 4)
    await RisingEdge(dut.s_axi_arready)
    await shell.reset()
    assert await shell.read(Register.EVENTS) == Event.WIPED
    await shell.assert_erased()
    assert await shell.read(Register.EVENTS) == Event.WIPED | Event.DONE

    problem = await shell.load(Operation.DECRYPT)
    await shell.write(Register.COMMAND, problem.operation)
    await shell.assert_solved(problem)


@bench
async def a_wipe_stops_a_run_even_without_entropy(dut):
    shell = await Shell.open(dut)
    await shell.load(Operation.KEYGEN)
    shell.entropy_flows = False
    await shell.write(Register.COMMAND, Operation.KEYGEN)
    await ClockCycles(dut.clk_i, 30)
    await shell.write(Register.COMMAND, layout.WIPE)
    await shell.assert_refused(layout.SECRET[0], 1)
    await shell.idle()
    assert await shell.read(Register.EVENTS) == Event.WIPED
    shell.entropy_flows = True
    await shell.assert_erased()

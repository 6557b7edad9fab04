"""Simulates the coprocessor with Verilator, and records Hamming-distance traces of it."""

from rigs.rtl.designs import DESIGNS, Design, Operation
from rigs.rtl.device import Device
from rigs.rtl.traces import Traces, trace

__all__ = ["DESIGNS", "Design", "Device", "Operation", "Traces", "trace"]

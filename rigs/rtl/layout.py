"""The address map of docs/coprocessor.md, and operands packed for it.

Arrays may have leading axes, for batches. Coefficients run along the last.
"""

from enum import IntEnum, IntFlag

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rigs.rtl.designs import Design, Operation

Words = NDArray[np.uint32]
Coefficients = NDArray[np.uint16]

WIPE = 8
NEGATIVE = 1 << 10
OPERAND = 0x0800
SECRET = (0x1000, 0x1800)
ADDEND = (0x2000, 0x2800)
RESULT = (0x3000, 0x3800)


class Register(IntEnum):
    IDENTITY = 0x00
    CONFIGURATION = 0x04
    STATUS = 0x08
    COMMAND = 0x0C
    EVENTS = 0x10
    INTERRUPTS = 0x14
    DEGREE = 0x18
    WEIGHT = 0x1C
    LENGTH = 0x20
    CYCLES = 0x24


class Status(IntFlag):
    BUSY = 1
    WIPING = 2
    STARVED = 4


class Event(IntFlag):
    DONE = 1
    WIPED = 2
    REFUSED = 4


def pairs(fields: ArrayLike) -> Words:
    """Two 16-bit fields a word. An odd count is padded with a zero."""
    halves = np.asarray(fields).astype("<u2")
    if halves.shape[-1] % 2:
        halves = np.concatenate([halves, np.zeros_like(halves[..., :1])], axis=-1)
    return np.ascontiguousarray(halves).view("<u4")


def quads(fields: ArrayLike) -> Words:
    return np.ascontiguousarray(np.asarray(fields).astype(np.uint8, copy=False)).view("<u4")


def windows(
    design: Design, operation: Operation, u: ArrayLike, v: ArrayLike, w: ArrayLike
) -> dict[int, Words]:
    """The words to write, by the address of the first.

    For a sparse core, u is a list of terms (a position, plus NEGATIVE for -1) and w is e, m or c2.
    For the masked core, u and w have an axis of two shares before the last; w is e, 512m or c2.
    """
    u, v, w = np.asarray(u), np.asarray(v), np.asarray(w)
    if design.masked:
        shares = {SECRET[i]: u[..., i, :] for i in (0, 1)}
        shares |= {ADDEND[i]: w[..., i, :] for i in (0, 1)}
        return {OPERAND: pairs(v)} | {
            at: pairs(x) & np.uint32(0x03FF03FF) for at, x in shares.items()
        }
    if design.paper and operation == Operation.DECRYPT:
        return {OPERAND: quads(v), OPERAND + 0x400: quads(w), SECRET[0]: pairs(u)}
    shift = 8 if operation == Operation.DECRYPT else 10
    return {OPERAND: pairs(v) | pairs(w.astype(np.uint16) << shift), SECRET[0]: pairs(u)}


def span(first: int, words: int) -> Words:
    return np.arange(first, first + 4 * words, 4, dtype=np.uint32)


def result_addresses(design: Design, length: int) -> Words:
    return np.concatenate([span(first, length // 2) for first in RESULT[: 1 + design.masked]])


def results(design: Design, words: Words) -> Coefficients:
    """The coefficients in the words at result_addresses(). Shares get an axis of their own."""
    fields = words.view(np.uint16)
    return fields.reshape(*fields.shape[:-1], 2, -1) if design.masked else fields

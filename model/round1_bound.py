"""How many candidates the round-1 rejection sampler must examine to fail below 2^-128.

With k of D positions taken, a candidate is new with probability (D - k)/D, so the number of
candidates that a vector of weight h needs is a sum of h geometric variables. Its distribution is
computed here by that recurrence. Every term is positive, so doubles lose no precision in the tail.

Run `python -m model.round1_bound` for the table.
"""

from dataclasses import dataclass
from math import log2

import numpy as np
from numpy.typing import NDArray

from model.round1 import ROWS, SETS, Set

Distribution = NDArray[np.float64]

LIMIT = 2.0**-128
HORIZON = 1000  # candidates; needing more has a probability far below 2^-400 in every set


def candidates_needed(length: int, weight: int) -> Distribution:
    """Entry i is the probability that candidate number i completes the vector."""
    fresh = (length - np.arange(weight)) / length
    taken = np.zeros(weight)
    taken[0] = 1
    done = np.zeros(HORIZON + 1)
    for i in range(1, HORIZON + 1):
        moved = taken * fresh
        taken = taken * (1 - fresh) + np.append(0, moved[:-1])
        done[i] = moved[-1]
    return done


def least_enough(needed: Distribution, limit: float) -> tuple[int, float]:
    """The smallest count exceeded with a probability below `limit`, and that probability."""
    beyond = np.cumsum(needed[::-1])[::-1][1:]
    count = int(np.argmax(beyond < limit))
    return count, float(beyond[count])


@dataclass(frozen=True)
class Bound:
    """The 64-bit integers examined for one vector and made for all, and the risk of too few."""

    per_vector: int
    in_all: int
    failure: float


def encryption_bound(s: Set) -> Bound:
    fields = 64 // (s.m.bit_length() + 1)
    needed = candidates_needed(s.m, s.weight_r)
    integers = np.append(0, needed[1:].reshape(-1, fields).sum(axis=1))
    if s.ring:
        count, failure = least_enough(integers, LIMIT)
        return Bound(count, count, failure)
    # Half of the allowance goes to the sixteen vectors one by one, and half to their total.
    per_vector, one = least_enough(integers, LIMIT / 2 / ROWS)
    total = np.ones(1)
    for _ in range(ROWS):
        total = np.convolve(total, integers)
    in_all, together = least_enough(total, LIMIT / 2)
    return Bound(per_vector, in_all, ROWS * one + together)


def secret_bound(s: Set) -> tuple[int, float]:
    """The candidates that a ring set's key generation examines, and the risk of too few."""
    return least_enough(candidates_needed(s.n, s.weight_s), LIMIT)


def table() -> str:
    lines = [
        "| Set | D | h | Integers a vector | Integers in all | log2 risk | Candidates for s |",
        "|---|--:|--:|--:|--:|--:|--:|",
    ]
    for s in SETS.values():
        bound = encryption_bound(s)
        lines.append(
            f"| `{s.name}` | {s.m} | {s.weight_r} | {bound.per_vector} | {bound.in_all} "
            f"| {log2(bound.failure):.1f} | {secret_bound(s)[0] if s.ring else ''} |"
        )
    return "\n".join(lines)


if __name__ == "__main__":
    print(table())

"""Keys and exchanges from the model, made once."""

import functools

from model import round1

SEED = bytes(range(32))
RINGS = [s.name for s in round1.SETS.values() if s.ring]
MATRICES = [s.name for s in round1.SETS.values() if not s.ring]


@functools.cache
def reference_case(name):
    return next(round1.reference_cases(round1.SETS[name], 1))


@functools.cache
def model_keys(name):
    return round1.keygen(round1.SETS[name], SEED)

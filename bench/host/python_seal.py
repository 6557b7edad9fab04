"""Sealing and unsealing from Python, with a key that is used many times."""

import os
import statistics
import timeit
from functools import partial

import pqlizard
from bench.results import Row, table, values

SCHEME = pqlizard.DEFAULT_SCHEME
SIZES = {"16B": 16, "64KiB": 64 << 10, "100MiB": 100 << 20}
OPERATIONS = ("seal", "unseal")


def measure() -> list[Row]:
    key = pqlizard.PrivateKey.generate()
    public = key.public_key()
    rows = []
    for label, size in SIZES.items():
        message = os.urandom(size)
        sealed = pqlizard.seal(public, message)
        if pqlizard.unseal(key, sealed) != message:
            raise RuntimeError("a message did not survive sealing")
        calls = partial(pqlizard.seal, public, message), partial(pqlizard.unseal, key, sealed)
        number, repeat = (1, 7) if size > 1 << 20 else (20, 101)
        for operation, call in zip(OPERATIONS, calls, strict=True):
            seconds = statistics.median(timeit.repeat(call, number=number, repeat=repeat)) / number
            name = f"{operation}-{label}"
            rows.append(Row("python", SCHEME, name, "ns", round(seconds * 1e9)))
            rows.append(Row("python", SCHEME, name, "mb_per_second", size / seconds / 1e6))
    return rows


def tables() -> dict[str, str]:
    found = values("host")
    lines = [
        [
            label,
            *(found["python", SCHEME, f"{op}-{label}", "ns"] / 1000 for op in OPERATIONS),
            *(found["python", SCHEME, f"{op}-{label}", "mb_per_second"] for op in OPERATIONS),
        ]
        for label in SIZES
    ]
    headers = ["Message", "`seal`, µs", "`unseal`, µs", "`seal`, MB/s", "`unseal`, MB/s"]
    return {"python-seal": table(headers, lines)}

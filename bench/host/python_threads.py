"""Decapsulations a second, with one key shared by one or two Python threads."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import pqlizard
from bench.results import Row, table, values

SCHEME = pqlizard.DEFAULT_SCHEME
CALLS = 20_000
ROUNDS = 9


def rate(key: pqlizard.PrivateKey, ciphertext: bytes, threads: int) -> float:
    def work(_: int) -> None:
        for _ in range(CALLS):
            key.decapsulate(ciphertext)

    with ThreadPoolExecutor(threads) as pool:
        start = time.perf_counter()
        list(pool.map(work, range(threads)))
        return threads * CALLS / (time.perf_counter() - start)


def measure() -> list[Row]:
    key = pqlizard.PrivateKey.generate()
    ciphertext = key.public_key().encapsulate()[1]
    rounds = [[rate(key, ciphertext, threads) for threads in (1, 2)] for _ in range(ROUNDS)]
    one, two = map(statistics.median, zip(*rounds, strict=True))
    return [
        Row("python", SCHEME, "decaps-1-thread", "per_second", round(one)),
        Row("python", SCHEME, "decaps-2-threads", "per_second", round(two)),
        Row("python", SCHEME, "decaps-2-threads", "speed_up", round(two / one, 2)),
    ]


def tables() -> dict[str, str]:
    found = values("host")
    one, two = (
        found["python", SCHEME, operation, "per_second"]
        for operation in ("decaps-1-thread", "decaps-2-threads")
    )
    headers = ["Threads", "Decapsulations a second", "Times one thread"]
    return {"python-threads": table(headers, [[1, one, 1], [2, two, two / one]])}

"""`python -m tests.assurance.fuzzers SECONDS [NAME...]` runs each fuzzer for that long."""

import os
import random
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.support import native

TESTS = native.ROOT / "tests"
SOURCES = {
    "backends": ["assurance/fuzz_backends.c"],
    "round1-keys": ["round1/fuzz_keys.c"],
    "seal": ["channel/fuzz_seal.c", "channel/parties.c"],
    "session": ["channel/fuzz_session.c", "channel/parties.c"],
}
NAMES = [*SOURCES, "key-files"]


def fuzz(name, folder, *options):
    """Runs one fuzzer from a seeded corpus. A finding fails, and is saved in the folder."""
    corpus, source = folder / "corpus", random.Random(1)
    corpus.mkdir(parents=True, exist_ok=True)
    if name not in SOURCES:
        command = [sys.executable, TESTS / "python/fuzz_keyfile.py"]
    else:
        for length in range(8, 1400, 40):
            (corpus / str(length)).write_bytes(source.randbytes(length))
        build = {"cc": "clang", "flags": native.FUZZED, "link": ["-fsanitize=fuzzer"]}
        sources = [TESTS / path for path in SOURCES[name]]
        command = [native.build(folder / name, *sources, **build), corpus]
    return native.run(*command, "-seed=1", *options, cwd=folder, stream="stderr").splitlines()[-1]


def main(seconds, *names):
    def one(name):
        summary = fuzz(name, native.ROOT / "build/fuzz" / name, f"-max_total_time={seconds}")
        print(f"{name}: {summary}", flush=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(one, names or NAMES))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Fuzzes the key-file parser: `python tests/python/fuzz_keyfile.py -max_total_time=600`.

Any input must give an InputError or a key, and a key only if the input holds that key's very
file, apart from white space.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pqlizard"]):
    import pqlizard
    from pqlizard import keyfile

SCHEMES = [scheme for scheme in pqlizard.schemes() if scheme.public_key_size <= 4096]


def squeeze(data):
    return "".join(data.decode("utf-8-sig").split())


def check(data):
    try:
        key = pqlizard.parse_key(data)
    except pqlizard.InputError:
        return
    assert squeeze(pqlizard.dump_key(key)) in squeeze(data)
    assert keyfile.resembles_key(data), "a readable key could be overwritten"


def one_input(data):
    check(data)
    # Mutation cannot forge a checksum, so wrap the input too, to reach the checks on the key.
    if data:
        scheme = SCHEMES[data[0] // 2 % len(SCHEMES)]
        kind, size = [("public", scheme.public_key_size), ("private", scheme.private_key_size)][
            data[0] % 2
        ]
        check(keyfile.encode(keyfile.KeyFile(kind, scheme.name, data[1 : 1 + size])))


def main():
    with tempfile.TemporaryDirectory() as corpus:
        for index, scheme in enumerate(SCHEMES):
            key = pqlizard.PrivateKey.from_seed_bytes(bytes(range(32)), scheme.name)
            samples = [
                pqlizard.dump_key(key),
                pqlizard.dump_key(key.public_key()),
                bytes([2 * index]) + key.public_key().public_bytes_raw(),
                bytes([2 * index + 1]) + key.private_bytes_raw(),
            ]
            for number, sample in enumerate(samples):
                Path(corpus, f"{scheme.name}-{number}").write_bytes(sample)
        atheris.Setup([*sys.argv, corpus], one_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()

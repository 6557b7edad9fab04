import functools
from pathlib import Path

import pytest

from tests.support import library, native

HERE = Path(__file__).parent


@functools.cache
def expected(name):
    """What exchange.c should print, from the plain build that the other tests hold to the model."""
    kem = library.Kem(library.load(), name)
    public, private = kem.keygen(bytes(range(32)))
    shared, ciphertext = kem.encaps(public, bytes(255 - i for i in range(kem.sizes.coins)))
    rejected = kem.decaps(private, bytes([ciphertext[0] ^ 0x80]) + ciphertext[1:])
    return shared.hex(), rejected.hex()


@pytest.fixture
def exchange(tmp_path):
    """Builds and runs exchange.c, checks its answers, and returns the back ends that it used."""

    def run(names, *, under=(), offsets=1, link=(), env=None, **build):
        program = native.build(
            tmp_path / "exchange", HERE / "exchange.c", link=["-pthread", *link], **build
        )
        lines = [
            line.split()
            for line in native.run(*under, program, offsets, *names, env=env).splitlines()
        ]
        backends = list(dict.fromkeys(backend for backend, *_ in lines))
        assert lines == [
            [backend, name, *expected(name)]
            for name in names
            for backend in backends
            for _ in range(offsets)
        ]
        return backends

    return run

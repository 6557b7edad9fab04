from pathlib import Path

import pytest

from model.native import SCHEMES
from tests.support import library, native

INNER = Path(__file__).with_name("inner.c")


@pytest.fixture(params=["default", "portable", pytest.param("scalar", marks=pytest.mark.slow)])
def open_kem(request):
    """Makes a Kem on the fastest back end, on the portable one, and on that with no vector unit."""
    built = library.load(INNER, flags=native.SCALAR if request.param == "scalar" else native.PLAIN)
    found = list(library.backends(built).values())
    return lambda name: library.Kem(built, name, found[0 if request.param == "default" else -1])


@pytest.fixture(params=SCHEMES)
def kem(request, open_kem):
    return open_kem(request.param)


@pytest.fixture
def turbo(open_kem):
    return open_kem("rlizard-turbo")


@pytest.fixture
def model(kem):
    return SCHEMES[kem.name]

from pathlib import Path

import pytest

from model import round1
from tests.support import library

INNER = Path(__file__).with_name("inner.c")


@pytest.fixture(params=round1.SETS)
def name(request):
    return request.param


@pytest.fixture
def s(name):
    return round1.SETS[name]


@pytest.fixture(params=["default", pytest.param("portable", marks=pytest.mark.slow)])
def kem(request, name):
    built = library.load(INNER)
    found = list(library.backends(built).values())
    return library.Kem(built, name, found[0 if request.param == "default" else -1])


@pytest.fixture
def fast(name):
    """The default back end alone, for what does not depend on the back end."""
    return library.Kem(library.load(INNER), name)

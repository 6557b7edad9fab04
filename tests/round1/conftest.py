import ctypes

import pytest

from model import round1
from tests.round1.library import Kem, backends
from tests.support import native


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("round1") / "library.so"
    return ctypes.CDLL(native.build(path, link=["-shared"]))


@pytest.fixture(params=round1.SETS)
def name(request):
    return request.param


@pytest.fixture(params=["default", "portable"])
def backend(request, library):
    return backends(library)["portable"] if request.param == "portable" else None


@pytest.fixture
def kem(library, name, backend):
    return Kem(library, name, backend)

import ctypes

import pytest

from tests.support import native


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """The C library, for calling with storage and readers that are written in Python."""
    path = tmp_path_factory.mktemp("library") / "libpqlizard.so"
    return ctypes.CDLL(str(native.build(path, link=["-shared"])))

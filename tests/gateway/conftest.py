import contextlib

import pytest

from tests.gateway.rig import Fleet, GatewayProcess


@pytest.fixture
def fleet(tmp_path):
    return Fleet(tmp_path)


@pytest.fixture
def cleanup():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def start(cleanup):
    """Starts gateways, and stops them after the test."""

    def start_gateway(fleet, *options, **popen):
        gateway = GatewayProcess(fleet, *map(str, options), **popen)
        cleanup.callback(gateway.stop)
        return gateway

    return start_gateway

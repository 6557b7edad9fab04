import pytest

from tests.channel.parties import Device, Gateway, Party


@pytest.fixture
def device():
    return Device(Party("device"), Party("gateway"))


@pytest.fixture
def gateway(device):
    """A gateway that has enrolled `device`."""
    gateway = Gateway(device.gateway_party)
    gateway.add(device.id, device.party)
    return gateway

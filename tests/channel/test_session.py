"""Sessions over a link that loses nothing, and the rules for records."""

import pytest

from model.session import Type
from tests.channel.parties import (
    Device,
    Gateway,
    Party,
    RefusedError,
    State,
    Status,
    exchange,
    settle,
    spoiled,
)


@pytest.fixture
def connected(device, gateway):
    return settle(device, gateway, device.connect())


@pytest.mark.parametrize("burst", [0, 1, 3, 255])
@pytest.mark.parametrize("packet_size", [51, 82, 83, 243, 1280, 2579, 65535])
def test_session_carries_the_largest_records_both_ways(gateway, device, packet_size, burst):
    device = Device(device.party, gateway.party, packet_size=packet_size, burst=burst)
    packets = device.connect()
    while packets:
        answers = gateway.answer(packets)
        assert max(map(len, packets + answers)) <= packet_size
        assert len(answers) <= (burst or 77)
        assert {device.receive(answer) for answer in answers} == {Status.OK}
        packets = device.packets()
    assert (device.state, gateway.connected, gateway.unfinished) == (State.CONNECTED, [b"node7"], 0)

    payload = b"x" * (packet_size - 24)
    gateway.receive(device.send(payload))
    device.receive(gateway.send(b"node7", payload))
    assert (gateway.delivered, device.delivered) == ([(b"node7", payload)], [payload])
    with pytest.raises(RefusedError, match="LENGTH"):
        device.send(payload + b"x")
    with pytest.raises(RefusedError, match="LENGTH"):
        gateway.send(b"node7", payload + b"x")


def test_gateway_keeps_to_a_link_narrower_than_the_device_claims(gateway, device):
    device, gateway.capacity = Device(device.party, gateway.party, packet_size=1280), 60
    assert set(map(len, gateway.answer(device.connect()))) == {51}


def test_device_is_trusted_only_on_its_first_record(device, gateway):
    confirmation = exchange(device, gateway, device.connect())
    assert (device.state, gateway.connected) == (State.WAITING, [])
    with pytest.raises(RefusedError, match="NO_SESSION"):
        gateway.send(b"node7", b"too soon")
    gateway.receive(device.send(b"first"))
    gateway.answer(confirmation)
    assert (gateway.connected, gateway.delivered) == ([b"node7"], [(b"node7", b"first")])


def test_old_session_lives_until_the_new_one_has_a_record(device, gateway, connected):
    twin = Device(device.party, gateway.party)
    confirmation = exchange(twin, gateway, twin.connect())
    gateway.receive(device.send(b"still here"))
    gateway.answer(confirmation)
    gateway.receive(device.send(b"gone"))
    assert gateway.delivered == [(b"node7", b"still here")]


@pytest.mark.parametrize(
    ("own", "gateways", "id"),
    [("other", "gateway", b"node7"), ("device", "other", b"node7"), ("device", "gateway", b"n8")],
)
def test_wrong_key_or_unknown_id_gets_no_answer_and_no_room(gateway, own, gateways, id):
    assert gateway.answer(Device(Party(own), Party(gateways), id).connect()) == []
    assert gateway.unfinished == 0


@pytest.mark.parametrize(("own", "gateways"), [("other", "gateway"), ("device", "other")])
def test_wrong_key_is_told_from_a_malformed_packet(gateway, own, gateways):
    for packet in Device(Party(own), Party(gateways)).connect():
        gateway.receive(packet)
        assert gateway.status == Status.AUTHENTICATION


def test_one_key_under_two_ids_is_two_devices(device, gateway):
    gateway.add(b"node8", device.party, route=8)
    other_address = Device(device.party, gateway.party, b"node8").connect()[0][1:9]
    assert gateway.answer(p[:1] + other_address + p[9:] for p in device.connect()) == []


def test_revoked_device_loses_its_session_and_handshakes(device, gateway, connected):
    record, twin = device.send(b"late"), Device(device.party, gateway.party)
    confirmation = exchange(twin, gateway, twin.connect())
    gateway.remove(b"node7")
    assert gateway.answer([record, *confirmation, *twin.connect()]) == []
    assert (gateway.delivered, gateway.unfinished) == ([], 0)
    assert not any(gateway.peers[b"node7"].raw)


def test_spoiled_or_reflected_record_changes_no_state(device, gateway, connected):
    up, down = device.send(b"21.5 C"), gateway.send(b"node7", b"sleep")
    before = gateway.snapshot(), device.memory.raw
    assert gateway.answer([*spoiled(up), down, b"\x15" + up[1:]]) == []
    assert Status.OK not in {device.receive(p) for p in [*spoiled(down), b"\x15" + up[1:]]}
    assert (gateway.snapshot(), device.memory.raw) == before
    gateway.receive(up)
    device.receive(down)
    assert (gateway.delivered, device.delivered) == ([(b"node7", b"21.5 C")], [b"sleep"])


@pytest.mark.parametrize("start", [1, 1000, 2**32 - 400])
def test_window_takes_each_of_the_last_128_records_once(device, gateway, connected, start):
    device.skip_to_record(start)
    records = [device.send(b"%d" % i) for i in range(300)]
    order = [5, 3, 5, 132, 4, 5, 6, 131, 299, 171, 172, 172, 260, 133]
    gateway.answer(records[i] for i in order)
    taken = [int(payload) for _, payload in gateway.delivered]
    assert taken == [5, 3, 132, 6, 131, 299, 172, 260]


def test_session_ends_before_a_record_number_could_repeat(device, gateway, connected):
    device.skip_to_record(2**32 - 2)
    gateway.receive(device.send(b"last"))
    with pytest.raises(RefusedError, match="NO_SESSION"):
        device.send(b"one more")
    assert (gateway.delivered, device.state) == ([(b"node7", b"last")], State.CLOSED)


def test_repeated_prompts_have_new_numbers_and_a_repeated_hello_has_old_bytes(device, gateway):
    hello = device.connect()
    again = exchange(device, gateway, hello[-1:])
    assert again[:-1] == hello[:-1]
    prompts = exchange(device, gateway, again)
    for _ in range(3):
        device.timeout()
        prompts += device.packets()
    assert [int.from_bytes(prompt[4:8]) for prompt in prompts] == [0, 1, 2, 3]


def test_device_notices_a_restarted_gateway(gateway, device):
    device = Device(device.party, gateway.party, ask_every=3, patience=4)
    settle(device, gateway, device.connect())
    assert device.timeout() == Status.OK and device.packets() == []
    gateway.restart()
    records = [device.send(b"lost") for _ in range(4)]
    assert [record[0] for record in records] == 2 * [Type.RECORD] + 2 * [Type.ASKING_RECORD]
    assert gateway.answer(records) == []
    assert [device.timeout() for _ in range(4)] == 3 * [Status.OK] + [Status.TIMEOUT]
    settle(device, gateway, device.connect())
    assert device.state == State.CONNECTED


def test_device_without_randomness_sends_nothing(device):
    closed = device.memory.raw
    device.party.fail_draw(1)
    with pytest.raises(RefusedError, match="RANDOM"):
        device.connect()
    assert device.packets() == [] and device.memory.raw == closed


@pytest.mark.parametrize("draw", [1, 2])
def test_gateway_without_randomness_sends_nothing_and_recovers(device, gateway, draw):
    gateway.party.fail_draw(draw)
    assert gateway.answer(device.connect()) == [] and gateway.status == Status.RANDOM
    device.timeout()
    settle(device, gateway, device.packets())
    assert device.state == State.CONNECTED


@pytest.mark.parametrize("setting", [{"id": b""}, {"id": bytes(65)}, {"packet_size": 50}])
def test_setting_past_its_limit_is_refused(device, setting):
    with pytest.raises(RefusedError, match="LENGTH"):
        Device(device.party, device.gateway_party, **setting)


def test_gateway_refuses_no_room_and_a_route_that_would_not_fit(device, gateway):
    with pytest.raises(RefusedError, match="ARGUMENT"):
        Gateway(gateway.party, handshakes=0)
    with pytest.raises(RefusedError, match="LIMIT"):
        gateway.add(b"node8", device.party, route=2**24)

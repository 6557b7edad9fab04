"""Handshakes under loss, restarts, spoiled packets and replays."""

import random

import pytest
from cryptography.exceptions import InvalidTag

from model import session as model
from model.session import Type
from tests.channel.parties import Device, Gateway, Party, State, Status, exchange, settle, spoiled
from tests.channel.radio import run_on_air


@pytest.mark.parametrize(("packet_size", "burst"), [(51, 0), (51, 1), (115, 8), (1280, 0)])
def test_bad_link_delivers_each_record_at_most_once(device, gateway, packet_size, burst):
    connects = 0
    for seed in range(10):
        device = Device(device.party, gateway.party, packet_size=packet_size, burst=burst)
        gateway.delivered.clear()
        connects += run_on_air(device, gateway, seed, readings=30)
    assert connects <= 12, "handshakes must finish by retransmission, not by starting again"


@pytest.mark.parametrize("seed", range(4))
def test_bad_link_survives_restarts_of_both_sides(device, gateway, seed):
    assert run_on_air(device, gateway, seed, readings=300, restart_chance=0.03) > 2


@pytest.mark.parametrize("side", ["device", "gateway"])
def test_either_side_may_restart_after_any_packet(device, gateway, side):
    device = Device(device.party, gateway.party, packet_size=400, burst=2)
    for cut in range(1, 25):
        count, queue = 0, [(gateway, packet) for packet in device.connect()]
        while not (count >= cut and gateway.delivered):
            assert count < 200
            if not queue:
                device.timeout()
            else:
                receiver, packet = queue.pop(0)
                answers = receiver.receive(packet)
                queue += [(device, p) for p in answers] if receiver is gateway else []
            if (count := count + 1) == cut:
                device.close() if side == "device" else gateway.restart()
                gateway.delivered.clear()
            packets = device.connect() if device.state == State.CLOSED else device.packets()
            if device.state == State.CONNECTED:
                packets.append(device.send(b"reading"))
            queue += [(gateway, packet) for packet in packets]


def test_every_spoiled_handshake_packet_is_refused_and_changes_nothing(device, gateway):
    device = Device(device.party, gateway.party, packet_size=700)
    packets, seen = device.connect()[1:], set()  # the loss brings out a MISSING
    while packets:
        answers = []
        for packet in packets:
            before = gateway.snapshot()
            for bad in spoiled(packet):
                assert gateway.receive(bad) == [] and gateway.status != Status.OK
            assert gateway.snapshot() == before
            answers += gateway.receive(packet)
        for answer in answers:
            before = device.memory.raw
            assert Status.OK not in set(map(device.receive, spoiled(answer)))
            assert device.memory.raw == before
            device.receive(answer)
        seen |= {packet[0] for packet in packets + answers}
        packets = device.packets()
    assert device.state == State.CONNECTED and seen == set(Type)


@pytest.fixture
def insider(device):
    """Someone with both public keys, who can therefore give packets good checks."""
    return model.Handshake(device.id, device.party.public, device.gateway_party.public)


def altered(insider, packet):
    body = packet[13:-5]
    return insider.packet(Type(packet[0]), packet[9:13], body[:-1] + bytes([body[-1] ^ 1]))


@pytest.mark.parametrize("block", [0, 37, 38, 78, 79])
def test_forged_hello_fragment_gives_way_to_the_good_one(device, gateway, insider, block):
    hello = device.connect()
    gateway.receive(altered(insider, hello[block]))
    assert [p[0] for p in exchange(device, gateway, hello)] == [Type.ASKING_RECORD]


@pytest.mark.parametrize("block", [0, 37, 38, 78, 79])
def test_spoiled_hello_is_dropped_and_its_next_copy_accepted(device, gateway, insider, block):
    *hello, poll = device.connect()
    again = exchange(device, gateway, [*hello, altered(insider, hello[block]), poll])
    assert gateway.status == Status.AUTHENTICATION and again[:-1] == hello
    settle(device, gateway, again)
    assert device.state == State.CONNECTED


def test_valid_hello_cannot_take_the_id_of_another(device, gateway, insider):
    honest = device.connect()
    hello = insider.write_hello(bytes(80))
    insider.id = honest[0][9:13]
    answers = gateway.answer([*insider.hello_packets(hello, 51), insider.poll(1, 0, [0], 51)])
    assert [answer[0] for answer in answers] == [Type.MISSING]
    settle(device, gateway, honest)
    assert device.state == State.CONNECTED


def test_hello_without_the_private_key_ends_no_session(device, gateway, insider):
    settle(device, gateway, device.connect())
    packets = insider.hello_packets(insider.write_hello(bytes(80)), 51)
    fragments = gateway.answer([*packets, insider.poll(1, 0, range(77), 51)])
    assert len(fragments) == 77
    with pytest.raises(InvalidTag):
        insider.read_reply(bytes(32), b"".join(fragment[14:-5] for fragment in fragments))
    gateway.receive(model.record(insider.split()[0], Type.RECORD, 7, 0, b"forged"))
    gateway.receive(device.send(b"honest"))
    assert (gateway.connected, gateway.delivered) == ([b"node7"], [(b"node7", b"honest")])


@pytest.mark.parametrize("block", [0, 37, 38, 75, 76])
def test_spoiled_reply_is_dropped_and_its_next_copy_accepted(device, gateway, insider, block):
    insider.reply_key = bytes(range(16))
    device.party.script(bytes(64) + insider.reply_key)
    reply = gateway.answer(device.connect())
    reply[block] = altered(insider, reply[block])
    assert [device.receive(packet) for packet in reply][-1] == Status.AUTHENTICATION
    settle(device, gateway, device.packets())
    assert device.state == State.CONNECTED


def test_two_answers_to_one_hello_are_not_mixed(device, gateway):
    hello = device.connect()
    first = gateway.answer(hello)
    gateway.restart()
    for ours, other in zip(gateway.answer(hello), first, strict=True):
        device.receive(ours)
        assert device.receive(other) == Status.PACKET
    settle(device, gateway, device.packets())
    assert device.state == State.CONNECTED


def test_false_missing_and_false_poll_cost_one_round_trip(device, gateway, insider):
    hello = device.connect()
    insider.id, insider.reply_key = hello[0][9:13], bytes(16)
    assert device.receive(insider.missing(1, 0, [])) == Status.OK
    packets = exchange(device, gateway, device.packets())
    assert gateway.answer([*packets[:-1], insider.poll(65535, 0, range(77), 51)]) == []
    settle(device, gateway, packets[-1:])
    assert device.state == State.CONNECTED


def test_copies_of_a_poll_or_a_missing_buy_nothing(device, gateway):
    (missing,) = gateway.answer(device.connect()[-1:])
    device.receive(missing)
    packets = device.packets()
    assert device.receive(missing) == Status.PACKET and device.packets() == []
    assert len(gateway.answer(packets)) == 77
    assert gateway.answer(packets) == []


def test_one_hello_buys_a_bounded_reply(gateway, insider):
    gateway.answer(insider.hello_packets(insider.write_hello(bytes(80)), 1280))
    polls = (insider.poll(number, 0, range(80), 51) for number in range(1, 50))
    assert len(gateway.answer(polls)) == 8 * 77


def test_device_gives_up_on_a_hello_that_is_always_spoiled(device, gateway, insider):
    packets = device.connect()
    forged = altered(insider, packets[0])
    for _ in range(13):
        packets = exchange(device, gateway, [*packets[:-1], forged, packets[-1]])
    assert (packets, device.state) == ([], State.CLOSED)


def recorded_handshakes(device, gateway, count):
    """All that the device sent in some sessions, half of which needed a ticket."""
    return [settle(device, gateway, device.connect()[i % 2 :]) for i in range(count)]


@pytest.mark.parametrize("restart", [False, True])
def test_replayed_handshakes_establish_no_session_and_end_none(device, gateway, restart):
    old = recorded_handshakes(device, gateway, 4)
    if restart:
        gateway.restart()
    old.append(settle(device, gateway, device.connect()))
    gateway.connected.clear()
    answers = []
    for packets in 3 * old:
        answers += gateway.answer(packets)
        gateway.now += 600
    gateway.receive(device.send(b"alive"))
    assert (gateway.connected, gateway.delivered) == ([], [(b"node7", b"alive")])
    assert sum(answer[0] == Type.REPLY for answer in answers) == 77, "only one is worth an answer"


@pytest.mark.parametrize("handshakes", [1, 2, 8])
def test_replay_after_every_packet_does_not_stop_a_handshake(device, handshakes):
    gateway, rng = Gateway(device.gateway_party, handshakes), random.Random(1)
    fleet = [Device(Party(f"{i}"), gateway.party, b"%d" % i, packet_size=1400) for i in range(9)]
    fleet.append(Device(device.party, gateway.party, packet_size=1400))
    for route, member in enumerate(fleet):
        gateway.add(member.id, member.party, route)
    old = [packets for member in fleet for packets in recorded_handshakes(member, gateway, 2)]

    packets = device.connect()
    for _ in range(4):
        for packet in packets:
            for answer in gateway.receive(packet):
                device.receive(answer)
            gateway.answer([*rng.choice(old), *old[-2]])
        packets = device.packets()
    assert device.state == State.CONNECTED


def test_held_back_confirmation_cannot_replace_a_newer_session(device, gateway):
    held_back = exchange(device, gateway, device.connect())
    settle(device, gateway, device.connect())
    assert gateway.answer(held_back) == []
    gateway.receive(device.send(b"alive"))
    assert (gateway.connected, gateway.delivered) == ([b"node7"], [(b"node7", b"alive")])


@pytest.mark.parametrize("start", [0, 2**32 - 5])
def test_unfinished_handshakes_are_bounded_in_number_and_time(device, start):
    gateway = Gateway(device.gateway_party, handshakes=3, lifetime=10)
    gateway.now = start
    fleet = [Device(device.party, gateway.party, b"%d" % i) for i in range(6)]
    for route, member in enumerate(fleet):
        gateway.add(member.id, member.party, route)
        confirmation = exchange(member, gateway, member.connect())
    gateway.now += 10
    assert gateway.unfinished == 3
    gateway.now += 1
    assert gateway.answer(confirmation) == [] and gateway.unfinished == 0


def test_crowd_larger_than_the_pool_connects_in_turn(device):
    gateway = Gateway(device.gateway_party, handshakes=2)
    fleet = [Device(device.party, gateway.party, b"%d" % i, 700, patience=255) for i in range(8)]
    queues = []
    for route, member in enumerate(fleet):
        gateway.add(member.id, member.party, route)
        queues.append(member.connect())
    for _ in range(60):
        for member, queue in zip(fleet, queues, strict=True):
            if not queue:
                member.timeout()
            queue += exchange(member, gateway, [queue.pop(0)] if queue else [])
    assert sorted(gateway.connected) == [member.id for member in fleet]

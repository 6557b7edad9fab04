"""The Python classes. tests/channel tests the protocol itself."""

import gc
import pickle
import random

import pytest

import pqlizard
from pqlizard.session import Device, Gateway, State

GATEWAY_KEY, DEVICE_KEY = pqlizard.PrivateKey.generate(), pqlizard.PrivateKey.generate()


def new_pair(**options):
    gateway = Gateway(GATEWAY_KEY)
    gateway.enrol("node7", DEVICE_KEY.public_key())
    return Device("node7", DEVICE_KEY, GATEWAY_KEY.public_key(), **options), gateway


def accepted(receive, packets):
    return [result for result in map(receive, packets) if not result.dropped]


def run(device, gateway, packets, link=list):
    """Carries packets both ways until the device has its answer, and returns the events."""
    events = []
    while device.state is not State.CONNECTED:
        fresh = [gateway.receive(packet, 0) for packet in link(packets)]
        replies = link([packet for event in fresh for packet in event.packets])
        packets = [packet for reply in replies for packet in device.receive(reply).packets]
        packets = packets or device.timeout()
        events += fresh
    return events


def test_records_go_both_ways_with_24_bytes_of_overhead():
    device, gateway = new_pair()
    assert device.state is State.CLOSED
    events = run(device, gateway, device.connect())
    assert [event.device for event in events if event.connected] == ["node7"]
    record = device.send(b"21.5 C")
    assert len(record) == 6 + 24
    assert gateway.receive(bytearray(record), 1)[:3] == ("node7", b"21.5 C", False)
    assert device.receive(gateway.send("node7", b"open the valve")).payload == b"open the valve"


@pytest.mark.parametrize("packet_size", [51, 1200])
def test_a_bad_radio_finishes_handshakes_and_delivers_nothing_twice(packet_size):
    generator = random.Random(packet_size)

    def radio(packets):
        heard = [packet for packet in packets if generator.random() > 0.3]
        heard += [packet for packet in heard if generator.random() < 0.3]
        return generator.sample(heard, len(heard))

    device, gateway = new_pair(packet_size=packet_size, patience=255)
    events = []
    for number in range(100):
        if number % 20 == 0:
            events += run(device, gateway, device.connect(), radio)
        events += run(device, gateway, [device.send(bytes([number]))], radio)
    payloads = [event.payload for event in events if event.payload]
    assert len(set(payloads)) == len(payloads) > 50


def test_a_link_too_narrow_for_the_packet_size_ends_the_handshake_in_receive():
    device, gateway = new_pair(patience=3)
    *_, poll = device.connect()
    with pytest.raises(pqlizard.SessionError):
        for _ in range(4):
            (missing,) = gateway.receive(poll, 0).packets
            *_, poll = device.receive(missing).packets
    assert device.state is State.CLOSED


def test_every_truncation_and_flipped_byte_of_a_record_is_dropped_and_harms_nothing():
    device, gateway = new_pair()
    run(device, gateway, device.connect())
    sides = [
        (device.send(b"up"), lambda packet: gateway.receive(packet, 0)),
        (gateway.send("node7", b"down"), device.receive),
    ]
    for record, receive in sides:
        cut = [record[:i] for i in range(len(record))]
        flipped = [
            record[:i] + bytes([record[i] ^ 1]) + record[i + 1 :] for i in range(len(record))
        ]
        assert accepted(receive, [*cut, *flipped, record + bytes(70_000)]) == []
        assert len(accepted(receive, [record, record])) == 1


def test_a_replayed_handshake_makes_no_session_and_ends_none():
    device, gateway = new_pair()
    recorded = []
    run(device, gateway, device.connect(), lambda packets: recorded.extend(packets) or packets)
    run(device, gateway, device.connect())
    replayed = accepted(lambda packet: gateway.receive(packet, 0), recorded)
    assert not any(event.connected or event.payload for event in replayed)
    assert gateway.receive(device.send(b"still here"), 0).payload == b"still here"


def test_unfinished_handshakes_are_bounded_in_number_and_time():
    gateway = Gateway(GATEWAY_KEY, max_handshakes=4, handshake_seconds=10)
    for number in range(10):
        gateway.enrol(str(number), DEVICE_KEY.public_key())
        hello = Device(str(number), DEVICE_KEY, GATEWAY_KEY.public_key()).connect()
        accepted(lambda packet: gateway.receive(packet, 100), hello)
    for now, left in [(109, 4), (50, 4), (111, 0)]:
        gateway.expire(now)
        assert gateway.unfinished == left


def test_revoking_ends_the_session():
    device, gateway = new_pair()
    run(device, gateway, device.connect())
    gateway.revoke("node7")
    assert "not from an enrolled device" in gateway.receive(device.send(b"x"), 0).dropped
    with pytest.raises(pqlizard.SessionError, match="not enrolled"):
        gateway.send("node7", b"x")


def test_revoking_an_id_that_no_device_can_have_is_an_error():
    _, gateway = new_pair()
    with pytest.raises(TypeError, match="must be a str, not bytes"):
        gateway.revoke(b"node7")
    with pytest.raises(pqlizard.InputError, match="printable"):
        gateway.revoke("node7\n")


def test_a_session_keeps_its_keys_alive():
    keys = [pqlizard.PrivateKey.generate() for _ in range(2)]
    device, gateway = Device("a", keys[0], keys[1].public_key()), Gateway(keys[1])
    gateway.enrol("a", keys[0].public_key())
    del keys
    gc.collect()
    assert run(device, gateway, device.connect())[-1].connected


def test_misuse_is_named():
    device, gateway = new_pair(packet_size=51)
    for send in (device.send, lambda payload: gateway.send("node7", payload)):
        with pytest.raises(pqlizard.SessionError, match="no session"):
            send(b"x")
    run(device, gateway, device.connect())
    for send in (device.send, lambda payload: gateway.send("node7", payload)):
        assert len(send(bytes(27))) == 51
        for size in (28, 100_000):
            with pytest.raises(pqlizard.InputError, match="exceed the packet size"):
                send(bytes(size))
    with pytest.raises(pqlizard.InputError, match="packet_size must be from 51"):
        new_pair(packet_size=50)
    with pytest.raises(pqlizard.InputError, match="device id"):
        gateway.enrol("", DEVICE_KEY.public_key())
    with pytest.raises(pqlizard.InputError, match="not for rlizard128"):
        Gateway(pqlizard.PrivateKey.generate("rlizard128"))
    with pytest.raises(TypeError, match="PublicKey"):
        gateway.enrol("a", DEVICE_KEY)
    with pytest.raises(TypeError):  # A copy would repeat record numbers.
        pickle.dumps(device)

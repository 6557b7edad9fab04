"""One session from fixed inputs, played by the C library and by the model."""

import random
from dataclasses import dataclass

from model import session as model
from model.session import Type
from tests.channel.parties import Device, Gateway, Party, State

ROUTE = 0x0A0B0C
UP = [b"", b"21.5 C"]
DOWN = [b"", b"", b"sleep 60"]  # two answers, then a command


@dataclass(frozen=True)
class Inputs:
    device_id: bytes
    device_seed: bytes
    gateway_seed: bytes
    device_coins: bytes
    gateway_coins: bytes

    @classmethod
    def drawn(cls, seed):
        rng = random.Random(seed)
        return cls(*(rng.randbytes(n) for n in (rng.randint(1, 64), 32, 32, 80, 64)))


def play_c(inputs, packet_size):
    """Every packet in order. The first poll is sent early, to bring out a MISSING."""
    device_party, gateway_party = Party(inputs.device_seed), Party(inputs.gateway_seed)
    gateway_party.script(bytes.fromhex("01020303") + inputs.gateway_coins)  # the tickets' start
    device_party.script(inputs.device_coins)
    device = Device(device_party, gateway_party, inputs.device_id, packet_size)
    gateway = Gateway(gateway_party)
    gateway.add(inputs.device_id, device_party, ROUTE)

    log, packets = [], device.connect()[-1:]
    while packets:
        answers = gateway.answer(packets)
        log += packets + answers
        for answer in answers:
            device.receive(answer)
        packets = device.packets()
        if device.state == State.WAITING and packets:
            packets.append(device.send(UP[-1]))
    log.append(gateway.send(inputs.device_id, DOWN[-1]))
    device.receive(log[-1])
    assert gateway.delivered == [(inputs.device_id, UP[-1])] and device.delivered == DOWN[-1:]
    return log


def play_model(inputs, packet_size):
    publics = map(model.KEM.keygen, (inputs.device_seed, inputs.gateway_seed))
    known = inputs.device_id, *publics
    device, gateway = model.Handshake(*known), model.Handshake(*known)
    hello = device.write_hello(inputs.device_coins)
    gateway.read_hello(inputs.gateway_seed, hello)
    reply = gateway.write_reply(inputs.gateway_coins)
    device.read_reply(inputs.device_seed, reply)
    up_key, down_key = device.split()[0], gateway.split()[1]
    return [
        device.poll(1, 0, range(77), packet_size),
        gateway.missing(1, 0x01020304, range(80)),
        *device.hello_packets(hello, packet_size),
        device.poll(2, 0x01020304, range(77), packet_size),
        *gateway.reply_packets(reply, ROUTE, packet_size),
        *(model.record(up_key, Type.ASKING_RECORD, ROUTE, *record) for record in enumerate(UP)),
        *(model.record(down_key, Type.RECORD, ROUTE, *record) for record in enumerate(DOWN)),
    ]

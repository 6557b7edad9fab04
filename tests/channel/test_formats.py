"""The frozen bytes of docs/channel-formats.md, from the C library and from the model."""

import ctypes as c
import json
import random

import pytest

from model import seal, session
from tests.channel.parties import HERE, Party, lib, size, sized
from tests.channel.transcript import Inputs, play_c, play_model

KNOWN = json.loads((HERE / "known_answers.json").read_text())


def unhex(fields):
    return {name: bytes.fromhex(value) for name, value in fields.items()}


@pytest.mark.parametrize("known", KNOWN["seal"]["messages"])
def test_sealed_message_is_frozen(known):
    party = Party(seal.derive_seed(bytes.fromhex(KNOWN["seal"]["ikm"])))
    assert party.seed.hex() == KNOWN["seal"]["seed"]
    assert party.seal(**unhex(known["inputs"])).hex() == known["sealed"]
    assert seal.seal(party.public, **unhex(known["inputs"])).hex() == known["sealed"]


@pytest.mark.parametrize("play", [play_c, play_model])
def test_session_is_frozen(play):
    known = KNOWN["session"]
    packets = play(Inputs(**unhex(known["inputs"])), known["packet_size"])
    assert [packet.hex() for packet in packets] == known["packets"]


@pytest.mark.parametrize("packet_size", [51, 255, 2579])
def test_c_and_the_model_send_the_same_packets(packet_size):
    inputs = Inputs.drawn(packet_size)
    assert play_c(inputs, packet_size) == play_model(inputs, packet_size)


def test_slip_writes_the_models_frames():
    line, packet = bytearray(), bytes(range(256)) + b"\xdb\xdc\xdb\xdd\xc0\xc0"
    put = c.CFUNCTYPE(None, c.c_void_p, c.c_uint8)(lambda _, byte: line.append(byte))
    lib().pqlizard_slip_write(put, None, *sized(packet))
    assert line == session.slip(packet)
    assert session.slip(b"\x01\xc0\xdb") == bytes.fromhex("c001dbdcdbddc0")


def test_slip_reads_frames_after_noise_and_drops_long_ones():
    rng, buffer = random.Random(1), c.create_string_buffer(21)
    reader = (size * 4)(c.addressof(buffer), 20)
    for _ in range(300):
        packet = bytes(rng.choices(b"\xc0\xdb\xdc\xdda", k=rng.randint(1, 24)))
        noise = bytes(rng.choices(b"\xc0\xdb\xdc\xdda", k=rng.randint(0, 30)))
        lengths = [lib().pqlizard_slip_read(reader, byte) for byte in noise + session.slip(packet)]
        assert buffer[: lengths[-1]] == (packet if len(packet) <= 20 else b"")
        assert buffer[20] == b"\0"
